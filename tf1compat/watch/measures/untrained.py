"""Names the trainable variables that get no gradient, and says why where the graph shows it."""

from collections import defaultdict
from collections.abc import Sequence

import tensorflow.compat.v1 as tf

from tf1compat import origins
from tf1compat.graph import building, gradients, updates
from tf1compat.graph.dependencies import data_sources
from tf1compat.graph.execution import Execution
from tf1compat.messages import say

_WITHOUT_GRADIENT = {"Ceil", "Floor", "PreventGradient", "PyFunc", "PyFuncStateless", "Rint", "Round", "StopGradient"}
_OF_SHAPE_ONLY = {"Rank", "Shape", "ShapeN", "Size", "VariableShape", "ZerosLike", "OnesLike"}
_MAX_NOTES = 10
_MAX_NAMES = 12


def report(execution: Execution, is_keras: bool) -> None:
    """Keras builds each model's training when it is first used, so there an unused variable means nothing."""
    training = updates.training_of(execution.graph)
    backpropagation = gradients.of_training(execution.graph)
    written = training.variables_written.union(*execution.writers.values())
    idle = [each for each in updates.trainable(execution.graph) - written if each.get_attr("dtype").is_floating]
    losses = [loss.op for loss in backpropagation.losses()]
    forward, connected = data_sources(losses), data_sources(losses, _is_cut)
    by_cause: dict[tuple[origins.Place | None, str], list[str]] = defaultdict(list)
    for variable in sorted(idle, key=lambda op: op._id):
        cut = None if variable in connected else _first_cut(variable, forward, connected)
        if variable in connected:
            why = "the optimizers built so far leave them out"
        elif cut:
            why = f"it stops at {cut.type} (op {cut.name})"
        elif is_keras or (variable in training.needed and variable not in forward):  # such as a learning rate
            continue
        else:
            why = "no loss depends on them"
        by_cause[building.place_of(cut or variable), why].append(variable.name)
    causes = list(by_cause.items())
    for (place, why), names in causes[:_MAX_NOTES]:
        say(f"{f'{place}: ' if place else ''}trainable variables that get no gradient: {listed(names)}; {why}.")
    if rest := [name for _, names in causes[_MAX_NOTES:] for name in names]:
        say(f"more trainable variables that get no gradient: {listed(rest)}.")


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MAX_NAMES]) + (f" and {len(names) - _MAX_NAMES} more" if names[_MAX_NAMES:] else "")


def _is_cut(op: tf.Operation) -> bool:
    carries = any(
        tensor.dtype.is_floating or tensor.dtype.is_complex or tensor.dtype == tf.resource for tensor in op.outputs
    )
    return op.type in _WITHOUT_GRADIENT or op.type in _OF_SHAPE_ONLY or not carries


def _first_cut(variable: tf.Operation, forward: set[tf.Operation], connected: set[tf.Operation]) -> tf.Operation | None:
    """The nearest op that a gradient reaches and does not pass. One that no gradient reaches is not to blame."""
    ops, seen = [variable], {variable}
    for op in ops:
        if _is_cut(op) and any(each in connected for tensor in op.outputs for each in tensor.consumers()):
            return op
        following = {each for tensor in op.outputs for each in tensor.consumers() if each.type not in _OF_SHAPE_ONLY}
        ops += sorted(new := (following & forward) - seen, key=lambda each: each._id)
        seen |= new
    return None
