"""Restores tf.contrib.copy_graph."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["copy_op_to_graph", "copy_variable_to_graph", "get_copied_op"]


def copy_variable_to_graph(org_instance: tf.Variable, to_graph: tf.Graph, scope: str = "") -> tf.Variable:
    """The copy starts from a fresh draw of the original's initializer, not from a value that it has in a session."""
    if not isinstance(org_instance, tf.Variable):
        raise TypeError(f"{org_instance} is not a variable.")
    source, standard = org_instance.graph, (tf.GraphKeys.GLOBAL_VARIABLES, tf.GraphKeys.TRAINABLE_VARIABLES)
    holding = [key for key in source.collections if any(each is org_instance for each in source.get_collection(key))]
    with tf.Session(graph=source) as session:
        value = session.run(org_instance.initialized_value())
    with to_graph.as_default():
        return tf.Variable(
            value,
            trainable=tf.GraphKeys.TRAINABLE_VARIABLES in holding,
            collections=[key if key in standard else _scoped(scope, key) for key in holding],
            validate_shape=False,
            name=_scoped(scope, org_instance.op.name),
        )


def copy_op_to_graph(org_instance: Any, to_graph: tf.Graph, variables: Sequence[tf.Variable], scope: str = "") -> Any:
    """Copies an op or a tensor with all that it needs. `variables` are the copies of the variables that it reads."""
    if copied := [each for each in variables if each.name == _scoped(scope, org_instance.name)]:
        return copied[0]
    if not isinstance(org_instance, tf.Tensor | tf.Operation):
        raise TypeError(f"{org_instance} is neither a tensor nor an op.")
    present = {op.name for op in to_graph.get_operations()}
    pending, missing = [getattr(org_instance, "op", org_instance)], set()
    while pending:
        if (op := pending.pop()) not in missing and _scoped(scope, op.name) not in present:
            missing.add(op)
            pending += [*(tensor.op for tensor in op.inputs), *op.control_inputs]
    with to_graph.as_default():
        for op in sorted(missing, key=lambda each: each._id):
            _copy(op, to_graph, scope)
    return get_copied_op(org_instance, to_graph, scope)


def get_copied_op(org_instance: Any, graph: tf.Graph, scope: str = "") -> Any:
    return graph.as_graph_element(_scoped(scope, org_instance.name))


def _copy(op: tf.Operation, graph: tf.Graph, scope: str) -> None:
    attrs = {name: value for name, value in op.node_def.attr.items() if name != "_class"}
    inputs, waits_for = (
        [get_copied_op(each, graph, scope) for each in given] for given in (op.inputs, op.control_inputs)
    )
    with tf.name_scope(None), tf.device(op.device), tf.control_dependencies(waits_for):
        copy = graph.create_op(op.type, inputs, name=_scoped(scope, op.name), attrs=attrs)
    for key in op.graph.collections:
        for original, tensor in zip(op.outputs, copy.outputs, strict=True):
            if any(each is original for each in op.graph.get_collection(key)):
                graph.add_to_collection(_scoped(scope, key), tensor)


def _scoped(scope: str, name: str) -> str:
    return f"{scope}/{name}" if scope else name
