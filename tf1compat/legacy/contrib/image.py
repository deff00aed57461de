"""Restores the projective transforms and dense_image_warp of tf.contrib.image.

A transform is the first 8 entries of a 3x3 matrix that takes each output pixel (x, y, 1) to the input pixel it shows.
"""

import functools
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = [
    "angles_to_projective_transforms",
    "compose_transforms",
    "dense_image_warp",
    "flat_transforms_to_matrices",
    "matrices_to_flat_transforms",
    "rotate",
    "transform",
    "translate",
    "translations_to_projective_transforms",
]

_PIXEL_TYPES = (tf.uint8, tf.int32, tf.int64, tf.float16, tf.float32, tf.float64)
# The rank of an image -> the axes that it lacks of (batch, height, width, channels).
_LACKING_AXES = {2: [0, 3], 3: [0], 4: []}


def transform(
    images: Any, transforms: Any, interpolation: str = "NEAREST", output_shape: Any = None, name: str | None = None
) -> tf.Tensor:
    """Applies one transform to all images, or one to each. What comes from outside an image is 0."""
    with tf.name_scope(name, "transform"):
        batch, added_axes = _as_batch(images)
        transforms = _as_rows(transforms, "transforms", 8)
        size = batch.shape[1:3]
        if output_shape is None:
            output_shape = size.as_list() if size.is_fully_defined() else tf.shape(batch)[1:3]
        moved = tf.raw_ops.ImageProjectiveTransformV2(
            images=batch, transforms=transforms, output_shape=output_shape, interpolation=interpolation.upper()
        )
        return tf.squeeze(moved, added_axes) if added_axes else moved


def rotate(images: Any, angles: Any, interpolation: str = "NEAREST", name: str | None = None) -> tf.Tensor:
    """Turns images anticlockwise about their centres, by `angles` in radians."""
    with tf.name_scope(name, "rotate"):
        images = tf.convert_to_tensor(images)
        size = tf.cast(tf.shape(_as_batch(images)[0]), tf.float32)
        return transform(images, angles_to_projective_transforms(angles, size[1], size[2]), interpolation)


def translate(images: Any, translations: Any, interpolation: str = "NEAREST", name: str | None = None) -> tf.Tensor:
    """Shifts images by [right, down]."""
    with tf.name_scope(name, "translate"):
        return transform(images, translations_to_projective_transforms(translations), interpolation)


def angles_to_projective_transforms(
    angles: Any, image_height: Any, image_width: Any, name: str | None = None
) -> tf.Tensor:
    with tf.name_scope(name, "angles_to_projective_transforms"):
        angles = tf.convert_to_tensor(angles, tf.float32)
        angles.shape.with_rank_at_most(1)
        cos, sin = tf.cos(tf.reshape(angles, [-1])), tf.sin(tf.reshape(angles, [-1]))
        right, bottom, zero = image_width - 1, image_height - 1, tf.zeros_like(cos)
        shift_x = (right - (cos * right - sin * bottom)) / 2
        shift_y = (bottom - (sin * right + cos * bottom)) / 2
        return tf.stack([cos, -sin, shift_x, sin, cos, shift_y, zero, zero], axis=1)


def translations_to_projective_transforms(translations: Any, name: str | None = None) -> tf.Tensor:
    with tf.name_scope(name, "translations_to_projective_transforms"):
        right, down = tf.unstack(_as_rows(translations, "translations", 2), 2, axis=1)
        zero, one = tf.zeros_like(right), tf.ones_like(right)
        return tf.stack([one, zero, -right, zero, one, -down, zero, zero], axis=1)


def compose_transforms(*transforms: Any) -> tf.Tensor:
    """The one transform that applies these in turn."""
    return matrices_to_flat_transforms(functools.reduce(tf.matmul, map(flat_transforms_to_matrices, transforms)))


def flat_transforms_to_matrices(transforms: Any) -> tf.Tensor:
    rows = tf.reshape(transforms, [-1, 8])
    return tf.reshape(tf.pad(rows, [[0, 0], [0, 1]], constant_values=1), [-1, 3, 3])


def matrices_to_flat_transforms(transform_matrices: Any) -> tf.Tensor:
    rows = tf.reshape(transform_matrices, [-1, 9])
    return rows[:, :8] / rows[:, 8:]


def dense_image_warp(image: Any, flow: Any, name: str = "dense_image_warp") -> tf.Tensor:
    """Output pixel (y, x) is the input at (y, x) - flow[y, x], interpolated bilinearly and clamped at the border."""
    with tf.name_scope(name):
        image, flow = tf.convert_to_tensor(image), tf.convert_to_tensor(flow)
        size = tf.shape(image)[1:3]
        grid = tf.stack(tf.meshgrid(tf.range(size[0]), tf.range(size[1]), indexing="ij"), axis=-1)
        points = tf.cast(grid, flow.dtype) - flow
        corner = tf.clip_by_value(tf.cast(tf.floor(points), tf.int32), 0, size - 2)
        fractions = tf.minimum(tf.maximum(tf.zeros([], flow.dtype), points - tf.cast(corner, flow.dtype)), 1)
        down, right = tf.split(tf.cast(fractions, image.dtype), 2, axis=-1)

        def along_row(row: int) -> tf.Tensor:
            near, far = (tf.gather_nd(image, tf.add(corner, [row, column]), batch_dims=1) for column in (0, 1))
            return near + right * (far - near)

        top, bottom = along_row(0), along_row(1)
        return tf.ensure_shape(top + down * (bottom - top), image.shape)


def _as_batch(images: Any) -> tuple[tf.Tensor, list[int]]:
    """The images with all four axes, and which of those were added."""
    images = tf.convert_to_tensor(images)
    if images.dtype not in _PIXEL_TYPES or images.shape.rank not in _LACKING_AXES:
        raise TypeError(f"Expected numeric images of a known rank from 2 to 4, not {images.dtype.name} {images.shape}.")
    added_axes = _LACKING_AXES[images.shape.rank]
    for axis in added_axes:
        images = tf.expand_dims(images, axis)
    return images, added_axes


def _as_rows(values: Any, argument: str, width: int) -> tf.Tensor:
    tensor = tf.convert_to_tensor(values, tf.float32, name=argument)
    if tensor.shape.rank not in (1, 2):
        raise TypeError(f"{argument} must have the shape ({width},) or (images, {width}), not {tensor.shape}.")
    return tensor if tensor.shape.rank == 2 else tensor[tf.newaxis]
