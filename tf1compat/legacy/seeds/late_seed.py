"""Ops that were built before their graph had a seed. No rule saw them, so the count holds only if none had to."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.differences.seeds import SEED_SET_LATE
from tf1compat.legacy.seeds import ledger

# What inputs, constants, variables and simple formulas are made of. Each function that has a rule leaves another type.
_ALWAYS_COUNTED_RIGHT = frozenset(
    """
    Const Placeholder PlaceholderWithDefault Identity NoOp Cast Add AddV2 Sub Mul RealDiv Neg Pow Floor Maximum Minimum
    VariableV2 Assign AssignAdd AssignSub IsVariableInitialized Switch RefSwitch Merge
    VarHandleOp VarIsInitializedOp AssignVariableOp AssignAddVariableOp AssignSubVariableOp ReadVariableOp
    RandomStandardNormal TruncatedNormal MatMul BiasAdd Relu Tanh Sigmoid ExpandDims ConcatV2 ScalarSummary
    """.split()  # noqa: SIM905
)


def review(graph: tf.Graph) -> None:
    """Called when `graph` gets its seed."""
    if not all(map(_is_counted_right, graph.get_operations())):
        with graph.as_default():
            ledger.lose_count(SEED_SET_LATE)


def _is_counted_right(op: tf.Operation) -> bool:
    if op.name.startswith("gradients") or (op.type == "PlaceholderWithDefault" and op.name.endswith("shape")):
        return False  # The second is a sparse placeholder's.
    if op.type == "Fill":
        return op.inputs[0].op.type == "Const"
    return op.type in _ALWAYS_COUNTED_RIGHT
