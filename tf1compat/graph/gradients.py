"""Finds, from a graph's structure alone, its losses and the gradient by which each variable is trained."""

import functools
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.graph import updates
from tf1compat.graph.dependencies import VARIABLES, data_sources, named_inputs, unbundled

# The inputs that say which rows a sparse gradient is for.
_ROW_INPUTS = ("indices", "segment_ids")


class Trained(NamedTuple):
    variable: tf.Operation
    writer: tf.Operation
    # As `tf.gradients` gave it, before any clipping. None for an update that was derived by hand.
    gradient: tf.Tensor | None = None
    rows: tf.Tensor | None = None  # for a sparse gradient


class Backpropagation:
    """The gradients among some ops, such as those of one run."""

    def __init__(self, ops: Collection[tf.Operation]) -> None:
        self._ops = ops
        self._gradient_ops = set(filter(updates.is_gradient, ops))
        self._differentiated = {source for op in self._gradient_ops if (source := updates.forward_op(op))}
        self._writers = updates.writers_by_variable(filter(updates.is_writer, ops))
        # Keras calls an optimizer's state trainable too. What sets a model's variable apart is that the loss reads it.
        self.model = {op for op in data_sources(self._gradient_ops | self._differentiated) if op.type in VARIABLES}
        self.carriers = self._downstream_of_gradients()

    def losses(self) -> list[tf.Tensor]:
        """What was differentiated. For a sum of losses it may be the terms, since adding needs no gradient op."""
        inner = data_sources(tensor.op for op in self._differentiated for tensor in op.inputs)
        last = sorted(self._differentiated - inner, key=lambda op: op._id)
        return [op.outputs[0] for op in last if op.outputs and op.outputs[0].dtype.is_floating]

    @functools.cached_property
    def steps(self) -> list[Trained]:
        """In the order in which the variables were made. A variable may have several."""
        by_variable = sorted(self._writers.items(), key=lambda pair: pair[0]._id)
        trainable = updates.trainable(by_variable[0][0].graph) if by_variable else set()
        found = (self._trained_by(op, variable, trainable) for variable, writers in by_variable for op in writers)
        return [each for each in found if each]

    def trained(self) -> list[Trained]:
        """Each variable's first update that has a gradient, or else its first."""
        found: dict[tf.Operation, Trained] = {}
        for each in self.steps:
            if each.variable not in found or found[each.variable].gradient is None:
                found[each.variable] = each
        return list(found.values())

    def _trained_by(self, writer: tf.Operation, variable: Any, trainable: set[tf.Operation]) -> Trained | None:
        if not variable.get_attr("dtype").is_floating or updates.variable_behind(writer.inputs[0]) is not variable:
            return None
        if writer in self.carriers:
            return self._nearest_gradient(writer, variable) if variable in self.model else None
        # Its gradient is fed, or was accumulated by other runs. A graph that was imported bare lists no variables.
        if updates.is_optimizer_kernel(writer) and (variable in trainable or variable in self.model or not trainable):
            return _as_given_to_kernel(writer, variable)
        is_by_hand = not self._gradient_ops and variable in trainable
        return Trained(variable, writer) if is_by_hand and updates.is_update(writer) else None

    def _downstream_of_gradients(self) -> set[tf.Operation]:
        """A gradient also flows through an optimizer's state, from the op that writes it to those that read it."""
        found, pending = set(self._gradient_ops), list(self._gradient_ops)
        while pending:
            op = pending.pop()
            following = [each for tensor in op.outputs for each in tensor.consumers() if each in self._ops]
            if updates.is_writer(op):
                following += updates.variables_written(op) - self.model
            pending += (new := set(following) - found)
            found |= new
        return found

    def _nearest_gradient(self, writer: tf.Operation, variable: tf.Operation) -> Trained:
        """Other variables' gradients reach an update too, as through a global norm, but by a longer way."""
        shape = tf.TensorShape(variable.get_attr("shape"))
        level = [_Path((), None).then(writer)]
        seen = {writer}
        while level:
            paths = [path.through(tensor) for path in level for tensor in self._carried_into(path.op)]
            if ends := {path.end.name: path for path in paths if path.op in self._gradient_ops and path.fits(shape)}:
                if len(ends) > 1 and updates.is_optimizer_kernel(writer):
                    return _as_given_to_kernel(writer, variable)
                path = _where_they_join(list(ends.values()), shape)
                return Trained(variable, writer, path.end, path.rows) if path else Trained(variable, writer)
            level = []
            for path in paths:
                for op in self._writers.get(path.op, ()) if path.op.type in VARIABLES else [path.op]:
                    if op not in seen and op not in self._gradient_ops:
                        seen.add(op)
                        level.append(path.then(op))
        return Trained(variable, writer)

    def _carried_into(self, op: tf.Operation) -> Iterable[tf.Tensor]:
        return (
            tensor
            for tensor in map(unbundled, op.inputs)
            if tensor.op in self.carriers and (tensor.dtype.is_floating or tensor.dtype == tf.resource)
        )


def of_training(graph: tf.Graph) -> Backpropagation:
    """Of all the training ops that the graph has so far."""
    training = updates.training_of(graph)
    if training.backpropagation is None:
        training.backpropagation = Backpropagation(training.needed)
    return training.backpropagation


class _Path(NamedTuple):
    """A way back from a variable's update."""

    tensors: tuple[tf.Tensor, ...]
    rows: tf.Tensor | None
    op: tf.Operation = None

    @property
    def end(self) -> tf.Tensor:
        return self.tensors[-1]

    def through(self, tensor: tf.Tensor) -> "_Path":
        return _Path((*self.tensors, tensor), self.rows, tensor.op)

    def then(self, op: tf.Operation) -> "_Path":
        inputs = named_inputs(op)
        takes_rows = "Gather" not in op.type
        rows = next((inputs[name] for name in _ROW_INPUTS if takes_rows and name in inputs), self.rows)
        return _Path(self.tensors, rows, op)

    def fits(self, shape: tf.TensorShape) -> bool:
        start = int(self.rows is not None)
        return self.op.type != "Const" and self.end.shape[start:].is_compatible_with(shape[start:])


def _where_they_join(paths: list[_Path], shape: tf.TensorShape) -> _Path | None:
    """Towers give a variable several gradients. Their mean or sum stands for them."""
    first = paths[0]
    for length in range(len(first.tensors), 0, -1):
        end = first.tensors[length - 1]
        if all(len(path.tensors) >= length and path.tensors[length - 1] is end for path in paths):
            joined = _Path(first.tensors[:length], first.rows, end.op)
            if joined.fits(shape):
                return joined
    return None


def _as_given_to_kernel(kernel: tf.Operation, variable: tf.Operation) -> Trained:
    inputs = named_inputs(kernel)
    return Trained(variable, kernel, inputs.get("grad", inputs.get("delta")), inputs.get("indices"))
