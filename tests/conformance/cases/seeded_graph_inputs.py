"""Inputs whose shapes or functions a seeded graph looks into still work."""

import json

import keras
import tensorflow as tf

tf.set_random_seed(1)
entries = ([[0, 1], [1, 0]], [2.0, 3.0], [2, 2])
out = {}
with tf.Session() as session:
    for name, shape in [("list", [2, 2]), ("constant", tf.constant([2, 2], tf.int64)), ("batch", [None, 2])]:
        fed = tf.sparse_placeholder(tf.float32, shape)
        again = tf.SparseTensor(fed.indices, fed.values * 2, fed.dense_shape)
        out[name] = session.run(tf.sparse_tensor_dense_matmul(again, tf.ones([2, 1])), {fed: entries}).tolist()
    numbers = tf.data.Dataset.range(3).apply(tf.contrib.data.parallel_interleave(tf.data.Dataset.range, 2))
    batching = tf.data.experimental.map_and_batch_with_legacy_function(lambda i: i + 1, 7)
    batches = numbers.shuffle(4).repeat().apply(batching)
    iterator = batches.make_initializable_iterator()
    session.run(iterator.initializer)
    out["batch of numbers"] = session.run(iterator.get_next()).tolist()
out["keras"] = keras.backend.int_shape(keras.layers.Dense(2)(keras.Input((3,), sparse=True)))
print("RESULT", json.dumps(out))
