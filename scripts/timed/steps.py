"""For each model's name on standard input, trains that model for a moment and prints the seconds a step."""

import functools
import sys
import time

import numpy as np
import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()

SECONDS_A_TURN = 0.2
RANDOM = np.random.RandomState(0)


def weights(*shape):
    return tf.Variable(RANDOM.normal(scale=np.prod(shape[:-1]) ** -0.5, size=shape), dtype=tf.float32)


def dense_layers(hidden, widths):
    for width in widths:
        logits = tf.matmul(hidden, weights(int(hidden.shape[1]), width)) + tf.Variable(tf.zeros([width]))
        hidden = tf.nn.relu(logits)
    return logits


def regression():
    x, y = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
    loss = tf.square(tf.Variable(0.0) * x + tf.Variable(0.0) - y)
    return [tf.train.GradientDescentOptimizer(0.01).minimize(loss), loss], {x: 1.0, y: 2.0}


def classifier(batch_shape, widths, optimizer):
    inputs, labels = tf.placeholder(tf.float32, [None, *batch_shape[1:]]), tf.placeholder(tf.int64, [None])
    logits = dense_layers(inputs, widths)
    loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits))
    feeds = {inputs: RANDOM.rand(*batch_shape).astype("float32"), labels: RANDOM.randint(2, size=batch_shape[0])}
    return [optimizer(0.001).minimize(loss), loss], feeds


MODELS = {
    "scalar": regression,
    "small_mlp": lambda: classifier([32, 4], [32, 32, 2], tf.train.AdamOptimizer),
    "softmax": lambda: classifier([100, 784], [10], tf.train.GradientDescentOptimizer),
    "mlp": lambda: classifier([100, 784], [256, 256, 10], tf.train.AdamOptimizer),
}


@functools.lru_cache(len(MODELS))
def step_of(name):
    with tf.Graph().as_default():
        fetches, feeds = MODELS[name]()
        session = tf.Session()
        session.run(tf.global_variables_initializer())
    return lambda: session.run(fetches, feeds)


for line in sys.stdin:
    step, count = step_of(line.strip()), 0
    start = time.perf_counter()
    while time.perf_counter() - start < SECONDS_A_TURN:
        step()
        count += 1
    print((time.perf_counter() - start) / count, flush=True)
