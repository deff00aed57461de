"""Walks a graph backwards, as a session does to decide what to execute."""

from collections.abc import Callable, Container, Iterable, Iterator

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
_PASSING_ON = {"Enter", "Identity", "ReadVariableOp", "RefEnter", "RefIdentity", "RefSwitch", "Switch"}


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


def data_sources(
    roots: Iterable[tf.Operation], is_barrier: Callable[[tf.Operation], bool] = lambda op: False
) -> set[tf.Operation]:
    """`roots`, and every op whose values reach one of them. A barrier is left out, and lets nothing through."""
    found = set(roots)
    pending = list(found)
    while pending:
        pending += (new := {tensor.op for tensor in pending.pop().inputs if not is_barrier(tensor.op)} - found)
        found |= new
    return found


def named_inputs(op: tf.Operation) -> dict[str, tf.Tensor]:
    """By the names in the op's definition. Empty for an op that takes a list."""
    arguments = op.op_def.input_arg
    if any(argument.number_attr or argument.type_list_attr for argument in arguments):
        return {}
    return {argument.name: tensor for argument, tensor in zip(arguments, op.inputs, strict=True)}


def origin_of(tensor: tf.Tensor) -> tf.Tensor:
    """The tensor or variable whose value `tensor` only passes on."""
    while tensor.op.type in _PASSING_ON:
        tensor = tensor.op.inputs[0]
    return tensor


def unbundled(tensor: tf.Tensor) -> tf.Tensor:
    """Keras passes all gradients through one `IdentityN`, which does not mix them."""
    while tensor.op.type == "IdentityN":
        tensor = tensor.op.inputs[tensor.value_index]
    return tensor


def own_read(variable: tf.Operation) -> tf.Tensor | None:
    """A tensor that fetches the variable and nothing else."""
    if variable.type != "VarHandleOp":
        return variable.outputs[0]
    # The first read is the variable's own, which has no control dependencies.
    reads = [op for op in variable.outputs[0].consumers() if op.type == "ReadVariableOp" and not op.control_inputs]
    return min(reads, key=lambda op: op._id).outputs[0] if reads else None


def is_scratch(op: tf.Operation) -> bool:
    """Whether it works on the arrays and stacks of a while loop, which end with the run."""
    return op.type.startswith(("TensorArray", "Stack"))


def has_effects(op: tf.Operation) -> bool:
    """Whether executing `op` once more could change anything: a variable, a queue, a random stream, Python state."""
    if op.type in _READ_ONLY or is_scratch(op):
        return False
    definition = op.op_def
    return definition.is_stateful or "PyFunc" in op.type or any(argument.is_ref for argument in definition.input_arg)
