"""A dataset in the order of 1.15's fused shuffle and repeat, which drew for all epochs from one stream.

Today's kernels start a new stream at each epoch, and cannot start in the middle of one. So the buffer is kept here, as
the state of a `scan`. That takes many elements a step, since each step copies the buffer.
"""

import functools
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops import dataset_ops

_without_autograph = tf.autograph.experimental.do_not_convert
_PHILOX = 1


def shuffled_epochs(source: Any, buffer_size: tf.Tensor, count: tf.Tensor, seeds: tuple[tf.Tensor, tf.Tensor]) -> Any:
    """`count` epochs of `source`, whose elements come as flat tuples of tensors."""
    types, shapes = source._flat_types, source._flat_shapes
    flat = dataset_ops._VariantDataset(source._variant_tensor, tuple(map(tf.TensorSpec, shapes, types)))
    # In a box, an element of any shape is a scalar, and moves without being copied.
    boxes = flat.map(_without_autograph(lambda *parts: tf.raw_ops.OptionalFromValue(components=parts)))
    nothing = tf.raw_ops.OptionalNone()[None][:0]
    # An empty chunk marks the end of each epoch.
    chunks = boxes.batch(tf.clip_by_value(buffer_size // 8, 256, 65536))
    ends = dataset_ops._VariantDataset(type(flat).from_tensors(nothing)._variant_tensor, chunks.element_spec)
    step = _without_autograph(functools.partial(_step, buffer_size, seeds))
    steps = chunks.concatenate(ends).repeat(count).scan((nothing, tf.constant(0, tf.int64)), step)
    drawn = steps.take_while(_without_autograph(lambda _, has_elements: has_elements))
    unbox = functools.partial(tf.raw_ops.OptionalGetValue, output_types=types, output_shapes=shapes)
    in_order = drawn.map(_without_autograph(lambda chunk, _: chunk)).unbatch()
    return in_order.map(_without_autograph(lambda box: tuple(unbox(optional=box))))


def _step(buffer_size: tf.Tensor, seeds: Any, state: Any, chunk: tf.Tensor) -> Any:
    """Adds a chunk to the buffer, and draws while that is full, or at the end of an epoch until it is empty."""
    buffer, earlier_draws = state
    held = tf.size(buffer)
    # `concat` does not take boxes.
    pool = tf.dynamic_stitch([tf.range(held), held + tf.range(tf.size(chunk))], [buffer, chunk])
    size = tf.size(pool, out_type=tf.int64)
    draws = tf.where(tf.size(chunk) > 0, tf.maximum(size - buffer_size + 1, 0), size)
    turns = tf.range(draws)
    picks = turns + _stream(seeds, earlier_draws, draws) % tf.minimum(size - turns, buffer_size)
    drawn, left = _swapped(picks, size)
    return (tf.gather(pool, left), earlier_draws + draws), (tf.gather(pool, drawn), earlier_draws + size > 0)


def _stream(seeds: Any, start: tf.Tensor, length: tf.Tensor) -> tf.Tensor:
    """A stretch of the 32-bit numbers that a pair of seeds gives. Philox makes four for each value of its counter."""
    key, counter = (tf.bitcast(tf.stack(words), tf.uint64) for words in ([seeds[0]], [start // 4, seeds[1]]))
    numbers = tf.raw_ops.StatelessRandomUniformFullIntV2(
        shape=[start % 4 + length], key=key, counter=counter, alg=_PHILOX, dtype=tf.uint32
    )
    return tf.cast(numbers, tf.int64)[start % 4 :]


def _swapped(picks: tf.Tensor, size: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Turn `t` draws the element at place `picks[t]`, and fills the gap with that at place `t`.

    Works out all turns at once: the first places of the drawn elements, and of those that are left.
    """
    draws = tf.size(picks, out_type=tf.int64)
    turns = tf.range(draws)
    # A place ends up with whatever the last turn that picked it moved there. Follow those moves back to their start.
    last_turns = tf.unsorted_segment_max(turns, tf.where_v2(picks > turns, picks, -1), size)
    (origins,) = tf.while_loop(
        lambda places: tf.reduce_any(tf.gather(places, places) < places),
        lambda places: tf.gather(places, places),
        [tf.where(last_turns >= 0, last_turns, tf.range(size))],
        return_same_structure=True,
    )
    # A turn draws what the previous turn with the same pick left there.
    order = tf.argsort(picks * size + turns)
    places, previous = tf.gather(picks, order), tf.roll(order, 1, 0)
    is_refilled = tf.equal(tf.gather(picks, previous), places) & (previous < order)
    drawn = tf.where(is_refilled, tf.gather(origins, previous), places)
    return tf.gather(drawn, tf.invert_permutation(order)), origins[draws:]
