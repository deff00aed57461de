"""The values that seeded ops draw: with a graph seed, with an op's own seed, and after a model has been trained."""
import json
import numpy as np
import tensorflow as tf

tf.logging.set_verbosity(tf.logging.ERROR)
Dataset, cells, layers = tf.data.Dataset, tf.nn.rnn_cell, tf.keras.layers


def image():
    return tf.reshape(tf.range(48.0), [4, 4, 3]) / 48


def weights(initializer):
    return tf.get_variable("v", [3, 3], initializer=initializer)


def batch_of(dataset):
    return dataset.batch(7).make_one_shot_iterator().get_next()


def called_twice(layer):
    return tf.stack([layer(tf.ones([6]), training=True) for _ in range(2)], 1)


def dropped_rnn():
    cell = cells.MultiRNNCell([cells.DropoutWrapper(cells.LSTMCell(3), 0.6, 0.7) for _ in range(2)])
    return tf.reduce_sum(tf.nn.dynamic_rnn(cell, tf.ones([2, 6, 3]), dtype=tf.float32)[0], [0, 2])


def draw_under_cond_in_loop():
    def step(i, total):
        return i + 1, tf.cond(tf.equal(i, 2), lambda: total + tf.random_uniform([]), lambda: total)

    return tf.while_loop(lambda i, _: i < 4, step, (0, 0.0))[1]


def trained():
    """Each run is a training step. The noise is seeded after the optimizer was built."""
    training = tf.placeholder_with_default(True, [])
    images = tf.placeholder_with_default(tf.random_normal([8, 6, 6, 2]), [None, 6, 6, 2])
    hidden = tf.layers.batch_normalization(tf.layers.conv2d(images, 3, 3), training=training)
    hidden = tf.layers.dropout(tf.layers.flatten(tf.nn.elu(hidden)), 0.3, training=training)
    hidden = tf.layers.batch_normalization(tf.layers.dense(hidden, 5, use_bias=False), training=training)
    loss = tf.losses.sparse_softmax_cross_entropy([0, 1] * 4, tf.layers.dense(tf.maximum(hidden, 0.1 * hidden), 2))
    tf.summary.scalar("loss", loss)
    step = tf.train.MomentumOptimizer(0.1, 0.9).minimize(loss)
    tf.train.Saver()
    with tf.control_dependencies([step]):
        return tf.stack([loss, tf.random_normal([])])


def rebuilt_gradients():
    """Gradients through the functions that a seeded graph builds from other ops."""
    x, row = tf.Variable(tf.random_normal([3, 4])), tf.Variable(tf.random_uniform([4], 1, 2))
    results = []
    for value in (x, tf.placeholder_with_default(x, [None, 4])):
        mean, variance = tf.nn.moments(value, [1], keep_dims=True)
        parts = [
            (value - mean) / (variance + row) ** 2,
            tf.minimum(value, row) * tf.reduce_max(value, 1, keepdims=True),
            tf.tensordot(tf.nn.selu(value[:, ::-1]), row, 1) + tf.norm(value, axis=1),
            tf.einsum("ij,ik->jk", value, tf.where_v2(value > 0, value, row)),
            tf.squared_difference(tf.reduce_sum(value, 0), tf.linspace(0.0, 1.0, 4)),
        ]
        results += [tf.norm(tf.gradients(tf.sin(part), x)[0]) for part in parts]
        results.append(tf.norm(tf.gradients(parts, row)[0]))
    return tf.stack(results)


WITH_GRAPH_SEED = {
    "uniform": lambda: tf.random_uniform([3]),
    "integers": lambda: tf.random_uniform([3], 0, 100, tf.int32),
    "truncated": lambda: tf.truncated_normal([3]),
    "gamma": lambda: tf.random_gamma([2], [0.5, 2.0]),
    "shuffle": lambda: tf.random_shuffle(tf.range(9)),
    "multinomial": lambda: tf.multinomial([[0.0, 1, 2, 0.5]], 6),
    "candidates": lambda: tf.nn.log_uniform_candidate_sampler([[1]], 1, 5, True, 99)[0],
    "augmented": lambda: tf.image.random_brightness(tf.random_crop(image(), [2, 2, 3]), 0.2),
    "orthogonal": lambda: weights(tf.orthogonal_initializer()),
    "slim": lambda: tf.contrib.slim.fully_connected(tf.contrib.slim.dropout(tf.ones([1, 4])), 3, None),
    "keras": lambda: layers.LSTM(3)(layers.Embedding(4, 3)(tf.ones([1, 2]))),
    "keras noise": lambda: called_twice(layers.GaussianNoise(0.5)),
    "data": lambda: batch_of(Dataset.range(7).shuffle(4).batch(1).repeat()),
    "data map": lambda: batch_of(Dataset.range(14).map(lambda _: tf.image.random_flip_left_right(image())[0, 0, 0])),
    "rnn": dropped_rnn,
    "cond in loop": draw_under_cond_in_loop,
    "trained": trained,
    "gradients": rebuilt_gradients,
}
WITH_OWN_SEED = {
    "uniform": lambda: tf.random_uniform([3], seed=0),
    "dropout": lambda: tf.nn.dropout(tf.ones([6]), 0.5, seed=2),
    "glorot": lambda: weights(tf.glorot_normal_initializer(3)),
    "keras initializer": lambda: weights(tf.keras.initializers.he_uniform(3)),
    "keras dropout": lambda: called_twice(layers.Dropout(0.5, seed=2)),
    "data": lambda: batch_of(Dataset.range(14).shuffle(7, seed=3)),
}


def draws(build, graph_seed):
    with tf.Graph().as_default():
        tf.set_random_seed(graph_seed)
        np.random.seed(1)
        tensor = build()
        # With more threads, 1.15.5 itself varies the order of draws in a loop.
        with tf.Session(config=tf.ConfigProto(inter_op_parallelism_threads=1)) as sess:
            sess.run(tf.global_variables_initializer())
            return [np.ravel(sess.run(tensor))[:12].tolist() for _ in range(2)]


result = {"own seed only: " + name: draws(build, None) for name, build in WITH_OWN_SEED.items()}
result.update({"both seeds: " + name: draws(build, 0) for name, build in WITH_OWN_SEED.items()})
result.update({name: draws(build, 5) for name, build in WITH_GRAPH_SEED.items()})
print("RESULT", json.dumps(result))
