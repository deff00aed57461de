"""Restores the parts of tf.contrib.image that had kernels of their own, and its warps by splines."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.image import dense_image_warp

__all__ = [
    "adjust_hsv_in_yiq",
    "bipartite_match",
    "connected_components",
    "interpolate_spline",
    "random_hsv_in_yiq",
    "sparse_image_warp",
]

# The NTSC matrices, to the digits that the kernel had.
_YIQ_FROM_RGB = [[0.299, 0.587, 0.114], [0.596, -0.274, -0.322], [0.211, -0.523, 0.312]]
_RGB_FROM_YIQ = [[1, 0.95617069, 0.62143257], [1, -0.2726886, -0.64681324], [1, -1.103744, 1.70062309]]
_SMALLEST_SQUARED_DISTANCE = 1e-10


def adjust_hsv_in_yiq(
    image: Any, delta_hue: Any = 0, scale_saturation: Any = 1, scale_value: Any = 1, name: str | None = None
) -> tf.Tensor:
    """Turns the hue by `delta_hue` radians, and scales the saturation and the value."""
    with tf.name_scope(name, "adjust_hsv_in_yiq", [image]):
        image = tf.convert_to_tensor(image, name="image")
        hue, saturation, value = (tf.cast(each, tf.float32) for each in (delta_hue, scale_saturation, scale_value))
        cos, sin = value * saturation * tf.cos(hue), value * saturation * tf.sin(hue)
        change = tf.stack([[value, 0.0, 0.0], [0.0, cos, -sin], [0.0, sin, cos]])
        matrix = tf.matmul(_RGB_FROM_YIQ, tf.matmul(change, _YIQ_FROM_RGB))
        pixels = tf.reshape(tf.image.convert_image_dtype(image, tf.float32), [-1, 3])
        changed = tf.reshape(tf.matmul(pixels, matrix, transpose_b=True), tf.shape(image))
        return tf.image.convert_image_dtype(changed, image.dtype)


def random_hsv_in_yiq(
    image: Any,
    max_delta_hue: float = 0,
    lower_saturation: float = 1,
    upper_saturation: float = 1,
    lower_value: float = 1,
    upper_value: float = 1,
    seed: int | None = None,
) -> tf.Tensor:
    bounds = [(-max_delta_hue, max_delta_hue), (lower_saturation, upper_saturation), (lower_value, upper_value)]
    if any(low > high for low, high in bounds) or min(lower_saturation, lower_value) < 0:
        raise ValueError("No bound may be negative, and no lower bound above its upper bound.")
    hue, saturation, value = [
        low if low == high else tf.random_uniform([], low, high, seed=seed) for low, high in bounds
    ]
    return adjust_hsv_in_yiq(image, hue, saturation, value)


def bipartite_match(
    distance_mat: Any, num_valid_rows: Any, top_k: int = -1, name: str = "bipartite_match"
) -> tuple[tf.Tensor, tf.Tensor]:
    """Pairs rows with columns greedily, the nearest first. Gives each one's partner, or -1."""
    with tf.name_scope(name):
        distances = tf.convert_to_tensor(distance_mat, tf.float32)
        rows, columns = tf.unstack(tf.shape(distances), 2)
        valid = tf.cast(tf.reshape(num_valid_rows, []), tf.int32)
        valid = tf.where(valid < 0, rows, valid)
        pairs = tf.minimum(valid, columns) if top_k <= 0 else tf.minimum(tf.minimum(valid, columns), top_k)

        def pair(count: tf.Tensor, of_row: tf.Tensor, of_column: tf.Tensor) -> list[tf.Tensor]:
            is_free = ((of_row < 0) & (tf.range(rows) < valid))[:, None] & (of_column < 0)
            free = tf.cast(tf.where(is_free), tf.int32)
            row, column = tf.unstack(free[tf.argmin(tf.gather_nd(distances, free))], 2)
            of_row = tf.tensor_scatter_update(of_row, [[row]], [column])
            return [count + 1, of_row, tf.tensor_scatter_update(of_column, [[column]], [row])]

        start = [0, tf.fill([rows], -1), tf.fill([columns], -1)]
        _, of_row, of_column = tf.while_loop(lambda count, *_: count < pairs, pair, start, back_prop=False)
        return of_row, of_column


def connected_components(images: Any) -> tf.Tensor:
    """Numbers the regions of equal pixels from 1, in the order of their first pixels. Zero pixels get 0."""
    with tf.name_scope("connected_components"):
        images = tf.convert_to_tensor(images, name="images")
        if images.shape.rank not in (2, 3):
            raise TypeError(f"images must have a known rank of 2 or 3, not the shape {images.shape}.")
        roots = region_roots(images if images.shape.rank == 3 else images[None])
        # With a zero in front, the background is always the first of the values.
        numbers = tf.unique(tf.concat([[0], tf.reshape(roots, [-1])], 0)).idx[1:]
        return tf.ensure_shape(tf.reshape(numbers, tf.shape(images)), images.shape)


def region_roots(images: tf.Tensor) -> tf.Tensor:
    """For each pixel of a batch, 1 more than the flat index of the first pixel of its region, or 0."""
    shape = tf.shape(images)
    own = tf.reshape(tf.range(tf.size(images, out_type=tf.int64)), shape)
    joined = [
        (tf.equal(images[:, 1:], images[:, :-1]), own[:, 1:], own[:, :-1]),
        (tf.equal(images[:, :, 1:], images[:, :, :-1]), own[:, :, 1:], own[:, :, :-1]),
    ]
    one, other = (tf.concat([tf.gather_nd(each[end], tf.where(each[0])) for each in joined], 0) for end in (1, 2))
    one, other = tf.concat([one, other], 0), tf.concat([other, one], 0)

    def lower(roots: tf.Tensor, _: tf.Tensor) -> list[tf.Tensor]:
        # Each root takes the lowest root next to its tree, and each pixel skips to its root's root.
        offered = tf.unsorted_segment_min(tf.gather(roots, other), tf.gather(roots, one), tf.size(roots))
        lowered = tf.minimum(roots, tf.reshape(offered, [-1]))
        lowered = tf.gather(lowered, lowered)
        return [lowered, tf.reduce_any(tf.not_equal(lowered, roots))]

    shapes = [tf.TensorShape([None]), tf.TensorShape([])]
    roots, _ = tf.while_loop(lambda _, goes_on: goes_on, lower, [tf.reshape(own, [-1]), True], shapes, back_prop=False)
    return (tf.reshape(roots, shape) + 1) * tf.cast(tf.not_equal(images, tf.zeros_like(images)), tf.int64)


def interpolate_spline(
    train_points: Any,
    train_values: Any,
    query_points: Any,
    order: int,
    regularization_weight: float = 0.0,
    name: str = "interpolate_spline",
) -> tf.Tensor:
    """A polyharmonic spline through a batch of points, with a linear term."""
    with tf.name_scope(name):
        centres, values, queries = map(tf.convert_to_tensor, (train_points, train_values, query_points))

        def features(points: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
            squares = tf.reduce_sum(tf.squared_difference(points[:, :, None], centres[:, None]), 3)
            return _radial(squares, order), tf.concat([points, tf.ones_like(points[..., :1])], 2)

        radial, linear = features(centres)
        radial += regularization_weight * tf.eye(tf.shape(centres)[1], dtype=centres.dtype)
        extra = tf.shape(linear)[2]
        below = tf.pad(tf.matrix_transpose(linear), [[0, 0], [0, 0], [0, extra]])
        system = tf.concat([tf.concat([radial, linear], 2), below], 1)
        weights = tf.matrix_solve(system, tf.pad(values, [[0, 0], [0, extra], [0, 0]]))
        result = tf.matmul(tf.concat(features(queries), 2), weights)
        result.set_shape(queries.shape[:2].concatenate(values.shape[2:]))
        return result


def _radial(squares: tf.Tensor, order: int) -> tf.Tensor:
    safe = tf.maximum(squares, _SMALLEST_SQUARED_DISTANCE)
    if order % 2:
        return safe ** (order / 2)
    return 0.5 * (squares if order <= 4 else safe) ** (order // 2) * tf.log(safe)


def sparse_image_warp(
    image: Any,
    source_control_point_locations: Any,
    dest_control_point_locations: Any,
    interpolation_order: int = 2,
    regularization_weight: float = 0.0,
    num_boundary_points: int = 0,
    name: str = "sparse_image_warp",
) -> tuple[tf.Tensor, tf.Tensor]:
    """Moves the control points (y, x), and the rest of the image smoothly with them. Also gives the dense flow."""
    with tf.name_scope(name):
        image, points = tf.convert_to_tensor(image), tf.convert_to_tensor(dest_control_point_locations)
        flows = points - tf.convert_to_tensor(source_control_point_locations)
        batch, height, width, _ = image.shape.as_list()

        def for_each_image(grid: np.ndarray) -> tf.Tensor:
            return tf.constant(np.tile(grid, [batch, 1, 1]), points.dtype)

        if num_boundary_points:
            grid = _grid(height, width, num_boundary_points + 1, num_boundary_points + 1)
            border = for_each_image(grid[((grid == 0) | (grid == [height - 1, width - 1])).any(1)])
            points, flows = tf.concat([points, border], 1), tf.concat([flows, tf.zeros_like(border)], 1)
        pixels = for_each_image(_grid(height, width, height, width))
        dense = interpolate_spline(points, flows, pixels, interpolation_order, regularization_weight)
        dense = tf.reshape(dense, [batch, height, width, 2])
        return dense_image_warp(image, dense), dense


def _grid(height: int, width: int, rows: int, columns: int) -> np.ndarray:
    axes = np.meshgrid(np.linspace(0, height - 1, rows), np.linspace(0, width - 1, columns), indexing="ij")
    return np.stack(axes, -1).reshape(-1, 2)
