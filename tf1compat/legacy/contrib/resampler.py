"""Restores tf.contrib.resampler, whose kernel is gone, with ordinary ops."""

from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["resampler"]


def resampler(data: Any, warp: Any, name: str = "resampler") -> tf.Tensor:
    """Reads images at the points (x, y) in the last axis of `warp`, bilinearly. Outside an image lie zeros."""
    with tf.name_scope(name, "resampler", [data, warp]):
        data = tf.convert_to_tensor(data, name="data")
        warp = tf.convert_to_tensor(warp, name="warp")
        static_shape = warp.shape[:-1].concatenate(data.shape.with_rank(4)[3:])
        batch, height, width, channels = tf.unstack(tf.shape(data), 4)
        points = tf.reshape(warp, [batch, -1, 2])
        limits = tf.cast([width, height], warp.dtype)
        is_near = tf.reduce_all((points > -1) & (points < limits), 2, keepdims=True)
        points = tf.where_v2(is_near, points, tf.zeros([], warp.dtype))
        floor = tf.floor(points)
        right, down = tf.split(points - floor, 2, axis=2)
        # A border of zeros gives every point its four neighbours.
        pixels = tf.reshape(tf.pad(data, [[0, 0], [1, 1], [1, 1], [0, 0]]), [-1, channels])
        column, row = tf.unstack(tf.cast(floor, tf.int32) + 1, 2, axis=2)
        corner = (tf.range(batch)[:, None] * (height + 2) + row) * (width + 2) + column

        def along_row(start: tf.Tensor) -> tf.Tensor:
            return (1 - right) * tf.gather_nd(pixels, start[..., None]) + right * tf.gather_nd(
                pixels, start[..., None] + 1
            )

        values = (1 - down) * along_row(corner) + down * along_row(corner + width + 2)
        values = tf.where_v2(is_near, values, tf.zeros([], data.dtype))
        result = tf.reshape(values, tf.concat([tf.shape(warp)[:-1], [channels]], 0), name="Resampler")
        result.set_shape(static_shape)
        return result
