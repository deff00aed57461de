"""The linear problem of reference.json, and the four ways to drive an optimizer on it."""

import json
from pathlib import Path

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat import optimizers

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
X, Y = (np.array(REFERENCE["problem"][name]) for name in "XY")
START = [np.array(value) for value in REFERENCE["problem"]["init"]]
KERAS_NAMES = {"learning_rate": "lr", "beta1": "beta_1", "beta2": "beta_2"}


def flat(arrays):
    return np.concatenate([np.ravel(each).astype(np.float64) for each in arrays])


def gradients(weights, bias):
    """The problem's gradients, in NumPy."""
    residual = 2 * REFERENCE["problem"]["scale"] * (X @ weights + bias - Y) / Y.size
    return X.T @ residual, residual.sum(0)


def make(kind, form, **hyper):
    """The class of `kind` that `form` needs, from `tf.train` arguments."""
    if form != "get_updates":
        return getattr(optimizers, f"{kind}Optimizer")(**hyper)
    return getattr(optimizers, kind)(**{KERAS_NAMES.get(name, name): value for name, value in hyper.items()})


class Model:
    def __init__(self, dtype=tf.float64, resource=True, constraint=None):
        self.variables = [
            tf.Variable(tf.cast(value, dtype), name=name, use_resource=resource, constraint=constraint)
            for name, value in zip("Wb", START, strict=True)
        ]
        self.rows = tf.placeholder_with_default(np.arange(len(X)), [None])
        working = tf.float64 if dtype == tf.float64 else tf.float32
        x, y = (tf.cast(tf.gather(data, self.rows), working) for data in (X, Y))
        weights, bias = (tf.cast(each, working) for each in self.variables)
        self.loss = REFERENCE["problem"]["scale"] * tf.reduce_mean(tf.square(x @ weights + bias - y))


class Run:
    """Trains the problem in a graph of its own. `make_optimizer` is called inside that graph."""

    def __init__(self, make_optimizer, form="minimize", block=1, threads=0, **model):
        self.graph, self.form, self.block = tf.Graph(), form, block
        with self.graph.as_default():
            self.model = Model(**model)
            self.optimizer = make_optimizer()
            self.global_step = tf.train.create_global_step()
            if form == "minimize":
                self.ops = [self.optimizer.minimize(self.model.loss, self.global_step)]
            elif form == "get_updates":
                self.ops = [self.optimizer.get_updates(self.model.loss, self.model.variables)]
            else:
                self.plan = optimizers.plan_for(self.optimizer, self.model.loss, None, block, self.global_step)
                self.ops = list(self.plan.groups.values()) if form == "groups" else [self.plan.apply]
            self.diagnostics = getattr(self.optimizer, "diagnostics", {})
            self.state = tf.global_variables()
            self.saver = tf.train.Saver(max_to_keep=0)
            self.initializer = tf.global_variables_initializer()
        self.session = tf.Session(graph=self.graph, config=tf.ConfigProto(inter_op_parallelism_threads=threads))
        self.session.run(self.initializer)

    def accumulate(self, micro_batch):
        first = 4 * micro_batch % len(X)
        feed = {self.model.rows: range(first, first + 4)} if self.block > 1 else {}
        self.session.run(self.plan.accumulate, feed)

    def update(self):
        """Returns the diagnostics."""
        _, diagnostics = self.session.run([self.ops[0], self.diagnostics])
        for op in self.ops[1:]:
            self.session.run(op)
        return diagnostics

    def step(self, number):
        if self.form in ("groups", "apply"):
            for micro_batch in range(self.block * (number - 1), self.block * number):
                self.accumulate(micro_batch)
        return self.update()

    def train(self, steps):
        """Returns the weights at the end."""
        for number in range(1, steps + 1):
            self.step(number)
        return self.weights()

    def weights(self):
        return flat(self.session.run(self.model.variables))
