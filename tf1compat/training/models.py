"""The three models. Each function adds one to the default graph."""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.training.data.dataset import Dataset, Examples

_EXAMPLES_FOR_STATISTICS = 2_000


@dataclass(frozen=True)
class Model:
    inputs: tf.Tensor
    targets: tf.Tensor
    objective: tf.Tensor  # what is minimized
    metrics: dict[str, tf.Tensor]  # means over a batch, among them "loss"
    parameters: dict[str, tf.Tensor] = field(default_factory=dict)  # few enough to record at each step
    fc1: "Layer | None" = None

    def feed(self, examples: Examples) -> dict[tf.Tensor, np.ndarray]:
        return {self.inputs: examples.inputs, self.targets: examples.targets}


@dataclass(frozen=True)
class Layer:
    weights: tf.Variable
    output: tf.Tensor


def linear(data: Dataset, seed: int) -> Model:
    """Unless the data is already well scaled, descent runs on whitened columns, so that one rate suits any units."""
    (columns,) = data.shape
    x = tf.placeholder(tf.float64, [None, columns], name="x")
    y = tf.placeholder(tf.float64, [None], name="y")
    random = np.random.RandomState(seed)
    prefix = "" if data.is_well_scaled else "whitened_"
    weight = tf.Variable(random.normal(size=columns), name=f"{prefix}weight")
    bias = tf.Variable(np.float64(random.normal()), name=f"{prefix}bias")
    loss_scale = 1.0
    if not data.is_well_scaled:
        y_mean, y_scale = data.train.targets.mean(dtype=float), data.train.targets.std(dtype=float) or 1.0
        # With this, the default 500 steps of SGD leave a billionth of the first error.
        loss_scale = 2 / y_scale**2
        with tf.name_scope("to_data_units"):
            weight = tf.linalg.matvec(_whitening(data.train.inputs) * y_scale, weight)
            bias = y_mean + y_scale * bias - tf.reduce_sum(weight * data.train.inputs.mean(axis=0, dtype=float))
    with tf.name_scope("prediction"):
        prediction = tf.linalg.matvec(x, weight) + bias
    with tf.name_scope("loss"):
        loss = tf.reduce_mean(tf.square(y - prediction))
        objective = loss * loss_scale
    return Model(x, y, objective, {"loss": loss}, parameters={"weight": weight, "bias": bias})


def _whitening(inputs: np.ndarray) -> np.ndarray:
    """The matrix that makes the centred columns uncorrelated, with variance 1. It drops redundant directions."""
    scales = np.where(inputs.min(axis=0) < inputs.max(axis=0), inputs.std(axis=0, dtype=float), np.inf)
    standard = (inputs - inputs.mean(axis=0, dtype=float)) / scales
    variances, directions = np.linalg.eigh(standard.T @ standard / len(inputs))
    return directions / np.sqrt(np.where(variances > 1e-10, variances, np.inf)) / scales[:, np.newaxis]


def mlp(data: Dataset, seed: int) -> Model:
    network = _Network(data, seed)
    fc1 = network.dense("fc1", network.standardized, 128)
    fc2 = network.dense("fc2", fc1.output, 64)
    return network.classify(fc2.output, fc1)


def cnn(data: Dataset, seed: int) -> Model:
    network = _Network(data, seed)
    maps = network.standardized
    for number in (1, 2):
        maps = network.convolution(f"conv{number}", maps)
        with tf.name_scope(f"pool{number}"):
            maps = tf.nn.max_pool2d(maps, ksize=3, strides=2, padding="SAME")
        with tf.name_scope(f"norm{number}"):
            maps = tf.nn.local_response_normalization(maps, depth_radius=4, alpha=0.001 / 9, beta=0.75)
    fc1 = network.dense("fc1", maps, 384)
    fc2 = network.dense("fc2", fc1.output, 192)
    return network.classify(fc2.output, fc1)


class _Network:
    """What the classifiers share: the input, layers with seeded weights, and the loss."""

    def __init__(self, data: Dataset, seed: int) -> None:
        self._data = data
        self._seeds = ([seed, layer] for layer in itertools.count())
        sample = data.train.spread(_EXAMPLES_FOR_STATISTICS).inputs
        # For each column of a table, or each channel of an image.
        axes = tuple(range(sample.ndim - 1))
        mean, spread = sample.mean(axes, dtype=float), sample.std(axes, dtype=float)
        with tf.name_scope("input"):
            self._inputs = tf.placeholder(tf.float32, [None, *data.shape], name="examples")
            self._labels = tf.placeholder(tf.int64, [None], name="labels")
            self.standardized = (self._inputs - mean) / np.where(spread > 1e-12, spread, 1)

    def convolution(self, name: str, maps: tf.Tensor) -> tf.Tensor:
        with tf.name_scope(name):
            weights, biases = self._variables([5, 5, int(maps.shape[-1]), 64])
            return tf.nn.relu(tf.nn.bias_add(tf.nn.conv2d(maps, weights, strides=1, padding="SAME"), biases))

    def dense(self, name: str, below: tf.Tensor, units: int, is_last: bool = False) -> Layer:
        width = math.prod(below.shape.as_list()[1:])
        with tf.name_scope(name):
            weights, biases = self._variables([width, units])
            rows = tf.reshape(below, [-1, width]) if below.shape.rank > 2 else below
            output = tf.nn.bias_add(tf.matmul(rows, weights), biases, name="logits" if is_last else None)
            return Layer(weights, output if is_last else tf.nn.relu(output))

    def classify(self, below: tf.Tensor, fc1: Layer) -> Model:
        logits = self.dense("fc3", below, len(self._data.class_names), is_last=True).output
        with tf.name_scope("loss"):
            loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=self._labels, logits=logits))
        with tf.name_scope("accuracy"):
            accuracy = tf.reduce_mean(tf.cast(tf.equal(tf.argmax(logits, axis=1), self._labels), tf.float64))
        return Model(self._inputs, self._labels, loss, {"loss": loss, "accuracy": accuracy}, fc1=fc1)

    def _variables(self, shape: list[int]) -> tuple[tf.Variable, tf.Variable]:
        stddev = math.prod(shape[:-1]) ** -0.5
        initial = tf.random.stateless_truncated_normal(shape, tf.constant(next(self._seeds), tf.int64), stddev=stddev)
        return tf.Variable(initial, name="weights"), tf.Variable(tf.zeros(shape[-1:]), name="biases")
