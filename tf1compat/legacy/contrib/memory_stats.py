"""Restores tf.contrib.memory_stats. With no GPU, it reports the memory of the process and of the machine."""

import sys
from collections.abc import Callable

import numpy as np
import psutil
import tensorflow.compat.v1 as tf
from tensorflow.python.client import device_lib

from tf1compat.legacy.devices import placement

__all__ = ["BytesInUse", "BytesLimit", "MaxBytesInUse"]


def BytesInUse() -> tf.Tensor:
    return _statistic("BytesInUse", lambda gpu: _of_gpu(gpu, "current"), lambda: psutil.Process().memory_info().rss)


def MaxBytesInUse() -> tf.Tensor:
    return _statistic("MaxBytesInUse", lambda gpu: _of_gpu(gpu, "peak"), _peak_of_process)


def BytesLimit() -> tf.Tensor:
    return _statistic("BytesLimit", _limit_of_gpu, lambda: psutil.virtual_memory().total)


def _statistic(name: str, of_gpu: Callable[[int], int], of_cpu: Callable[[], int]) -> tf.Tensor:
    index = tf.DeviceSpec.from_string(tf.no_op().device).device_index or 0
    if not (has_gpu := placement.has_gpu()):
        placement.tell()
    with tf.device("/cpu:0"):
        result = tf.py_func(lambda: np.int64(of_gpu(index) if has_gpu else of_cpu()), [], tf.int64, name=name)
    result.set_shape([])
    return result


def _of_gpu(index: int, key: str) -> int:
    return tf.config.experimental.get_memory_info(f"GPU:{index}")[key]


def _limit_of_gpu(index: int) -> int:
    return [each.memory_limit for each in device_lib.list_local_devices() if each.device_type == "GPU"][index]


def _peak_of_process() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    # Linux counts in kilobytes, and brings its figure up to date only now and then.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return max(peak, psutil.Process().memory_info().rss)
