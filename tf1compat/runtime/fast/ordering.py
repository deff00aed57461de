"""Decides whether a run gives the same results in whatever order, and on whatever thread, its ops execute."""

import graphlib
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

import tensorflow.compat.v1 as tf

from tf1compat.graph import updates
from tf1compat.graph.dependencies import VARIABLES, has_effects, needed_ops

# Marked stateful, but they share no state: each random op draws from a stream of its own.
_INDEPENDENT = {
    "CheckNumerics",
    *("Multinomial", "ParameterizedTruncatedNormal", "RandomGamma", "RandomPoissonV2", "RandomShuffle"),
    *("RandomStandardNormal", "RandomUniform", "RandomUniformInt", "TruncatedNormal"),
}
# These work out new numbers. Most other ops hand on their input's own buffer when they have nothing to do, as with a
# `tile` by 1 or a sum over no axis, or the graph optimizer removes them, as with two negations.
_COMPUTING = {
    *("Add", "AddV2", "BiasAdd", "Mul", "RealDiv", "SquaredDifference", "Sub", "Maximum", "Minimum"),
    *("Equal", "Greater", "GreaterEqual", "Less", "LessEqual", "NotEqual"),
    *("Abs", "Exp", "Log", "Rsqrt", "Sign", "Sqrt", "Square", "L2Loss", "ZerosLike", "OnesLike"),
    *("Elu", "LeakyRelu", "Relu", "Selu", "Sigmoid", "Softmax", "Softplus", "Tanh"),
    *("BatchMatMul", "BatchMatMulV2", "MatMul", "SparseTensorDenseMatMul"),
    *("Conv2D", "Conv2DBackpropInput", "Conv3D", "Conv3DBackpropInputV2"),
    *("DepthwiseConv2dNative", "DepthwiseConv2dNativeBackpropInput", "FusedBatchNormV3", "FusedBatchNormGradV3"),
    *("Gather", "GatherNd", "GatherV2", "Rank", "Shape", "ShapeN", "Size"),
    # A resource variable is copied if it is written while a reader holds its buffer.
    *("ReadVariableOp", "ResourceGather", "ResourceGatherNd", "VariableShape"),
}
_REDUCTIONS = {"Max", "Mean", "Min", "Prod", "Sum"}

_Predecessors = Mapping[tf.Operation, list[tf.Operation]]


def is_order_free(roots: Iterable[tf.Operation], fed: Container[str]) -> bool:
    """False if an op could block or call Python, if there is a loop, or if a variable's update races with its use."""
    ops = set(needed_ops(roots, fed))
    if any(map(reaches_outside, ops)):
        return False
    predecessors = {op: [each for each in _predecessors(op, fed) if each in ops] for op in ops}
    try:
        in_order = list(graphlib.TopologicalSorter(predecessors).static_order())
    except graphlib.CycleError:  # a while_loop, whose iterations overlap
        return False
    return not _has_race(in_order, predecessors)


def reaches_outside(op: tf.Operation) -> bool:
    """True for an op of a queue, an iterator or a file, for a call of Python, and the like."""
    return has_effects(op) and op.type not in _INDEPENDENT and not updates.is_writer(op)


def _predecessors(op: tf.Operation, fed: Container[str]) -> list[tf.Operation]:
    return [*(tensor.op for tensor in op.inputs if tensor.name not in fed), *op.control_inputs]


def _has_race(in_order: list[tf.Operation], predecessors: _Predecessors) -> bool:
    """Whether two ops use one variable, at least one writes it, and neither waits for the other."""
    # Sets of ops are bit masks, since there is one for each op of the run.
    awaited: dict[tf.Operation, int] = {}  # the op itself, and all that it waits for
    users: defaultdict[tf.Operation, int] = defaultdict(int)  # so far, by variable
    writers: defaultdict[tf.Operation, int] = defaultdict(int)
    exposed: dict[tf.Operation, set[tf.Operation]] = {}  # the variables that an op's outputs give access to
    for position, op in enumerate(in_order):
        bit = awaited[op] = 1 << position
        for predecessor in predecessors[op]:
            awaited[op] |= awaited[predecessor]
        used = {variable for tensor in op.inputs for variable in exposed.get(tensor.op, ())}
        written = updates.variables_written(op)
        for variable in used | written:
            rivals = users[variable] if variable in written else writers[variable]
            if rivals & ~awaited[op]:
                return True
            users[variable] |= bit
            if variable in written:
                writers[variable] |= bit
        if op.type in VARIABLES:
            exposed[op] = {op}
        elif written or (used and _may_be_a_view(op)):
            exposed[op] = written or used
    return False


def _may_be_a_view(op: tf.Operation) -> bool:
    """Whether an output can be an input's own buffer, so that whatever reads it still reads the variable."""
    if op.type in _REDUCTIONS:
        before, after = (tensor.shape.num_elements() for tensor in (op.inputs[0], op.outputs[0]))
        return before is None or after is None or before == after
    if op.type == "Cast":
        return op.inputs[0].dtype.base_dtype == op.outputs[0].dtype
    return op.type not in _COMPUTING
