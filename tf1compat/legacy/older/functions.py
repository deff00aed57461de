"""The functions that older releases had, or had with other parameters.

Where a call can only be meant in today's order, it is taken so, since libraries of that time ran on several releases.
"""

import copy
import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.legacy import release
from tf1compat.legacy.differences.older import OTHER_DRAWS
from tf1compat.legacy.signatures import OldSignature

Function = Callable[..., Any]
# The share of its variance that a normal distribution keeps when it is cut off at two standard deviations.
_TRUNCATED_VARIANCE = 0.87962566103423978**2


def batch_matmul(x: Any, y: Any, adj_x: Any = None, adj_y: Any = None, name: str | None = None) -> tf.Tensor:
    return tf.matmul(x, y, adjoint_a=bool(adj_x), adjoint_b=bool(adj_y), name=name or "BatchMatMul")


def select(condition: Any, t: Any, e: Any, name: str | None = None) -> tf.Tensor:
    return tf.where(condition, t, e, name)


def split_v(value: Any, size_splits: Any, split_dim: Any = 0, num: Any = None, name: str = "split_v") -> Any:
    return tf.split(value, size_splits, split_dim, num, name)


def sparse_split(split_dim: Any, num_split: int, sp_input: Any, name: str | None = None) -> Any:
    return tf.sparse_split(sp_input=sp_input, num_split=num_split, axis=split_dim, name=name)


def truncating(todays: Function, towards_zero: Function) -> Function:
    """Before 1.0 a quotient of whole numbers was rounded towards zero, and a remainder had the dividend's sign."""

    @functools.wraps(todays)
    def call(x: Any, y: Any, name: str | None = None) -> Any:
        kind = next((each.dtype for each in (x, y) if tf.is_tensor(each)), None) or tf.as_dtype(np.asarray(x).dtype)
        if kind.is_integer or towards_zero is tf.truncatemod:
            return towards_zero(x, y, name=name)
        return todays(x, y, name=name) if name else todays(x, y)

    return call


div, floordiv = truncating(tf.div, tf.truncatediv), truncating(tf.floordiv, tf.truncatediv)
mod = truncating(tf.mod, tf.truncatemod)


def _filling(fill: Function, todays: type) -> Function:
    def initializer(shape: Any = None, dtype: Any = tf.float32, partition_info: Any = None) -> Any:
        """With a shape it gives a tensor, and without one an initializer."""
        if shape is None or isinstance(shape, tf.DType):
            return todays(shape or dtype)
        return fill(shape, dtype)

    return initializer


ones_initializer, zeros_initializer = _filling(tf.ones, tf.ones_initializer), _filling(tf.zeros, tf.zeros_initializer)


def _is_axis(value: Any) -> bool:
    return value.shape.ndims == 0 if tf.is_tensor(value) else isinstance(value, int | np.integer)


def with_axis_first(todays: Function) -> Function:
    def concat(concat_dim: Any = None, values: Any = None, name: str = "concat", axis: Any = None) -> tf.Tensor:
        if isinstance(concat_dim, list | tuple) or (concat_dim is not None and axis is not None):
            concat_dim, values = values, concat_dim
        return todays(values, concat_dim if axis is None else axis, name)

    return concat


def with_value_last(todays: Function) -> Function:
    def split(*arguments: Any, **keywords: Any) -> Any:
        is_todays = not _is_axis(arguments[0]) if arguments else "num_or_size_splits" in keywords
        return todays(*arguments, **keywords) if is_todays else old(*arguments, **keywords)

    def old(split_dim: Any, num_split: int, value: Any, name: str = "split") -> Any:
        return todays(value, num_split, split_dim, name=name)

    return split


def taking_a_mask(todays: Function) -> Function:
    def reverse(tensor: Any, dims: Any = None, name: str | None = None, axis: Any = None) -> tf.Tensor:
        given = tf.convert_to_tensor(dims) if tf.is_tensor(dims) else np.asarray(dims)
        if axis is not None or given.dtype not in (tf.bool, np.dtype(bool)):
            return todays(tensor, dims if axis is None else axis, name)
        return tf.raw_ops.Reverse(tensor=tensor, dims=dims, name=name)

    return reverse


def with_logits_first(todays: Function) -> Function:
    def cross_entropy(logits: Any, labels: Any = None, *rest: Any, targets: Any = None, **options: Any) -> tf.Tensor:
        later = [name for name in ("dim", "name") if name in inspect.signature(todays).parameters]
        named = dict(zip(later, rest, strict=False))
        return todays(logits=logits, labels=labels if targets is None else targets, **named, **options)

    return cross_entropy


def with_inputs_before_labels(todays: Function) -> Function:
    def sampled_loss(weights: Any, biases: Any, inputs: Any, labels: Any, *rest: Any, **options: Any) -> tf.Tensor:
        return todays(weights, biases, labels, inputs, *rest, **options)

    return sampled_loss


def with_log_input_first(todays: Function) -> Function:
    def log_poisson_loss(log_input: Any, targets: Any, compute_full_loss: bool = False, name: Any = None) -> tf.Tensor:
        return todays(targets, log_input, compute_full_loss, name)

    return log_poisson_loss


def ending_reuse(todays: Function) -> Function:
    """Entering a scope object with `reuse=False` turned its reuse off."""

    def variable_scope(name_or_scope: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(name_or_scope, tf.VariableScope) and keywords.get("reuse") is False:
            name_or_scope = copy.copy(name_or_scope)
            name_or_scope._reuse = False
        return todays(name_or_scope, *arguments, **keywords)

    return variable_scope


def of_two_matrices(todays: Function) -> Function:
    """Nothing was broadcast. So beside a matrix, a tensor of unknown rank was one too, and the product had a shape."""

    @functools.wraps(todays)
    def matmul(a: Any, b: Any, *arguments: Any, **keywords: Any) -> tf.Tensor:
        ranks = [each.shape.ndims if tf.is_tensor(each) else np.ndim(each) for each in (a, b)]
        if set(ranks) == {2, None}:
            a, b = (
                tf.ensure_shape(each, [None, None]) if rank is None else each
                for each, rank in zip((a, b), ranks, strict=True)
            )
        return todays(a, b, *arguments, **keywords)

    return matmul


def taking_two_sizes(todays: Function) -> Function:
    def resize_images(images: Any, *arguments: Any, **keywords: Any) -> tf.Tensor:
        if "new_height" in keywords:
            arguments = ([keywords.pop("new_height"), keywords.pop("new_width")],)
        elif arguments and (_is_axis(arguments[0]) or isinstance(arguments[0], tf.Dimension)):
            arguments = (list(arguments[:2]), *arguments[2:])
        return todays(images, *arguments, **keywords)

    return resize_images


def with_positional_loss(todays: Function) -> Function:
    """A script's `softmax_loss_function` got its arguments by position: before 1.0 the logits first, then second."""

    def by_position(loss: Function) -> Function:
        return lambda labels, logits: loss(logits, labels) if release.is_before("1.0") else loss(labels, logits)

    @functools.wraps(todays)
    def call(*arguments: Any, **keywords: Any) -> Any:
        given = inspect.signature(todays).bind(*arguments, **keywords).arguments
        if given.get("softmax_loss_function"):
            given["softmax_loss_function"] = by_position(given["softmax_loss_function"])
        return todays(**given)

    return call


def without_lengths(dynamic_decode: Function) -> Function:
    return functools.wraps(dynamic_decode)(lambda *arguments, **keywords: dynamic_decode(*arguments, **keywords)[:2])


def with_joined_state(cell: Any) -> type:
    return type(
        cell.__name__, (cell,), {"__init__": OldSignature(defaults={"state_is_tuple": False}).restore(cell.__init__)}
    )


def telling_of_draws(todays: Function) -> Function:
    @functools.wraps(todays)
    def set_random_seed(seed: Any) -> None:
        if seed is not None:
            OTHER_DRAWS.tell()
        todays(seed)

    return set_random_seed


class VarianceScaling(tf.variance_scaling_initializer):
    """Before 1.10 "normal" was cut off, and nothing made up for the variance that this loses."""

    def __init__(
        self,
        scale: float = 1.0,
        mode: str = "fan_in",
        distribution: str = "normal",
        seed: Any = None,
        dtype: Any = tf.float32,
    ) -> None:
        is_normal = distribution.lower() == "normal"
        kept = _TRUNCATED_VARIANCE if is_normal else 1
        super().__init__(scale * kept, mode, "truncated_normal" if is_normal else distribution, seed, dtype)


class GlorotNormal(VarianceScaling):
    def __init__(self, seed: Any = None, dtype: Any = tf.float32) -> None:
        super().__init__(1.0, "fan_avg", "normal", seed, dtype)


def in_graph_mode() -> bool:
    return not tf.executing_eagerly()


def _like_rnncell(cell: Any) -> bool:
    return callable(cell) and all(hasattr(cell, name) for name in ("output_size", "state_size", "zero_state"))


def _state_size_with_prefix(state_size: Any, prefix: Any = None) -> list[Any]:
    return [*(prefix or ()), *tf.TensorShape(state_size).as_list()]
