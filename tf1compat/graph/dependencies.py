"""Walks a graph backwards, as a session does to decide what to execute."""

from collections.abc import Container, Iterable, Iterator

import tensorflow.compat.v1 as tf

PLACEHOLDERS = {"Placeholder", "PlaceholderV2"}
VARIABLES = {"VarHandleOp", "Variable", "VariableV2"}

# Ops marked stateful, or given a variable's reference, that still leave nothing changed after the run.
_READ_ONLY = {
    *VARIABLES,
    *("ReadVariableOp", "ResourceGather", "ResourceGatherNd", "VariableShape"),
    *("IsVariableInitialized", "VarIsInitializedOp"),
    *("HashTableV2", "LookupTableFindV2", "LookupTableSizeV2", "MutableHashTableV2"),
    *("RefEnter", "RefExit", "RefIdentity", "RefMerge", "RefNextIteration", "RefSwitch"),
    "Assert",
}
# The scratch state of a while loop, which ends with the run.
_PER_RUN_PREFIXES = ("TensorArray", "Stack")


def needed_ops(
    roots: Iterable[tf.Operation], fed: Container[str] = (), known: Container[tf.Operation] = ()
) -> Iterator[tf.Operation]:
    """The ops that running `roots` executes, beyond those in `known`, when the tensors named in `fed` are fed."""
    pending = list(roots)
    seen = set()
    while pending:
        op = pending.pop()
        if op in seen or op in known or (op.type in PLACEHOLDERS and op.outputs[0].name in fed):
            continue
        seen.add(op)
        yield op
        pending += [tensor.op for tensor in op.inputs if tensor.name not in fed]
        pending += op.control_inputs


def has_effects(op: tf.Operation) -> bool:
    """Whether executing `op` once more could change anything: a variable, a queue, a random stream, Python state."""
    if op.type in _READ_ONLY or op.type.startswith(_PER_RUN_PREFIXES):
        return False
    definition = op.op_def
    return definition.is_stateful or "PyFunc" in op.type or any(argument.is_ref for argument in definition.input_arg)
