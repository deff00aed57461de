"""The order that a training step of standalone Keras is given, where its ops raced. docs/keras.md has the races."""

import functools
import inspect
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.graph.dependencies import needed_ops, origin_of
from tf1compat.legacy.differences.keras import STEP_COUNT_RACE
from tf1compat.legacy.seeds import ledger
from tf1compat.patching import add, patch

_GATES_OF_GRU = 3
# With at most this decay, one step more or less changes the rate no more than rounding does.
_NEGLIGIBLE_DECAY = 1e-4
_RACE = "a step of a real Keras has the one order that the built-in one has"


def reads_count_first(optimizer: Any, params: Sequence[Any], is_resource: bool = False) -> bool:
    """Whether the step usually read `iterations` before raising it. Tells the user where that was least certain."""
    kinds = {kind.__name__ for kind in type(optimizer).__mro__}
    kernels = [each.shape.as_list() for each in params if "/recurrent_kernel" in each.name]
    gates = {shape[-1] // shape[-2] for shape in kernels if len(shape) > 1}
    corrects_bias = any("adam" in kind.lower() for kind in kinds)
    if (gates and corrects_bias) or getattr(optimizer, "initial_decay", 0) > _NEGLIGIBLE_DECAY:
        STEP_COUNT_RACE.tell()
    return "SGD" in kinds or (bool(gates - {_GATES_OF_GRU}) and not is_resource)


def install_in(optimizers: ModuleType) -> None:
    """For the `keras.optimizers` of a real Keras, and the classes that a script derives from it."""
    patch(f"{optimizers.__name__}:Optimizer.get_gradients", _RACE, _finishing_all_first)
    for name, kind in vars(optimizers).items():
        is_stock = isinstance(kind, type) and optimizers.Optimizer in kind.__bases__ and name == kind.__name__
        if is_stock and name != "TFOptimizer":
            patch(f"{optimizers.__name__}:{name}.get_updates", _RACE, _ordering_the_count)
    add(f"{optimizers.__name__}:Optimizer.__init_subclass__", _RACE, classmethod(_order_subclass))


def _order_subclass(kind: Any) -> None:
    if inspect.isfunction(vars(kind).get("get_updates")):
        kind.get_updates = _ordering_the_count(kind.get_updates)


def _finishing_all_first(get_gradients: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(get_gradients)
    def all_at_once(*arguments: Any, **keywords: Any) -> Any:
        gradients = get_gradients(*arguments, **keywords)
        with ledger.counted_as(0):
            return tf.tuple(gradients) if any(each is not None for each in gradients) else gradients

    return all_at_once


def _ordering_the_count(get_updates: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(get_updates)
    def ordered(optimizer: Any, *arguments: Any, **keywords: Any) -> Any:
        count = getattr(optimizer, "iterations", None)
        if not isinstance(count, tf.Variable) or tf.executing_eagerly():
            return get_updates(optimizer, *arguments, **keywords)
        before = count.graph.version
        updates = get_updates(optimizer, *arguments, **keywords)
        # Its place among the arguments changed in 2.0.7.
        params = keywords.get("params") or next((each for each in arguments if isinstance(each, list)), [])
        new_ops = [op for op in count.graph.get_operations() if op._id > before]
        _order(count.op, new_ops, lambda: reads_count_first(optimizer, params, count.op.type == "VarHandleOp"))
        return updates

    return ordered


def _order(count: tf.Operation, ops: list[tf.Operation], are_reads_first: Callable[[], bool]) -> None:
    """Only control edges are added, so the count of ops stays."""
    users = [op for op in ops if any(origin_of(each).op is count for each in op.inputs)]
    increments = [op for op in users if op.type.startswith("AssignAdd")]
    if len(increments) != 1:
        return
    (increment,), earlier = increments, set(needed_ops(increments))
    reads = [op for op in users if op not in earlier and increment not in set(needed_ops([op]))]
    if reads and are_reads_first():
        increment._add_control_inputs(reads)
    else:
        for read in reads:
            read._add_control_inputs([increment])
