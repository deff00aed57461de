"""Tells whether a tensor exists only inside a `cond` branch or a `while_loop`.

It goes by the graph's structure, since an imported GraphDef has no control-flow contexts.
"""

import tensorflow.compat.v1 as tf

# A guard is a loop's frame name, or a predicate's name with the branch taken.
_Guards = frozenset[str | tuple[str, int]]
_NONE: _Guards = frozenset()


class ControlFlow:
    """Remembers its answers for one graph."""

    def __init__(self) -> None:
        self._guards: dict[tf.Operation, _Guards] = {}

    def enclosing(self, tensor: tf.Tensor) -> str | None:
        """Returns "while_loop", "cond", or None for a tensor that has one value in every run."""
        self._analyse(tensor.op)
        guards = self._of_tensor(tensor)
        if any(isinstance(guard, str) for guard in guards):
            return "while_loop"
        return "cond" if guards or not tensor.graph.is_fetchable(tensor) else None

    def _analyse(self, root: tf.Operation) -> None:
        # Not recursive: an unrolled RNN is thousands of ops deep.
        pending = [root]
        while pending:
            op = pending[-1]
            inputs = [
                tensor for tensor in op.inputs if op.type[-5:] != "Merge" or "NextIteration" not in tensor.op.type
            ]
            sources = [tensor.op for tensor in inputs] + op.control_inputs
            if unknown := [source for source in sources if source not in self._guards]:
                pending += unknown
            else:
                self._guards[pending.pop()] = self._of_op(op, inputs)

    def _of_op(self, op: tf.Operation, inputs: list[tf.Tensor]) -> _Guards:
        kind = op.type.removeprefix("Ref")
        incoming = [self._of_tensor(tensor) for tensor in inputs]
        if kind == "Merge":
            return frozenset.intersection(*incoming)
        guards = _NONE.union(*incoming, *(self._guards[source] for source in op.control_inputs))
        if kind == "Enter":
            return guards | {op.get_attr("frame_name").decode()}
        if kind == "Exit":
            return guards - {_frame_left_by(op)}
        return guards

    def _of_tensor(self, tensor: tf.Tensor) -> _Guards:
        op = tensor.op
        if op.type in ("Switch", "RefSwitch") and op.inputs[1].op.type != "LoopCond":
            return self._guards[op] | {(_predicate(op), tensor.value_index)}
        return self._guards[op]


def _predicate(switch: tf.Operation) -> str:
    """One name for a cond's predicate, which its switches reach through various identities."""
    tensor = switch.inputs[1]
    while tensor.op.type == "Identity":
        tensor = tensor.op.inputs[0]
    return tensor.name


def _frame_left_by(exit_op: tf.Operation) -> str:
    op = exit_op
    while not op.type.endswith("Enter"):
        op = next(tensor.op for tensor in op.inputs if "NextIteration" not in tensor.op.type)
    return op.get_attr("frame_name").decode()
