"""Finds the ops that train: what tells a training run from an evaluation."""

import contextlib
import functools
import re
from collections.abc import Iterable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.graph.dependencies import VARIABLES, needed_ops, origin_of

_OPTIMIZER_KERNEL = re.compile(r"(Resource)?(Sparse)?Apply")
_WRITER = re.compile(r"(Resource)?((Sparse)?Apply|Scatter|StridedSliceAssign|CountUpTo)|Assign")
_OVERWRITERS = {"Assign", "AssignVariableOp"}
_GRADIENT_SCOPE = re.compile(r"(?:^|/)(?:gradients(?:_\d+)?|gradient_tape)/(?:(.+?)_grad(?:_\d+)?/)?")
# What starts a backward pass, and what adds up the gradients of a tensor with several uses.
_BETWEEN_GRADIENTS = {"AddN", "ConcatV2", "Const", "Fill", "ZerosLike"}
CALLS = {"Case", "If", "StatefulPartitionedCall", "While"}


def sends_gradient(op: tf.Operation) -> bool:
    """A synchronous replica trains this way. Another run, the chief's, takes the gradients and applies them."""
    return op.type.endswith("AccumulatorApplyGradient")


def takes_gradient(op: tf.Operation) -> bool:
    return op.type.endswith("AccumulatorTakeGradient")


def is_gradient(op: tf.Operation) -> bool:
    """Whether `tf.gradients` built it. The scope alone does not tell, since Keras also clips in one of that name."""
    if op._original_op is not None:
        return True
    match = _GRADIENT_SCOPE.search(op.name)
    return bool(match and (match[1] or op.type in _BETWEEN_GRADIENTS or "gradient_tape" in match[0]))


def forward_op(op: tf.Operation) -> tf.Operation | None:
    """The op of whose gradient `op` is a part. In an imported graph, only their names tell."""
    if op._original_op is not None:
        return op._original_op
    match = _GRADIENT_SCOPE.search(op.name)
    with contextlib.suppress(KeyError):
        return op.graph.get_operation_by_name(match[1]) if match and match[1] else None
    return None


def is_optimizer_kernel(op: tf.Operation) -> bool:
    return bool(_OPTIMIZER_KERNEL.match(op.type))


def trainable(graph: tf.Graph) -> set[tf.Operation]:
    return _variables_in(graph, tf.GraphKeys.TRAINABLE_VARIABLES)


def model_and_state(graph: tf.Graph) -> set[tf.Operation]:
    """The variables that a checkpoint would hold, which leaves out the counters of metrics."""
    return _variables_in(graph, tf.GraphKeys.GLOBAL_VARIABLES) | trainable(graph)


def _variables_in(graph: tf.Graph, collection: str) -> set[tf.Operation]:
    return {variable.op for variable in graph.get_collection(collection) if hasattr(variable, "op")}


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
    if not (is_writer(op) or (op.type in CALLS and _writes(op.graph, op.node_def))):
        return set()
    handles = [tensor for tensor in op.inputs if tensor.dtype == tf.resource or tensor.dtype._is_ref_dtype]
    # An optimizer's kernel also writes its slots, which it takes as references; a plain writer only reads the rest.
    written = handles if op.type in CALLS or is_optimizer_kernel(op) else op.inputs[:1]
    return {variable for tensor in written if tensor in handles and (variable := variable_behind(tensor))}


def writers_by_variable(ops: Iterable[tf.Operation]) -> dict[tf.Operation, list[tf.Operation]]:
    """Each variable that some of `ops` write, with those ops in the order in which they were built."""
    writers: dict[tf.Operation, list[tf.Operation]] = {}
    for op in sorted(ops, key=lambda op: op._id):
        for variable in variables_written(op):
            writers.setdefault(variable, []).append(op)
    return writers


def is_update(op: tf.Operation) -> bool:
    """Whether a writing op moves a variable on from the model's state, rather than loading a value into it."""
    if op.type not in _OVERWRITERS:
        return True
    # Breadth first, since the variable itself is usually a step or two away, and the whole model lies further on.
    sources = [op.inputs[1].op]
    seen = set(sources)
    for source in sources:
        if source.type in VARIABLES:
            return True
        sources += (new := {*(tensor.op for tensor in source.inputs), *source.control_inputs} - seen)
        seen |= new
    return False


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
        self.backpropagation: Any = None  # kept here for `gradients.of_training`

    @functools.cached_property
    def needed(self) -> set[tf.Operation]:
        return set(needed_ops(self.ops))

    @functools.cached_property
    def op_names_used(self) -> set[str]:
        return {op.name for op in self.needed} | differentiated(self.needed)

    @functools.cached_property
    def variables_written(self) -> set[tf.Operation]:
        return {variable for op in self.needed for variable in variables_written(op)}


def training_of(graph: tf.Graph) -> Training:
    # Kept on the graph. A table of ours, even with weak keys, would keep the graph alive through its ops.
    known = getattr(graph, "_tf1compat_training", None)
    if known is None or known.graph_version != graph.version:
        known = graph._tf1compat_training = Training(graph)
    return known


def _training_ops(graph: tf.Graph) -> set[tf.Operation]:
    """Updates that follow a gradient; in a graph with none, any update of the model's variables."""
    model, learned = model_and_state(graph), trainable(graph)
    setup = initializers(graph)
    from_gradient: set[tf.Operation] = set()
    gradient_steps, other_updates = set(), set()
    for op in graph.get_operations():
        is_in_backward_pass = op._original_op is not None or _GRADIENT_SCOPE.search(op.name)
        if is_in_backward_pass or any(tensor.op in from_gradient for tensor in op.inputs):
            from_gradient.add(op)
        # What `assign` returns for a resource variable is a read that waits for the write.
        if any(source in from_gradient and _is_read_of(op, source) for source in op.control_inputs):
            from_gradient.add(op)
        if sends_gradient(op):
            gradient_steps.add(op)
        written = variables_written(op)
        if not written or op in setup:
            continue
        # A GraphDef imported without its collections does not say which variables are the model's.
        if is_optimizer_kernel(op) or (op in from_gradient and (written & model or not model)):
            gradient_steps.add(op)
        elif written & (learned or model) and is_update(op):
            other_updates.add(op)
    return gradient_steps or other_updates


def _is_read_of(op: tf.Operation, writer: tf.Operation) -> bool:
    written = variables_written(writer)
    return bool(written) and any(origin_of(tensor).op in written for tensor in op.inputs)


def _writes(graph: tf.Graph, node: tf.NodeDef) -> bool:
    """Whether a node, or any in the functions that it calls, writes a variable."""
    if _WRITER.match(node.op) and "Scatter" not in node.op.removeprefix("ResourceScatter"):
        return True
    called = [function.name for value in node.attr.values() for function in (value.func, *value.list.func)]
    functions = [graph._get_function(name) for name in called if name]
    return any(_writes(graph, inner) for each in functions if each for inner in each.cached_definition.node_def)
