"""Where 1.15 fused a seeded `shuffle` with the `repeat` after it, which changes the order.

It did that as it optimized a pipeline for an iterator. We do it as the `repeat` is built, and undo it for an iterator
that would have been spared.
"""

import copy
import functools
from collections.abc import Callable, Iterator
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops import dataset_ops
from tensorflow.python.ops import op_selector

from tf1compat.legacy.differences.seeds import UNFUSED_SHUFFLE
from tf1compat.legacy.seeds import ledger
from tf1compat.patching import patch

_REASON = "a shuffle and the repeat after it drew from one stream"
# The steps that were dropped beforehand, as changing nothing: class -> an attribute, and its value in such a step.
_IDLE_STEPS = {
    "_PrefetchDataset": ("_buffer_size", 0),
    "_RepeatDataset": ("_count", 1),
    "_SkipDataset": ("_count", 0),
    "_TakeDataset": ("_count", -1),
}


def install() -> None:
    data = "tensorflow.python.data"
    rules: dict[str, Callable[..., Any]] = {
        f"{data}.ops.repeat_op:_RepeatDataset.__init__": _repeat,
        f"{data}.experimental.ops.shuffle_ops:_ShuffleAndRepeatDataset.__init__": _shuffle_and_repeat,
        f"{data}.ops.dataset_ops:DatasetV1._make_initializable_iterator": _optimizing_iterator,
        f"{data}.ops.dataset_ops:DatasetV1._make_one_shot_iterator": _optimizing_iterator,
        f"{data}.ops.iterator_ops:Iterator.make_initializer": _plain_initializer,
    }
    for target, rule in rules.items():
        patch(target, _REASON, functools.partial(_around, rule))


def _around(rule: Callable[..., Any], method: Callable[..., Any]) -> Callable[..., Any]:
    return functools.wraps(method)(lambda *args, **kwargs: rule(method, *args, **kwargs))


def _repeat(today: Callable[..., None], dataset: Any, *args: Any, **kwargs: Any) -> None:
    today(dataset, *args, **kwargs)
    shuffle = dataset._input_dataset
    while _is_idle(shuffle):
        shuffle = shuffle._dataset if isinstance(shuffle, dataset_ops.DatasetV1Adapter) else shuffle._input_dataset
    is_reshuffled = type(shuffle).__name__ == "_ShuffleDataset" and shuffle._reshuffle_each_iteration in (None, True)
    if is_reshuffled and _is_seeded(shuffle) and not _is_idle(dataset):
        dataset._unfused = dataset._variant_tensor
        _fuse(dataset, shuffle, is_idle_once=True)


def _shuffle_and_repeat(today: Callable[..., None], dataset: Any, *args: Any, **kwargs: Any) -> None:
    today(dataset, *args, **kwargs)
    if _is_seeded(dataset):
        _fuse(dataset, dataset, is_idle_once=False)


def _is_idle(dataset: Any) -> bool:
    if type(dataset).__name__ in _IDLE_STEPS:
        attribute, value = _IDLE_STEPS[type(dataset).__name__]
        return bool(tf.get_static_value(getattr(dataset, attribute)) == value)
    return isinstance(dataset, dataset_ops.DatasetV1Adapter | dataset_ops._OptionsDataset)


def _is_seeded(shuffle: Any) -> bool:
    return any(tf.get_static_value(seed) != 0 for seed in (shuffle._seed, shuffle._seed2))


def _fuse(dataset: Any, shuffle: Any, is_idle_once: bool) -> None:
    from tf1compat.legacy.seeds.epoch_shuffle import shuffled_epochs

    with ledger.counted_as(0), tf.name_scope("shuffled_epochs"):
        seeds = shuffle._seed, shuffle._seed2
        fused = shuffled_epochs(shuffle._input_dataset, shuffle._buffer_size, dataset._count, seeds)
        fused = fused.with_options(dataset._options_attr)
        # Keras asks a dataset for its length, which ours would not know.
        length = dataset.cardinality()
        measured = fused.apply(tf.data.experimental.assert_cardinality(length))
        is_unfused = (tf.equal(dataset._count, 1) & is_idle_once) | (shuffle._buffer_size < 0)
        choice = tf.where(is_unfused, 0, tf.where(tf.equal(length, tf.data.UNKNOWN_CARDINALITY), 1, 2))
        dataset._variant_tensor_attr = tf.gather([each._variant_tensor for each in (dataset, fused, measured)], choice)


def _optimizing_iterator(today: Callable[..., Any], dataset: Any, *args: Any, **kwargs: Any) -> Any:
    options = dataset._options_attr.experimental_optimization
    wishes = (options.shuffle_and_repeat_fusion, options.apply_default_optimizations, True)
    is_fused = next(wish for wish in wishes if wish is not None) and is_optimized(dataset)
    return today(dataset if is_fused else _unfused(dataset), *args, **kwargs)


def is_optimized(dataset: Any) -> bool:
    """Options could turn all rewrites off, and a function that depended on a reference variable did."""
    options = dataset._options_attr.experimental_optimization
    wishes = (options.shuffle_and_repeat_fusion, options.map_and_batch_fusion, options.map_parallelization)
    is_wanted = any(wishes) or not (options.apply_default_optimizations is False or changes_device(dataset))
    return is_wanted and (tf.executing_eagerly() or not any(map(_captures_ref, _steps(dataset))))


def changes_device(dataset: Any) -> bool:
    """A copy to another device turned off the default rewrites, and the tuning."""
    return any(type(step).__name__ == "_CopyToDeviceDataset" for step in _steps(dataset))


def _plain_initializer(today: Callable[..., Any], iterator: Any, dataset: Any, name: str | None = None) -> Any:
    """A reinitializable iterator took its dataset without optimizing it."""
    return today(iterator, _unfused(dataset) if isinstance(dataset, dataset_ops.DatasetV2) else dataset, name)


def _steps(dataset: Any) -> Iterator[Any]:
    waiting, seen = [dataset], set()
    while waiting:
        step = waiting.pop()
        if id(step) not in seen:
            seen.add(id(step))
            yield step
            waiting += [step._dataset] if isinstance(step, dataset_ops.DatasetV1Adapter) else step._inputs()


def _function_graphs(step: Any) -> list[Any]:
    # A step with a legacy function, such as `map_and_batch_with_legacy_function`, keeps no graph.
    return [wrapper.function.graph for wrapper in step._functions() if hasattr(wrapper.function, "graph")]


def _captures_ref(step: Any) -> bool:
    captures = [each for graph in _function_graphs(step) for each in graph.external_captures]
    sources = op_selector.get_backward_walk_ops([each.op for each in captures if tf.is_symbolic_tensor(each)])
    return any(op.type in ("Variable", "VariableV2") for op in sources)


def _unfused(dataset: Any) -> Any:
    """The pipeline as today's TensorFlow built it. The steps after a fused one are copied."""
    steps = list(_steps(dataset))
    fused = [step for step in steps if "_unfused" in vars(step)]
    inner_ops = [op for step in steps for graph in _function_graphs(step) for op in graph.get_operations()]
    if (fused and tf.executing_eagerly()) or any("shuffled_epochs/" in op.name for op in inner_ops):
        UNFUSED_SHUFFLE.tell()
    if not fused or tf.executing_eagerly():
        return dataset
    originals = {step._variant_tensor.op: step._unfused.op for step in fused}

    @functools.cache
    def restored(op: tf.Operation) -> tf.Operation:
        op = originals.get(op, op)
        inputs = [restored(x.op).outputs[x.value_index] if x.dtype == tf.variant else x for x in op.inputs]
        if all(new is old for new, old in zip(inputs, op.inputs, strict=True)):
            return op
        return op.graph.create_op(op.type, inputs, name="unfused", attrs=dict(op.node_def.attr))

    unfused = copy.copy(dataset)
    with dataset._graph.as_default(), ledger.counted_as(0):
        unfused._variant_tensor_attr = restored(dataset._variant_tensor.op).outputs[0]
    return unfused
