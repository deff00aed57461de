"""Restores the helpers of tf.contrib.rnn that store one weight matrix as several variables."""

from collections.abc import Sequence

import tensorflow.compat.v1 as tf

__all__ = ["_get_concat_variable", "_get_sharded_variable"]


def _get_sharded_variable(name: str, shape: Sequence[int], dtype: tf.DType, num_shards: int) -> list[tf.Variable]:
    """Splits the rows of one matrix as evenly as possible between the variables `name_0`, `name_1` and so on."""
    rows, *rest = shape
    if num_shards > rows:
        raise ValueError(f"{name} has {rows} rows, too few for {num_shards} shards.")
    each, left_over = divmod(int(rows), num_shards)
    return [tf.get_variable(f"{name}_{n}", [each + (n < left_over), *rest], dtype) for n in range(num_shards)]


def _get_concat_variable(name: str, shape: Sequence[int], dtype: tf.DType, num_shards: int) -> tf.Tensor:
    shards = _get_sharded_variable(name, shape, dtype, num_shards)
    return shards[0] if len(shards) == 1 else tf.concat(shards, 0)
