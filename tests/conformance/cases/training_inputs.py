"""Bucketing, sampling and device placement of tf.contrib.training."""
import json

import numpy as np
import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib import training

LENGTHS = [1, 5, 2, 3, 7, 4, 6, 1, 3]


def sequences():
    length = tf.data.make_one_shot_iterator(tf.data.Dataset.from_tensor_slices(LENGTHS)).get_next()
    return length, tf.range(1, length + 1)


def drain(build, limit=20):
    """The static shapes of what `build` returns, and its values until the input ends."""
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(1)
        outputs = build()
        sess.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
        coordinator, batches = tf.train.Coordinator(), []
        threads = tf.train.start_queue_runners(sess, coordinator) if tf.get_collection(tf.GraphKeys.QUEUE_RUNNERS) else []
        try:
            while len(batches) < limit:
                batches.append(tf.nest.map_structure(lambda value: value.tolist(), sess.run(outputs)))
        except tf.errors.OutOfRangeError:
            pass
        coordinator.request_stop()
        coordinator.join(threads)
        shapes = [each.shape.as_list() for each in tf.nest.flatten(outputs)]
        return shapes, batches, [each.op.name for each in tf.global_variables() + tf.local_variables()]


def by_length(batch_size=2, **options):
    length, words = sequences()
    return training.bucket_by_sequence_length(length, {"words": words}, batch_size, [3, 5], dynamic_pad=True, **options)


def sparse_and_named():
    length, words = sequences()
    marks = tf.SparseTensor([[0]], [length], [2])
    lengths, batch = training.bucket_by_sequence_length(length, {"words": words, "marks": marks}, 2, [4], dynamic_pad=True)
    return lengths, batch["words"], tf.sparse_tensor_to_dense(batch["marks"]) * tf.ones([2, 2], tf.int32)


def by_parity():
    length, _ = sequences()
    return training.bucket([length, [length, 0]], length % 2, 2, 2, keep_input=length < 7)


def refused(raises, **options):
    options = dict({"batch_size": 2, "dynamic_pad": True}, **options)
    return outcome(lambda: training.bucket_by_sequence_length(3, [tf.placeholder(tf.int32, [None])], **options), raises)


def share_of_ones(build):
    shapes, batches, variables = drain(build, 10)
    return [shapes, round(float(np.mean([batch[-1] for batch in batches])) * 4), variables]


def labels():
    return tf.cast(tf.random_uniform([8]) < 0.25, tf.int32)


def stratified(**options):
    drawn = labels()
    return training.stratified_sample([drawn * 2], drawn, [0.25, 0.75], 50, enqueue_many=True, **options)


def weighted():
    rows, rates = training.weighted_resample([tf.constant([0, 1, 2])], tf.constant([0.0, 1.0, 2.0]), 500.0)
    return tf.round(tf.cast(tf.bincount(rows[0]), tf.float32) / 500), tf.unique(tf.round(rates))[0]


result = {}
for label, build in {
    "by length": by_length,
    "with the rest": lambda: by_length(allow_smaller_final_batch=True),
    "a size for each": lambda: by_length([3, 1, 2], bucket_capacities=[4, 4, 4]),
    "by parity": by_parity,
    "sparse and named": sparse_and_named,
}.items():
    shapes, batches, _ = drain(build)
    result[label] = [shapes, sorted(batches, key=json.dumps)]
result["refused"] = [
    refused(ValueError, bucket_boundaries=[]), refused(ValueError, bucket_boundaries=[3, 3]),
    refused(TypeError, bucket_boundaries=4), refused(TypeError, bucket_boundaries=[1.5]),
    refused(ValueError, bucket_boundaries=[3], batch_size=[1, 2, 3]), refused(ValueError, bucket_boundaries=[3], dynamic_pad=False),
]
result["stratified"] = share_of_ones(lambda: stratified(init_probs=[0.75, 0.25]))
result["stratified, estimating"] = share_of_ones(stratified)
result["rejection"] = share_of_ones(lambda: training.rejection_sample([tf.range(8), labels()], lambda row: tf.cast(row[1], tf.float32), 5, enqueue_many=True))
result["at rate"] = drain(lambda: tf.round(tf.bincount(training.resample_at_rate([tf.range(3)], tf.constant([1e3, 0, 3e3]))[0]) / 1000), 1)
result["weighted"] = drain(weighted, 2)

for label, strategy in ("greedy", training.GreedyLoadBalancingStrategy(3, training.byte_size_load_fn)), ("random", training.RandomStrategy(3, 5)):
    with tf.Graph().as_default(), tf.device(tf.train.replica_device_setter(3, ps_strategy=strategy)):
        result[label] = [tf.Variable(tf.zeros([size])).device for size in (9, 2, 3, 4, 5, 1, 1)]
print("RESULT", json.dumps(result))
