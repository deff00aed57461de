"""When the masks are made anew, and how sparse."""

import inspect
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
import tf_slim

from tf1compat.legacy.contrib.model_pruning import masks
from tf1compat.legacy.contrib.training.hparams import HParams

__all__ = ["Pruning", "get_pruning_hparams", "train"]


def get_pruning_hparams() -> HParams:
    return HParams(
        name="model_pruning",
        begin_pruning_step=0,
        end_pruning_step=-1,
        weight_sparsity_map=[""],
        block_dims_map=[""],
        threshold_decay=0.0,
        pruning_frequency=10,
        nbins=256,
        block_height=1,
        block_width=1,
        block_pooling_function="AVG",
        initial_sparsity=0.0,
        target_sparsity=0.5,
        sparsity_function_begin_step=0,
        sparsity_function_end_step=100,
        sparsity_function_exponent=3.0,
        use_tpu=False,
    )


class Pruning:
    def __init__(self, spec: Any = None, global_step: Any = None, sparsity: Any = None) -> None:
        spec = spec or get_pruning_hparams()
        self._spec: Any = spec
        _check(spec)
        self._global_step = tf.cast(tf.train.get_global_step() if global_step is None else global_step, tf.int32)
        self._sparsity = self._scheduled_sparsity() if sparsity is None else sparsity
        with tf.variable_scope(spec.name, reuse=tf.AUTO_REUSE, use_resource=spec.use_tpu):
            zero = tf.zeros_initializer()
            self._last_update_step = tf.get_variable("last_mask_update_step", [], tf.int32, zero, trainable=False)

    def _scheduled_sparsity(self) -> tf.Tensor:
        spec = self._spec
        with tf.name_scope(spec.name):
            begin, end = spec.sparsity_function_begin_step, spec.sparsity_function_end_step
            progress = tf.clip_by_value(tf.cast(self._global_step - begin, tf.float32) / (end - begin), 0.0, 1.0)
            remaining = (spec.initial_sparsity - spec.target_sparsity) * (
                1 - progress
            ) ** spec.sparsity_function_exponent
            return tf.add(remaining, spec.target_sparsity, name="sparsity")

    def mask_update_op(self) -> tf.Operation:
        with tf.name_scope(self._spec.name):
            updates = [tf.assign(self._last_update_step, self._global_step, name="last_mask_update_step_assign")]
            for mask, threshold, weights in zip(
                masks.get_masks(), masks.get_thresholds(), masks.get_weights(), strict=True
            ):
                new_threshold, new_mask = self._pruned(weights, threshold)
                updates += [tf.assign(threshold, new_threshold), tf.assign(mask, new_mask)]
            return tf.group(updates, name="mask_update")

    def conditional_mask_update_op(self) -> tf.Operation:
        """It does nothing until the masks are due."""
        spec, step = self._spec, self._global_step
        with tf.name_scope(spec.name):
            has_ended = (step > spec.end_pruning_step) & (spec.end_pruning_step >= 0)
            is_due = (
                (step >= spec.begin_pruning_step)
                & ~has_ended
                & (self._last_update_step + spec.pruning_frequency <= step)
            )
        return tf.cond(is_due, self.mask_update_op, tf.no_op)

    def add_pruning_summaries(self) -> None:
        with tf.name_scope(f"{self._spec.name}_summaries"):
            tf.summary.scalar("sparsity", self._sparsity)
            tf.summary.scalar("last_mask_update_step", self._last_update_step)
            for mask, threshold in zip(masks.get_masks(), masks.get_thresholds(), strict=True):
                tf.summary.scalar(f"{mask.op.name}/sparsity", tf.nn.zero_fraction(mask))
                tf.summary.scalar(f"{threshold.op.name}/threshold", threshold)

    def print_hparams(self) -> None:
        tf.logging.info(self._spec.to_json())

    def _pruned(self, weights: Any, threshold: tf.Variable) -> tuple[tf.Tensor, tf.Tensor]:
        """The new threshold and mask. A matrix may be pruned in blocks, each by the mean or largest of its sizes."""
        spec, sizes = self._spec, tf.abs(weights)
        own = _entry_for(weights, spec.weight_sparsity_map)
        sparsity = self._sparsity * (float(own) / spec.target_sparsity) if own else self._sparsity
        shape = [size for size in weights.shape.as_list() if size != 1]
        own = _entry_for(weights, spec.block_dims_map)
        block = [int(each) for each in own.split("x")] if own else [spec.block_height, spec.block_width]
        has_blocks = len(shape) == 2 and block != [1, 1]
        if has_blocks:
            block = [whole if part == -1 else part for part, whole in zip(block, shape, strict=True)]
            image = tf.reshape(sizes, [1, *shape, 1])
            sizes = tf.nn.pool(image, block, spec.block_pooling_function, "SAME", strides=block)[0, :, :, 0]
        kept = tf.cast(tf.round(tf.cast(tf.size(sizes), tf.float32) * (1 - sparsity)), tf.int32)
        smallest_kept = tf.gather(tf.sort(tf.reshape(sizes, [-1]), direction="DESCENDING"), kept - 1)
        threshold = smallest_kept * (1 - spec.threshold_decay) + threshold * spec.threshold_decay
        mask = tf.cast(sizes >= threshold, sizes.dtype)
        if has_blocks:
            rows, columns = (tf.range(whole) // part for whole, part in zip(shape, block, strict=True))
            mask = tf.reshape(tf.gather(tf.gather(mask, rows), columns, axis=1), weights.shape)
        return threshold, mask


def _entry_for(weights: Any, entries: Sequence[str]) -> str | None:
    """The value of the entry `PART_OF_NAME:VALUE` that is meant for these weights."""
    found = [value for name, _, value in (each.rpartition(":") for each in entries if each) if name in weights.op.name]
    if len(found) > 1:
        raise ValueError(f"Several entries of {entries} match the weights {weights.op.name}.")
    return found[0] if found else None


def _check(spec: Any) -> None:
    rules = {
        "begin_pruning_step must not be negative": spec.begin_pruning_step >= 0,
        "end_pruning_step must be -1, or follow begin_pruning_step": spec.end_pruning_step == -1
        or spec.begin_pruning_step < spec.end_pruning_step,
        "the sparsity function must end after it begins": 0
        <= spec.sparsity_function_begin_step
        < spec.sparsity_function_end_step,
        "threshold_decay and each sparsity must be at least 0, and below 1": all(
            0 <= each < 1 for each in (spec.threshold_decay, spec.initial_sparsity, spec.target_sparsity)
        ),
    }
    if broken := [rule for rule, holds in rules.items() if not holds]:
        raise ValueError(f"For pruning, {broken[0]}.")


def train(train_op: Any, logdir: str | None, mask_update_op: Any, *arguments: Any, **keywords: Any) -> Any:
    """`slim.learning.train`, whose further arguments it takes, with the masks updated after each step."""
    given = inspect.signature(tf_slim.learning.train).bind(train_op, logdir, *arguments, **keywords).arguments
    take_step = given.get("train_step_fn", tf_slim.learning.train_step)

    def step_and_prune(session: tf.Session, *rest: Any) -> Any:
        outcome = take_step(session, *rest)
        session.run(mask_update_op)
        return outcome

    return tf_slim.learning.train(**given | {"train_step_fn": step_and_prune})
