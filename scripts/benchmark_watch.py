"""Measures what watching costs: a step's time against the same step unwatched, and memory over a long run.

usage: .venv/bin/python scripts/benchmark_watch.py [STEPS_FOR_MEMORY]
"""

import functools
import itertools
import operator
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from contenders import print_table

import tf1compat
from tf1compat import watch

tf1compat.activate()
import tensorflow as tf  # noqa: E402

# Short turns, since the machine's speed drifts by more than what is measured.
TURNS = 300
STEPS_A_TURN = 20


def mlp(widths: list[int], scalar_count: int) -> tuple[Callable[..., None], dict[str, Any]]:
    """A training step on a batch of 100, and scalars that the step does not compute by itself."""
    with tf.Graph().as_default():
        hidden = inputs = tf.placeholder(tf.float32, [100, widths[0]])
        for width in widths[1:]:
            hidden = tf.layers.dense(hidden, width, tf.nn.tanh)
        loss = tf.reduce_mean(tf.square(hidden - 0.5))
        train = tf.train.AdamOptimizer().minimize(loss)
        scalars = {f"scalar_{index}": loss + index for index in range(scalar_count)}
        session = tf.Session()
        session.run(tf.global_variables_initializer())
    feed = {inputs: np.random.default_rng(0).normal(size=(100, widths[0])).astype("float32")}
    return lambda *fetches: session.run([train, *fetches], feed), scalars


def seconds(step: Callable[[], None], count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        step()
    return time.perf_counter() - start


def time_ratios(logdir: str, scalar_count: int) -> tuple[float, float]:
    """Against the plain step: the step that fetches the scalars and drops them, and the watched step."""
    step, scalars = mlp([784, 256, 256, 10], scalar_count)
    fetching_step = functools.partial(step, *scalars.values())
    fetched, watched = [], []
    with watch.Recorder(scalars, logdir) as recorder:
        for _ in range(TURNS):
            plain = seconds(step, STEPS_A_TURN)
            fetched.append(seconds(fetching_step, STEPS_A_TURN) / plain)
            with recorder.recording():
                watched.append(seconds(step, STEPS_A_TURN) / plain)
    return statistics.median(fetched), statistics.median(watched)


def recorded_ratio(step: Callable[[], None], recorder: watch.Recorder, turns: int, steps_a_turn: int) -> float:
    ratios = []
    with recorder:
        for _ in range(turns):
            plain = seconds(step, steps_a_turn)
            with recorder.recording():
                ratios.append(seconds(step, steps_a_turn) / plain)
    return statistics.median(ratios)


def debugging_ratio(logdir: str, **options: Any) -> float:
    step, _ = mlp([784, 256, 256, 10], 0)
    return recorded_ratio(step, watch.Recorder(logdir=logdir, **options), TURNS // 3, STEPS_A_TURN)


def loop_ratio(logdir: str) -> float:
    """An LSTM of 128 units over 35 steps at batch 20, with one tensor inside its loop watched."""
    with tf.Graph().as_default() as graph:
        outputs, _ = tf.nn.dynamic_rnn(tf.nn.rnn_cell.LSTMCell(128), tf.random_normal([20, 35, 128]), dtype=tf.float32)
        train = tf.train.AdamOptimizer().minimize(tf.reduce_mean(tf.square(outputs)))
        session = tf.Session()
        session.run(tf.global_variables_initializer())
    gate = next(op for op in graph.get_operations() if op.type == "Sigmoid").outputs[0]
    return recorded_ratio(functools.partial(session.run, train), watch.Recorder({"gate": gate}, logdir), TURNS // 10, 5)


def first_step_seconds(logdir: str, length: int) -> float:
    """With a chain of diagnostics watched, each of which needs all those before it."""
    step, scalars = mlp([1, 1], 1)
    with scalars["scalar_0"].graph.as_default():
        chain = list(itertools.accumulate(range(length - 1), operator.add, initial=scalars["scalar_0"]))
    with watch.Recorder({"chain": chain}, logdir) as recorder, recorder.recording():
        return seconds(step, 1)


def memory_ratio(logdir: str, steps: int) -> float:
    step, scalars = mlp([1, 1], 4)
    peaks = []
    with watch.Recorder(scalars, logdir) as recorder, recorder.recording():
        for count in (steps // 10, steps - steps // 10):
            seconds(step, count)
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    return peaks[1] / peaks[0]


def main(steps: int = 100_000) -> None:
    with tempfile.TemporaryDirectory() as logdir:
        memory = memory_ratio(logdir, steps)  # first, while the peak is still this run's own
        _, one_watched = time_ratios(logdir, 1)
        twenty_fetched, twenty_watched = time_ratios(logdir, 20)
        checked, with_gradients = debugging_ratio(logdir, find_nan=True), debugging_ratio(logdir, gradients=True)
        in_loop = loop_ratio(logdir)
        growth = first_step_seconds(logdir, 2_000) / first_step_seconds(logdir, 500)
    ratios = {
        "A step with 1 scalar watched, to the plain step": one_watched,
        "With 20 scalars watched": twenty_watched,
        "With the same 20 fetched by the script, and not recorded": twenty_fetched,
        "A healthy step under `--find_nan`": checked,
        "A step under `--gradients`": with_gradients,
        "An LSTM's step with a gate inside its loop watched": in_loop,
        "The first step with a chain of 2,000 diagnostics, to that with 500": growth,
        f"Peak memory after {steps:,} steps of 4 scalars, to that after {steps // 10:,}": memory,
    }
    print_table(["Measure", "Ratio"], ([measure, f"{ratio:.2f}"] for measure, ratio in ratios.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
