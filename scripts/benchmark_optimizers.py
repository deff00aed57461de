"""Times each optimizer's update alone, as a multiple of `tf.train.AdamOptimizer`'s in the same run.

usage: .venv/bin/python scripts/benchmark_optimizers.py [TENSORS ...]   (cnn, cnn-ref, small, large; default: all)

With keras-rectified-adam on the path, its optimizer is timed too.
"""

import importlib
import importlib.util
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import tf1compat

tf1compat.activate()
import tensorflow as tf  # noqa: E402

from tf1compat import optimizers  # noqa: E402

CNN = [(5, 5, 3, 64), (64,), (5, 5, 64, 64), (64,), (4096, 384), (384,), (384, 192), (192,), (192, 10), (10,)]
TENSORS: dict[str, list[Any]] = {"cnn": CNN, "cnn-ref": CNN, "small": [(16, 16)] * 100, "large": [(2048, 2048)] * 4}
ROUNDS = 21
STEPS_A_ROUND = 20  # a multiple of Ranger's k


@dataclass
class Contender:
    step: Callable[[], Any]
    first_seconds: float
    state_per_weight_byte: float
    seconds: list[float] = field(default_factory=list)


def makers() -> dict[str, Callable[[], Any]]:
    found = {
        "tf.train Adam": tf.train.AdamOptimizer,
        "RAdam": optimizers.RAdamOptimizer,
        "Ranger": optimizers.RangerOptimizer,
        "SWATS, lg_err fetched": optimizers.SWATSOptimizer,
        "tf.keras Adam": tf.keras.optimizers.Adam,
        "get_updates Adam": importlib.import_module("tensorflow.python.keras.optimizers").Adam,
    }
    if importlib.util.find_spec("keras_radam"):
        found["keras-rectified-adam"] = importlib.import_module("keras_radam").RAdam
    return found


def prepare(make: Callable[[], Any], shapes: list[Any], resource: bool) -> Contender:
    with tf.Graph().as_default():
        weights = [tf.Variable(tf.random.normal(shape), use_resource=resource) for shape in shapes]
        # Variables, so that no arithmetic on them is folded away.
        gradients = [tf.Variable(tf.random.normal(shape), use_resource=True).read_value() for shape in shapes]
        model_size = len(tf.global_variables())
        optimizer = make()
        if hasattr(optimizer, "apply_gradients"):
            fetches = [tf.group(optimizer.apply_gradients(zip(gradients, weights, strict=True)))]
        else:
            optimizer.get_gradients = lambda loss, params: gradients
            fetches = [tf.group(optimizer.get_updates(None, weights))]
        if isinstance(optimizer, optimizers.SWATSOptimizer):
            fetches.append(optimizer.diagnostics["lg_err"])
        state = tf.global_variables()[model_size:]
        session = tf.Session()
        session.run(tf.global_variables_initializer())
    return Contender(
        step=lambda: session.run(fetches),
        first_seconds=timed(lambda: session.run(fetches), 1),
        state_per_weight_byte=size_in_bytes(state) / size_in_bytes(weights),
    )


def size_in_bytes(variables: list[Any]) -> int:
    return sum(variable.shape.num_elements() * variable.dtype.size for variable in variables)


def timed(step: Callable[[], Any], count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        step()
    return (time.perf_counter() - start) / count


def report(name: str) -> None:
    resource = name != "cnn-ref"
    # The optimizers of tf.keras, and the peer that builds on them, take only resource variables.
    usable = {label: make for label, make in makers().items() if resource or "keras" not in label}
    contenders = {label: prepare(make, TENSORS[name], resource) for label, make in usable.items()}
    for _ in range(ROUNDS):
        for contender in contenders.values():
            contender.step()  # brings its tensors back into the cache
            contender.seconds.append(timed(contender.step, STEPS_A_ROUND))
    adam = contenders["tf.train Adam"].seconds
    print(f"\n{name + ':':24}{'x Adam':>8}{'µs':>8}{'first step, s':>15}{'state / weights':>17}")
    for label, each in contenders.items():
        ratio, microseconds = np.median(np.divide(each.seconds, adam)), statistics.median(each.seconds) * 1e6
        print(f"{label:24}{ratio:8.2f}{microseconds:8.0f}{each.first_seconds:15.2f}{each.state_per_weight_byte:17.2f}")


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= TENSORS.keys():
        sys.exit(__doc__)
    for tensors in sys.argv[1:] or TENSORS:
        report(tensors)
