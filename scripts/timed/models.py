"""Models of the kinds that people train. For each name on its input, it trains one and prints the seconds a step."""

import functools
import importlib
import sys
import time

import numpy as np
import tensorflow as tf

SECONDS_A_TURN = 0.25
RANDOM = np.random.RandomState(0)
FEEDS = {}
dense = tf.layers.dense


def normal(*shape):
    return RANDOM.randn(*shape).astype("float32")


def fed(value):
    placeholder = tf.placeholder(tf.as_dtype(value.dtype), [None, *value.shape[1:]])
    FEEDS[placeholder] = value
    return placeholder


def classify(logits, *shape):
    labels = fed(RANDOM.randint(0, int(logits.shape[-1]), shape))
    return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits))


def pinn():
    x, t = fed(normal(2000, 1)), fed(normal(2000, 1))
    u = tf.concat([x, t], 1)
    for _ in range(8):
        u = dense(u, 20, tf.tanh)
    u = dense(u, 1)
    u_t, u_x = tf.gradients(u, [t, x])
    return tf.reduce_mean(tf.square(u_t + u * u_x - 0.01 * tf.gradients(u_x, x)[0]))


def vae():
    x = fed(RANDOM.rand(100, 784).astype("float32"))
    hidden = tf.nn.dropout(dense(x, 400, tf.nn.elu), 0.9)
    mean, log_variance = dense(hidden, 20), dense(hidden, 20)
    logits = dense(dense(mean + tf.exp(log_variance / 2) * tf.random_normal(tf.shape(mean)), 400, tf.nn.elu), 784)
    divergence = tf.reduce_sum(tf.exp(log_variance) + mean**2 - log_variance) / 2
    return (tf.reduce_sum(tf.nn.sigmoid_cross_entropy_with_logits(labels=x, logits=logits)) + divergence) / 100


def lstm():
    x = tf.nn.embedding_lookup(tf.get_variable("embedding", [65, 64]), fed(RANDOM.randint(0, 65, (32, 40))))
    cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.LSTMCell(64) for _ in range(2)])
    return classify(dense(tf.nn.dynamic_rnn(cell, x, dtype=tf.float32)[0], 65), 32, 40)


def unrolled():
    steps = tf.unstack(fed(normal(32, 28, 28)), axis=1)
    return classify(dense(tf.nn.static_rnn(tf.nn.rnn_cell.GRUCell(64), steps, dtype=tf.float32)[0][-1], 10), 32)


def transformer():
    def normalized(x):
        mean, variance = tf.nn.moments(x, [-1], keep_dims=True)
        return (x - mean) * tf.rsqrt(variance + 1e-6) * tf.Variable(tf.ones([64])) + tf.Variable(tf.zeros([64]))

    def gelu(x):
        return 0.5 * x * (1 + tf.tanh(0.7978846 * (x + 0.044715 * tf.pow(x, 3))))

    hidden = fed(normal(16, 32, 64))
    for _ in range(2):
        q, k, v = (tf.transpose(tf.reshape(dense(hidden, 64), [-1, 32, 4, 16]), [0, 2, 1, 3]) for _ in range(3))
        mixed = tf.matmul(tf.nn.softmax(tf.matmul(q, k, transpose_b=True) / 4), v)
        hidden = normalized(hidden + dense(tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [-1, 32, 64]), 64))
        hidden = normalized(hidden + dense(dense(hidden, 256, gelu), 64))
    return classify(dense(hidden, 100), 16, 32)


def cifar_cnn():
    hidden = fed(normal(32, 32, 32, 3))
    for _ in range(2):
        hidden = tf.layers.conv2d(hidden, 64, 5, padding="same", activation=tf.nn.relu)
        hidden = tf.nn.lrn(tf.layers.max_pooling2d(hidden, 3, 2, "same"), 4, 1, 0.001 / 9, 0.75)
    return classify(dense(dense(dense(tf.layers.flatten(hidden), 384, tf.nn.relu), 192, tf.nn.relu), 10), 32)


def resnet():
    def convolved(x, width, stride=1):
        features = tf.layers.conv2d(x, width, 3, stride, "same", use_bias=False)
        return tf.layers.batch_normalization(features, training=True)

    hidden = fed(normal(32, 32, 32, 3))
    for width, stride in (16, 1), (32, 2), (64, 2):
        hidden = tf.nn.relu(convolved(hidden, width, stride))
        hidden = tf.nn.relu(hidden + convolved(tf.nn.relu(convolved(hidden, width)), width))
    return classify(dense(tf.reduce_mean(hidden, [1, 2]), 10), 32)


def session_step(build):
    FEEDS.clear()
    loss = build()
    with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
        train = tf.train.AdamOptimizer(1e-5).minimize(loss)
    session = tf.Session()
    session.run(tf.global_variables_initializer())
    return functools.partial(session.run, [train, loss], FEEDS), 1


def keras_epoch(package):
    keras = importlib.import_module(package)
    layer = keras.layers.Dense
    hidden = [layer(64, activation="relu", input_shape=(32,)), layer(64, activation="relu")]
    model = keras.Sequential([*hidden, layer(10, activation="softmax")])
    model.compile("adam", "sparse_categorical_crossentropy", ["acc"])
    return functools.partial(model.fit, normal(3200, 32), RANDOM.randint(0, 10, 3200), batch_size=32, verbose=0), 100


@functools.lru_cache(1)
def model_named(name):
    with tf.Graph().as_default() as graph:
        return (graph, *(keras_epoch(name) if "keras" in name else session_step(globals()[name])))


for line in iter(sys.stdin.readline, ""):
    graph, train, steps = model_named(line.strip())
    laps, end = [], time.perf_counter() + SECONDS_A_TURN
    with graph.as_default():
        while time.perf_counter() < end or len(laps) < 3:
            start = time.perf_counter()
            train()
            laps.append((time.perf_counter() - start) / steps)
    print(np.median(laps), flush=True)
