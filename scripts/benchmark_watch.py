"""Measures what watching costs: a step's time against the same step unwatched, and memory over a long run.

usage: .venv/bin/python scripts/benchmark_watch.py [STEPS_FOR_MEMORY]
"""

import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import tf1compat
from tf1compat import watch

tf1compat.activate()
import tensorflow as tf  # noqa: E402


def mlp(widths: list[int], scalar_count: int) -> tuple[Callable[[], None], dict[str, Any]]:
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
    return lambda: session.run(train, feed), scalars


def seconds(step: Callable[[], None], count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        step()
    return time.perf_counter() - start


def time_ratio(logdir: str, scalar_count: int) -> float:
    step, scalars = mlp([784, 256, 256, 10], scalar_count)
    ratios = []
    with watch.Recorder(scalars, logdir) as recorder:
        for _ in range(8):
            plain = seconds(step, 500)
            with recorder.recording():
                ratios.append(seconds(step, 500) / plain)
            recorder.flush()  # or its events would be written during the next unwatched turn
    return statistics.median(ratios[1:])


def memory_ratio(logdir: str, steps: int) -> float:
    step, scalars = mlp([1, 1], 4)
    peaks = []
    with watch.Recorder(scalars, logdir) as recorder, recorder.recording():
        for count in (steps // 10, steps - steps // 10):
            seconds(step, count)
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    return peaks[1] / peaks[0]


def main(steps: int = 200_000) -> None:
    with tempfile.TemporaryDirectory() as logdir:
        # First, while the peak is still this run's own.
        print(f"peak memory after {steps} steps / after a tenth of them: {memory_ratio(logdir, steps):.3f}")
        for count in (1, 20):
            print(f"784-256-256-10 step, {count} scalars watched / unwatched: {time_ratio(logdir, count):.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
