"""Says what a tensor belongs to: a variable, or else a layer or scope."""

from collections import deque
from collections.abc import Iterable, Iterator

import tensorflow.compat.v1 as tf

from tf1compat.graph import building, gradients, updates
from tf1compat.graph.dependencies import PLACEHOLDERS, VARIABLES, has_effects, origin_of, unbundled

# A layer's result is at most this many ops from its weights.
_DEPTH_OF_A_LAYER = 8
# Stands for a tie between variables, and for a tensor that depends on more than one or on data.
_SEVERAL = ""


class Labels:
    """For one graph as it stands. Each table takes one pass over the graph, however many tensors are watched."""

    def __init__(self, graph: tf.Graph) -> None:
        self.graph_version = graph.version
        backpropagation = gradients.of_training(graph)
        trained = backpropagation.trained()
        self._model = backpropagation.model | {each.variable for each in trained} or updates.trainable(graph)
        self._names = {variable.name for variable in self._model}
        self._gradients = {each.gradient.name: each.variable.name for each in trained if each.gradient is not None}
        self._by_gradient = _nearest(
            {each.gradient.op: each.variable.name for each in trained if each.gradient is not None}, self._model
        )
        self._by_variable = _nearest({variable: variable.name for variable in self._model}, self._model)
        self._only_variable = _only_variables(graph.get_operations(), self._model)

    def of(self, tensor: tf.Tensor) -> str | None:
        by_stack = (label for label in map(self._of_whole, _stacked_into(tensor)) if label in self._names)
        return next(by_stack, None) or self._of_whole(tensor)

    def _of_whole(self, tensor: tf.Tensor) -> str | None:
        op = origin_of(unbundled(tensor)).op
        if op in self._model:
            return op.name
        if owner := self._gradients.get(tensor.name):
            return owner
        if updates.is_gradient(op):
            source = updates.forward_op(op)
            return self._layer_of(source) if source else None
        owner = self._by_gradient.get(op, (0, _SEVERAL))[1] or self._only_variable.get(op)
        return owner or (op.name if op.type in VARIABLES else self._layer_of(op))

    def _layer_of(self, op: tf.Operation) -> str | None:
        *scopes, name = op.name.split("/")
        # A function that builds several ops gives them a scope of its own name.
        scope = "/".join(scopes[:-1] if scopes and scopes[-1].startswith(name) else scopes)
        distance, variable = self._by_variable.get(op, (0, _SEVERAL))
        if not variable or distance > _DEPTH_OF_A_LAYER:
            return scope or None
        layer = variable.rpartition("/")[0]
        # A scope that encloses several layers says less than the nearest of them.
        return layer if layer and f"{layer}/".startswith(scope and f"{scope}/") else scope or variable


def source_of(op: tf.Operation) -> str:
    place = building.place_of(op)
    return place.brief if place else "the graph"


def _nearest(starts: dict[tf.Operation, str], model: set[tf.Operation]) -> dict[tf.Operation, tuple[int, str]]:
    """For each op downstream of `starts`: how far the nearest is, and its name. An optimizer's state is downstream."""
    found = {op: (0, name) for op, name in starts.items()}
    pending = deque(found)
    while pending:
        op = pending.popleft()
        distance, name = found[op]
        following = [each for tensor in op.outputs for each in _consumers(tensor) if not updates.is_gradient(each)]
        for each in (*following, *(updates.variables_written(op) - model if updates.is_writer(op) else ())):
            if each not in found:
                found[each] = distance + 1, name
                pending.append(each)
            elif found[each][0] == distance + 1 and found[each][1] != name:
                found[each] = distance + 1, _SEVERAL
    return found


def _consumers(tensor: tf.Tensor) -> Iterator[tf.Operation]:
    for op in tensor.consumers():
        if op.type == "IdentityN":
            yield from (each for output in op.outputs if unbundled(output) is tensor for each in _consumers(output))
        else:
            yield op


def _only_variables(ops: Iterable[tf.Operation], model: set[tf.Operation]) -> dict[tf.Operation, str]:
    """The ops that depend on one variable of the model and on no data, such as a weight's penalty."""
    found: dict[tf.Operation, str] = {}
    for op in ops:
        names = {found[tensor.op] for tensor in op.inputs if tensor.op in found}
        if op in model:
            found[op] = op.name
        elif len(names) > 1 or op.type in PLACEHOLDERS or has_effects(op) or "MatMul" in op.type or "Conv" in op.type:
            found[op] = _SEVERAL
        elif names:
            found[op] = names.pop()
    return found


def _stacked_into(tensor: tf.Tensor) -> Iterator[tf.Tensor]:
    """For an entry of a vector that was computed from stacks of one number a variable, its number in each stack."""
    entry = origin_of(tensor)
    if entry.op.type != "Unpack" or entry.shape.rank != 0:
        return
    count, ops = len(entry.op.outputs), [entry.op]
    for op in ops:
        if op.type == "Pack" and len(op.inputs) == count:
            yield op.inputs[entry.value_index]
        ops += [each.op for each in op.inputs if each.shape.rank and each.shape[:1] == [count] and each.op not in ops]
