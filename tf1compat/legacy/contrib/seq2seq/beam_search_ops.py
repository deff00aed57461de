"""Restores tf.contrib.seq2seq.tile_batch, gather_tree and the other functions that rearrange beams.

`gather_tree` was a compiled kernel, and is made of ordinary ops here.
"""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import size_along, with_rank
from tf1compat.legacy.contrib.seeds.counting import counted_as
from tf1compat.legacy.seeds.rules import constants

__all__ = [
    "_maybe_tensor_gather_helper",
    "_tensor_gather_helper",
    "_tile_batch",
    "gather_tree",
    "gather_tree_from_array",
    "tile_batch",
]


def tile_batch(t: Any, multiplier: Any, name: str | None = None) -> Any:
    """Repeats each entry of each nested tensor in place: `[a, b]` becomes `[a, a, b, b]`."""
    with tf.name_scope(name, "tile_batch"):
        return tf.nest.map_structure(lambda tensor: _tile_batch(tensor, multiplier), t)


def _tile_batch(t: Any, multiplier: Any) -> tf.Tensor:
    tensor = tf.convert_to_tensor(t, name="t")
    if not tensor.shape.rank:
        raise ValueError(f"tile_batch needs a known rank of at least 1, but the shape is {tensor.shape}.")
    shape = tf.shape(tensor)
    copies = tf.tile(tf.expand_dims(tensor, 1), [1, multiplier] + [1] * (tensor.shape.rank - 1))
    tiled = tf.reshape(copies, tf.concat([[shape[0] * multiplier], shape[1:]], 0))
    tiled.set_shape([copies.shape[:2].num_elements(), *tensor.shape[1:]])
    return tiled


def gather_tree(
    step_ids: Any, parent_ids: Any, max_sequence_lengths: Any, end_token: Any, name: str | None = None
) -> tf.Tensor:
    """The tokens on the path that leads to each last beam, as `[time, batch, beam]`, padded with `end_token`."""
    arguments = step_ids, parent_ids, max_sequence_lengths, end_token
    with tf.name_scope(name, "GatherTree") as scope, counted_as(1 + constants(*arguments), *arguments):
        step_ids = with_rank(step_ids, "step_ids", 3)
        parent_ids = with_rank(parent_ids, "parent_ids", 3, dtype=step_ids.dtype)
        step_ids.shape.assert_is_compatible_with(parent_ids.shape)
        end_token = with_rank(end_token, "end_token", 0, dtype=step_ids.dtype)
        within = _time_mask(with_rank(max_sequence_lengths, "max_sequence_lengths", 1)[:, None], step_ids)
        tokens = tf.gather(step_ids, _ancestors(parent_ids, within), axis=2, batch_dims=2)
        ended = tf.cumsum(tf.cast(tf.equal(tokens, end_token), tf.int32)) > 0
        tokens = tf.where_v2(within & ~ended, tokens, end_token, name=scope)
        tokens.set_shape(step_ids.shape)
        return tokens


def gather_tree_from_array(t: Any, parent_ids: Any, sequence_length: Any) -> tf.Tensor:
    """Puts a history, `[time, batch * beam, ...]` or `[time, batch, beam, ...]`, in the order of the last beams."""
    history, parent_ids = tf.convert_to_tensor(t), tf.convert_to_tensor(parent_ids)
    longest = tf.reduce_max(sequence_length, 1, keepdims=True)
    ancestors = _ancestors(parent_ids, _time_mask(longest, parent_ids))
    beams = tf.where_v2(_time_mask(sequence_length, parent_ids), ancestors, _beam_indices(parent_ids))
    by_beam = tf.reshape(history, tf.concat([tf.shape(parent_ids), [-1]], 0))
    return tf.reshape(tf.gather(by_beam, beams, axis=2, batch_dims=2), tf.shape(history))


def _time_mask(lengths: Any, steps: tf.Tensor) -> tf.Tensor:
    """A time-major mask from `[batch, beam]` lengths."""
    return tf.range(size_along(steps, 0))[:, None, None] < tf.cast(lengths, tf.int32)


def _beam_indices(parent_ids: tf.Tensor) -> tf.Tensor:
    return tf.broadcast_to(tf.range(size_along(parent_ids, 2), dtype=parent_ids.dtype), tf.shape(parent_ids)[1:])


def _ancestors(parent_ids: tf.Tensor, within: tf.Tensor) -> tf.Tensor:
    """The beam that each last beam's path went through at each step. Beams stay in place outside `within`."""
    own = _beam_indices(parent_ids)
    # For each step, the beam that each beam of the next step came from.
    links = tf.concat([tf.where_v2(within, parent_ids, own)[1:], [own]], 0)
    path = tf.scan(lambda beams, link: tf.gather(link, beams, axis=1, batch_dims=1), links, own, reverse=True)
    return path[: size_along(parent_ids, 0)]


def _tensor_gather_helper(
    gather_indices: tf.Tensor,
    gather_from: tf.Tensor,
    batch_size: Any,
    range_size: Any,
    gather_shape: Sequence[Any],
    name: str | None = None,
) -> tf.Tensor:
    """For scripts that write their own search step: picks `[batch, beam]` indices among each entry's rows.

    Reshaped to `gather_shape`, the tensor has `range_size` rows for each entry.
    """
    with tf.name_scope(name, "tensor_gather_helper"):
        rows = gather_indices + tf.range(batch_size)[:, None] * range_size
        picked = tf.gather(tf.reshape(gather_from, gather_shape), rows)
        # With flat rows, the choice was among the tensor's last axes too.
        rest = [] if len(gather_shape) == 1 else range(2, gather_from.shape.rank)
        return tf.reshape(picked, [batch_size, *(size_along(gather_from, axis) for axis in (1, *rest))])


def _maybe_tensor_gather_helper(
    gather_indices: tf.Tensor, gather_from: Any, batch_size: Any, range_size: Any, gather_shape: Sequence[Any]
) -> Any:
    if not has_beams(gather_from):
        return gather_from
    return _tensor_gather_helper(gather_indices, gather_from, batch_size, range_size, gather_shape)


def has_beams(part: Any) -> bool:
    """Whether a part of a state differs between beams. TensorArrays and scalars are shared by all."""
    if isinstance(part, tf.TensorArray):
        return False
    if part.shape.rank is None:
        raise ValueError(f"Beam search needs to know the rank of every part of the state, but not that of {part}.")
    return part.shape.rank > 0
