"""Finds the ops that train: what tells a training run from an evaluation."""

import functools
import re
from collections.abc import Iterable

import tensorflow.compat.v1 as tf

from tf1compat.graph.dependencies import VARIABLES, needed_ops

_OPTIMIZER_KERNEL = re.compile(r"(Resource)?(Sparse)?Apply")
_WRITER = re.compile(r"(Resource)?((Sparse)?Apply|Scatter|StridedSliceAssign|CountUpTo)|Assign")
_OVERWRITERS = {"Assign", "AssignVariableOp"}
_GRADIENT_SCOPE = re.compile(r"(?:^|/)(?:gradients(?:_\d+)?|gradient_tape)/(?:(.+?)_grad(?:_\d+)?/)?")
_CALLS = {"Case", "If", "StatefulPartitionedCall", "While"}


def sends_gradient(op: tf.Operation) -> bool:
    """A synchronous replica trains this way. Another run, the chief's, takes the gradients and applies them."""
    return op.type.endswith("AccumulatorApplyGradient")


def takes_gradient(op: tf.Operation) -> bool:
    return op.type.endswith("AccumulatorTakeGradient")


def variable_behind(tensor: tf.Tensor) -> tf.Operation | None:
    """The variable that `tensor` refers to or reads, through identities, switches and earlier updates."""
    op = tensor.op
    while op.type not in VARIABLES:
        if not op.inputs:
            return None
        op = op.inputs[0].op
    return op


def is_writer(op: tf.Operation) -> bool:
    """Whether `op` is itself a kernel that writes a variable, as opposed to a call of a function that has one."""
    return bool(_WRITER.match(op.type))


def variables_written(op: tf.Operation) -> set[tf.Operation]:
    if not (is_writer(op) or (op.type in _CALLS and _writes(op.graph, op.node_def))):
        return set()
    handles = [tensor for tensor in op.inputs if tensor.dtype == tf.resource or tensor.dtype._is_ref_dtype]
    # An optimizer's kernel also writes its slots, which it takes as references; a plain writer only reads the rest.
    written = handles if op.type in _CALLS or _OPTIMIZER_KERNEL.match(op.type) else op.inputs[:1]
    return {variable for tensor in written if tensor in handles and (variable := variable_behind(tensor))}


def is_update(op: tf.Operation) -> bool:
    """Whether a writing op moves a variable on from the model's state, rather than loading a value into it."""
    return op.type not in _OVERWRITERS or any(source.type in VARIABLES for source in needed_ops([op.inputs[1].op]))


def initializers(graph: tf.Graph) -> set[tf.Operation]:
    variables = graph.get_collection(tf.GraphKeys.GLOBAL_VARIABLES) + graph.get_collection(tf.GraphKeys.LOCAL_VARIABLES)
    return {getattr(variable, "initializer", None) for variable in variables}


def differentiated(operations: Iterable[tf.Operation]) -> set[str]:
    """The names of the ops whose gradients are among `operations`, such as a loss, whose value none needs."""
    return {match[1] for op in operations if (match := _GRADIENT_SCOPE.search(op.name)) and match[1]}


class Training:
    """The training ops of a graph as it stands, and what they use."""

    def __init__(self, graph: tf.Graph) -> None:
        self.graph_version = graph.version
        self.ops = _training_ops(graph)

    @functools.cached_property
    def _needed(self) -> set[tf.Operation]:
        return set(needed_ops(self.ops))

    @functools.cached_property
    def op_names_used(self) -> set[str]:
        return {op.name for op in self._needed} | differentiated(self._needed)

    @functools.cached_property
    def variables_written(self) -> set[tf.Operation]:
        return {variable for op in self._needed for variable in variables_written(op)}


def _training_ops(graph: tf.Graph) -> set[tf.Operation]:
    """Updates that follow a gradient; in a graph with none, any update of the model's variables."""
    model, trainable = (
        {variable.op for variable in graph.get_collection(key) if hasattr(variable, "op")}
        for key in (tf.GraphKeys.GLOBAL_VARIABLES, tf.GraphKeys.TRAINABLE_VARIABLES)
    )
    setup = initializers(graph)
    from_gradient: set[tf.Operation] = set()
    gradient_steps, other_updates = set(), set()
    for op in graph.get_operations():
        if _GRADIENT_SCOPE.search(op.name) or any(tensor.op in from_gradient for tensor in op.inputs):
            from_gradient.add(op)
        if sends_gradient(op):
            gradient_steps.add(op)
        written = variables_written(op)
        if not written or op in setup:
            continue
        # A GraphDef imported without its collections does not say which variables are the model's.
        if _OPTIMIZER_KERNEL.match(op.type) or (op in from_gradient and (written & (model | trainable) or not model)):
            gradient_steps.add(op)
        elif written & (trainable or model) and is_update(op):
            other_updates.add(op)
    return gradient_steps or other_updates


def _writes(graph: tf.Graph, node: tf.NodeDef) -> bool:
    """Whether a node, or any in the functions that it calls, writes a variable."""
    if _WRITER.match(node.op) and "Scatter" not in node.op.removeprefix("ResourceScatter"):
        return True
    called = [function.name for value in node.attr.values() for function in (value.func, *value.list.func)]
    functions = [graph._get_function(name) for name in called if name]
    return any(_writes(graph, inner) for each in functions if each for inner in each.cached_definition.node_def)
