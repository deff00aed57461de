"""Restores tf.contrib.training.bucket and bucket_by_sequence_length, which batch similar examples with queues."""

import itertools
from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["bucket", "bucket_by_sequence_length"]

# A queue that is closed while a thread waits on it raises one of these.
_QUEUE_CLOSED_ERRORS = (tf.errors.OutOfRangeError, tf.errors.CancelledError)


def bucket(
    tensors: Any,
    which_bucket: Any,
    batch_size: Any,
    num_buckets: int,
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: Any = None,
    shapes: Any = None,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: Any = True,
    shared_name: str | None = None,
    name: str | None = None,
) -> tuple[tf.Tensor, Any]:
    """Sends each example to the queue `which_bucket`. Returns a bucket's number and a batch from it."""
    batch_sizes = _for_each_bucket("batch_size", batch_size, num_buckets)
    capacities = _for_each_bucket("bucket_capacities", bucket_capacities or capacity, num_buckets)
    given = _tensor_list(tensors)
    with tf.name_scope(name, "bucket", given):
        example = [_to_queue_element(tensor) for tensor in given]
        dtypes = [tensor.dtype for tensor in example]
        shapes = [tf.TensorShape(shape) for shape in shapes or [tensor.shape for tensor in example]]
        queue_class = tf.PaddingFIFOQueue if dynamic_pad else tf.FIFOQueue
        if not dynamic_pad and not all(shape.is_fully_defined() for shape in shapes):
            raise ValueError(f"The shapes {shapes} are not fully known: give `shapes`, or set dynamic_pad=True.")
        buckets = [
            queue_class(
                size, dtypes, shapes, shared_name=shared_name and f"{shared_name}_{i}", name=f"bucket_queue_{i}"
            )
            for i, size in enumerate(capacities)
        ]
        _add_bucketing_runner(buckets, example, tf.convert_to_tensor(which_bucket, tf.int32), keep_input, num_threads)

        known_sizes = {None if tf.is_tensor(size) else size for size in batch_sizes}
        rows = known_sizes.pop() if len(known_sizes) == 1 and not allow_smaller_final_batch else None
        batch_shapes = [tf.TensorShape([rows]).concatenate(shape) for shape in shapes]
        # Batches differ in shape, which only this queue allows. It pads nothing, since they leave one at a time.
        batches = tf.PaddingFIFOQueue(
            capacity, [tf.int32, *dtypes], [[], *batch_shapes], shared_name=shared_name, name="top_queue"
        )
        _add_batching_runner(buckets, batches, batch_sizes, allow_smaller_final_batch)
        for queue in buckets:
            tf.summary.scalar(f"bucket/{queue.name}/size", tf.cast(queue.size(), tf.float32))
        tf.summary.scalar(f"bucket/{batches.name}/fraction_of_{capacity}_full", batches.size() / capacity)

        number, *batch = batches.dequeue(name="dequeue_top")
        batch = [_from_queue_element(packed, original) for packed, original in zip(batch, given, strict=True)]
        return number, _arranged_like(tensors, batch)


def bucket_by_sequence_length(
    input_length: Any,
    tensors: Any,
    batch_size: Any,
    bucket_boundaries: Any,
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: Any = None,
    shapes: Any = None,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: Any = True,
    shared_name: str | None = None,
    name: str | None = None,
) -> tuple[tf.Tensor, Any]:
    """Buckets by length; a boundary is the least length of the next bucket. Returns the lengths and a batch."""
    _check_boundaries(bucket_boundaries)
    with tf.name_scope(name, "bucket_by_sequence_length") as scope:
        length = tf.convert_to_tensor(input_length, tf.int32, name="input_length")
        boundaries = tf.convert_to_tensor(bucket_boundaries, tf.int32)
        _, (lengths, *batch) = bucket(
            [length, *_tensor_list(tensors)],
            tf.reduce_sum(tf.cast(boundaries <= length, tf.int32)),
            batch_size,
            int(boundaries.shape[0]) + 1,
            num_threads,
            capacity,
            bucket_capacities,
            shapes and [[], *shapes],
            dynamic_pad,
            allow_smaller_final_batch,
            keep_input,
            shared_name,
            scope,
        )
        return lengths, _arranged_like(tensors, batch)


def _check_boundaries(boundaries: Any) -> None:
    if tf.is_tensor(boundaries):
        return
    if not isinstance(boundaries, list | tuple) or not all(isinstance(each, int) for each in boundaries):
        raise TypeError(f"bucket_boundaries must be a list of ints, not {boundaries!r}.")
    if not boundaries or any(low >= high for low, high in itertools.pairwise(boundaries)):
        raise ValueError(f"bucket_boundaries must rise, and have at least one entry: {boundaries!r}.")


def _for_each_bucket(argument: str, value: Any, count: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        return [value] * count
    if len(value) != count:
        raise ValueError(f"{argument} has {len(value)} entries, but there are {count} buckets.")
    return value


def _tensor_list(tensors: Any) -> list[Any]:
    return [tensors[key] for key in sorted(tensors, key=str)] if isinstance(tensors, dict) else list(tensors)


def _arranged_like(tensors: Any, batch: list[Any]) -> Any:
    if not isinstance(tensors, dict):
        return batch
    # For a dict with one key, TensorFlow 1 wrapped the tensor in a list.
    return dict(zip(sorted(tensors, key=str), batch if len(batch) > 1 else [batch], strict=True))


def _to_queue_element(tensor: Any) -> tf.Tensor:
    """Serializes a sparse tensor, because queues hold only dense ones."""
    return tf.serialize_sparse(tensor) if isinstance(tensor, tf.SparseTensor) else tf.convert_to_tensor(tensor)


def _from_queue_element(batch: tf.Tensor, original: Any) -> Any:
    if not isinstance(original, tf.SparseTensor):
        return batch
    rank = original.shape.rank
    return tf.deserialize_many_sparse(batch, original.dtype, None if rank is None else rank + 1)


def _add_bucketing_runner(
    buckets: list[Any], example: list[tf.Tensor], number: tf.Tensor, keep: Any, threads: int
) -> None:
    def offer(index: int) -> tf.Operation:
        return tf.cond(tf.equal(number, index) & keep, lambda: buckets[index].enqueue(example), tf.no_op)

    runner = tf.train.QueueRunner(
        buckets[0],
        [tf.group(*map(offer, range(len(buckets))))] * threads,
        close_op=tf.group(*(queue.close() for queue in buckets)),
        cancel_op=tf.group(*(queue.close(cancel_pending_enqueues=True) for queue in buckets)),
        queue_closed_exception_types=_QUEUE_CLOSED_ERRORS,
    )
    tf.train.add_queue_runner(runner)


def _add_batching_runner(buckets: list[Any], batches: Any, sizes: Sequence[Any], allow_smaller: bool) -> None:
    moves = []
    for index, (queue, size) in enumerate(zip(buckets, sizes, strict=True)):
        batch = queue.dequeue_up_to(size) if allow_smaller else queue.dequeue_many(size)
        moves.append(batches.enqueue([index, *tf.nest.flatten(batch)]))
    tf.train.add_queue_runner(tf.train.QueueRunner(batches, moves, queue_closed_exception_types=_QUEUE_CLOSED_ERRORS))
