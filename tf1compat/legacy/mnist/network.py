"""`tutorials.mnist.mnist`: the two-layer perceptron that the tutorials build on."""

from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["IMAGE_PIXELS", "IMAGE_SIZE", "NUM_CLASSES", "evaluation", "inference", "loss", "training"]

NUM_CLASSES = 10
IMAGE_SIZE = 28
IMAGE_PIXELS = IMAGE_SIZE**2


def inference(images: tf.Tensor, hidden1_units: int, hidden2_units: int) -> tf.Tensor:
    """The logits of flat images."""
    hidden = _dense("hidden1", images, IMAGE_PIXELS, hidden1_units, tf.nn.relu)
    hidden = _dense("hidden2", hidden, hidden1_units, hidden2_units, tf.nn.relu)
    return _dense("softmax_linear", hidden, hidden2_units, NUM_CLASSES)


def loss(logits: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    """The mean cross entropy, given class numbers."""
    return tf.losses.sparse_softmax_cross_entropy(tf.cast(labels, tf.int64), logits)


def training(loss: tf.Tensor, learning_rate: Any) -> tf.Operation:
    """A step of gradient descent that counts in a new variable `global_step`. Adds a summary of the loss."""
    tf.summary.scalar("loss", loss)
    step = tf.Variable(0, trainable=False, name="global_step")
    return tf.train.GradientDescentOptimizer(learning_rate).minimize(loss, step)


def evaluation(logits: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    """How many examples of the batch are classified correctly."""
    return tf.reduce_sum(tf.cast(tf.nn.in_top_k(logits, labels, 1), tf.int32))


def _dense(name: str, inputs: tf.Tensor, fan_in: int, units: int, activation: Any = None) -> tf.Tensor:
    with tf.name_scope(name):
        weights = tf.Variable(tf.truncated_normal([fan_in, units], stddev=fan_in**-0.5), name="weights")
        biases = tf.Variable(tf.zeros([units]), name="biases")
        outputs = tf.matmul(inputs, weights) + biases
        return activation(outputs) if activation else outputs
