"""The rules for slices, gathers and embedding lookups."""

import functools
import numbers
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import embedding_ops

from tf1compat import versions
from tf1compat.legacy.differences.seeds import RARE_FUNCTION
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, forwards_only, substituted


def _slice(today: Today, tensor: Any, slice_spec: Any, var: Any = None) -> tf.Tensor:
    """Starts, stops or steps without a tensor among them were one constant. Today they may be packed one by one."""
    entries = slice_spec if isinstance(slice_spec, list | tuple) else [slice_spec]
    parts = [part for each in entries for part in _parts(each) if part is not None and part is not Ellipsis]
    if not (any(isinstance(part, tf.Tensor) for part in parts) and all(map(_is_index, parts))):
        return today(tensor, slice_spec, var)

    def mask(applies: Callable[[Any], bool]) -> int:
        return sum(1 << position for position, each in enumerate(entries) if applies(each))

    bounds = zip(*map(_bounds, entries), strict=True)
    with tf.name_scope(None, "strided_slice", [tensor, *parts]) as scope:
        packed = [tf.stack(list(each)) for each in bounds]
        if any(each.dtype == tf.int64 for each in packed):
            packed = [tf.cast(each, tf.int64) for each in packed]
        return tf.strided_slice(
            tensor,
            *packed,
            begin_mask=mask(lambda each: isinstance(each, slice) and each.start is None),
            end_mask=mask(lambda each: isinstance(each, slice) and each.stop is None),
            ellipsis_mask=mask(lambda each: each is Ellipsis),
            new_axis_mask=mask(lambda each: each is None),
            shrink_axis_mask=mask(_is_index),
            var=var,
            name=scope,
        )


def _parts(entry: Any) -> tuple[Any, ...]:
    return (entry.start, entry.stop, entry.step) if isinstance(entry, slice) else (entry,)


def _is_index(value: Any) -> bool:
    if tf.is_tensor(value):
        return value.dtype.base_dtype in (tf.int32, tf.int64) and not value.shape.rank
    return isinstance(tf.dimension_value(value), numbers.Integral)


def _bounds(entry: Any) -> list[Any]:
    if _is_index(entry):
        return [entry, entry + 1, 1]
    parts = _parts(entry if isinstance(entry, slice) else slice(None))
    return [default if part is None else part for part, default in zip(parts, (0, 0, 1), strict=True)]


def _slice_gradient(today: Today, op: tf.Operation, grad: Any) -> Any:
    """It reads the slice's own bounds, where today's gradient copies them."""
    x, begin, end, strides = op.inputs
    masks = {name: op.get_attr(name) for name in op.node_def.attr if name.endswith("_mask")}
    shape = tf.shape(x, out_type=begin.dtype)
    spread = tf.raw_ops.StridedSliceGrad(shape=shape, begin=begin, end=end, strides=strides, dy=grad, **masks)
    return spread, None, None, None


def _batch_gather(today: Today, params: Any, indices: Any, batch_dims: int, axis: Any = None) -> tf.Tensor:
    """`batch_gather` took rows from one table of all the batches."""
    if axis is not None or not 0 < batch_dims < (params.shape.rank or batch_dims + 1):
        ledger.lose_count(RARE_FUNCTION)
        return today(params, indices, batch_dims, axis)
    sizes = tf.shape(params)
    batches, rows, row_shape = sizes[:batch_dims], sizes[batch_dims], sizes[batch_dims + 1 :]
    starts = tf.reshape(tf.range(tf.reduce_prod(batches)) * rows, tf.concat([batches, [1]], 0))
    table = tf.reshape(params, tf.concat([[tf.reduce_prod(sizes[: batch_dims + 1])], row_shape], 0))
    found = tf.gather(table, tf.reshape(indices + tf.cast(starts, indices.dtype), [-1]))
    found = tf.reshape(found, tf.concat([tf.shape(indices), row_shape], 0))
    found.set_shape(indices.shape.concatenate(params.shape[batch_dims + 1 :]))
    found.set_shape(params.shape[:batch_dims].concatenate(found.shape[batch_dims:]))
    ledger.add(19 * batch_dims - 19)
    return found


def _gather_gradient(today: Today, op: tf.Operation, grad: Any) -> Any:
    """It measured its input once, in 64 bits. Along other axes than the first, today's also reshapes more."""
    params, indices = op.inputs[:2]
    measured = functools.cache(lambda: tf.cast(tf.shape(params, out_type=tf.int64), tf.int32))
    gradient = substituted(today, "array_ops", shape=lambda _: measured())
    if op.type == "Gather" or tf.get_static_value(op.inputs[2]) == 0:
        return gradient(op, grad)
    batch_dims, rank = op.get_attr("batch_dims"), indices.shape.rank or 1
    return forwards_only(adds(batch_dims % (rank + 1) * (rank - 12) - 3))(gradient, op, grad)


def _sparse_lookup(
    today: Today, params: Any, segment_ids: Any, sp_weights: Any, ids: Any, combiner: str, *args: Any
) -> tf.Tensor:
    """It gathered each id once, where today a whole table may be read. Weighted means divided plainly."""
    ignore_weights, max_norm, _, partition_strategy, name = args
    if not ignore_weights:
        dividing = substituted(today, "math_ops", div_no_nan=tf.div)
        return dividing(params, segment_ids, sp_weights, ids, combiner, *args)
    rows = tf.cast(segment_ids, tf.int32)
    distinct, positions = tf.unique(ids)
    vectors = embedding_ops.embedding_lookup(params, distinct, partition_strategy, max_norm=max_norm)
    combine = {"sum": tf.sparse_segment_sum, "mean": tf.sparse_segment_mean, "sqrtn": tf.sparse_segment_sqrt_n}
    return combine[combiner](vectors, positions, rows, name)


def _sparse_sum_gradient(today: Today, op: tf.Operation, grad: Any) -> Any:
    x, positions, rows = op.inputs[:3]
    return tf.unsorted_segment_sum(tf.gather(grad, rows), positions, tf.shape(x)[0]), *[None] * (len(op.inputs) - 1)


def _static_mask(call: Any) -> int:
    """Flattening for `boolean_mask` computed the new shape in the graph, even from a static one."""
    is_static = not tf.is_tensor(call.tensor) or call.tensor.shape.is_fully_defined()
    return 19 * (is_static and not tf.is_tensor(call.axis) and versions.installed_release().masks_by_static_shape)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "ops.array_ops": {"_batch_gather": _batch_gather, "batch_gather_nd": adds(-1), "boolean_mask": adds(_static_mask)},
    "ops.embedding_ops": {"embedding_lookup_sparse_impl": _sparse_lookup},
    "ops.tensor_getitem_override": {"_slice_helper": _slice},
}

RULES = by_target("tensorflow.python", _BY_MODULE)

GRADIENTS: dict[str, Rule] = {
    "Gather": _gather_gradient,
    "GatherV2": _gather_gradient,
    "SparseSegmentSum": _sparse_sum_gradient,
    "SparseSegmentSumWithNumSegments": _sparse_sum_gradient,
    "StridedSlice": _slice_gradient,
}
