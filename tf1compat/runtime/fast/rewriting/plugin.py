"""Registers our rules with Grappler, TensorFlow's graph optimizer, through its interface for plug-ins."""

import ctypes
import functools
from typing import Any

import tensorflow.compat.v1 as tf
from google.protobuf.internal.decoder import _DecodeVarint

from tf1compat.patching import features
from tf1compat.runtime import cpp_functions
from tf1compat.runtime.fast import process
from tf1compat.runtime.fast.rewriting import rules

_POINTER = ctypes.c_void_p
# A serialized graph starts with its nodes, each as this byte, its length and its fields.
_NODE_TAG = 0x0A
_MAX_NODE_BYTES = 2**16


# The layouts are those of tensorflow/c/experimental/grappler/grappler.h.
class _Buffer(ctypes.Structure):
    _fields_ = (("data", _POINTER), ("length", ctypes.c_size_t), ("free", _POINTER))


_Optimize = ctypes.CFUNCTYPE(None, _POINTER, ctypes.POINTER(_Buffer), _POINTER, ctypes.POINTER(_Buffer), _POINTER)


class _Optimizer(ctypes.Structure):
    _fields_ = (("size", ctypes.c_size_t), ("reserved", _POINTER), ("create", _POINTER), ("optimize", _Optimize))


class _Registration(ctypes.Structure):
    _fields_ = (
        *(("size", ctypes.c_size_t), ("reserved", _POINTER), ("version", ctypes.c_int32 * 3)),
        *(("device_type", ctypes.c_char_p), ("configs", _POINTER), ("optimizer", ctypes.POINTER(_Optimizer))),
    )


_register = cpp_functions.find(
    "_ZN10tensorflow8grappler15InitGraphPluginEPFvP30TP_OptimizerRegistrationParamsP10TSL_StatusE"
)
_allocate = ctypes.PYFUNCTYPE(_POINTER, ctypes.c_size_t)(("PyMem_RawMalloc", ctypes.pythonapi))
_FREE = ctypes.cast(ctypes.pythonapi.PyMem_RawFree, _POINTER)


@functools.cache
def install() -> None:
    """For the rest of the process."""
    if not process.can_rewrite():
        return
    if not _register:
        features.tell_missing("the choice of kernels, without which oneDNN can hide a NaN", "grappler::InitGraphPlugin")
    else:
        # A C++ function returns an object through a hidden first argument.
        _register(ctypes.byref(ctypes.c_size_t()), _describe)


@ctypes.CFUNCTYPE(None, ctypes.POINTER(_Registration), _POINTER)
def _describe(registration: Any, _status: Any) -> None:
    registration.contents.device_type = b"CPU"
    registration.contents.optimizer.contents.optimize = _optimize


@_Optimize
def _optimize(_optimizer: Any, given: Any, _item: Any, result: Any, _status: Any) -> None:
    given, result = given.contents, result.contents
    result.data, result.length = given.data, given.length
    others, weights = _without_weights(_bytes_at(given.data, given.length))
    if rules.may_apply(others):
        graph_def = tf.GraphDef.FromString(others)
        rules.apply(graph_def)
        # Serialized messages that follow each other read as one.
        parts = [memoryview(graph_def.SerializeToString()), *weights]
        length = sum(map(len, parts))
        address, end = _allocate(length), 0
        for part in parts:
            _bytes_at(address + end, len(part))[:] = part
            end += len(part)
        result.data, result.length, result.free = address, length, _FREE


def _bytes_at(address: int | None, length: int) -> memoryview:
    return memoryview((ctypes.c_char * length).from_address(address or 0)).cast("B")


def _without_weights(serialized: memoryview) -> tuple[bytes, list[memoryview]]:
    """Sets aside the large nodes, which are constants. Parsing a frozen model's weights would copy them three times."""
    others: list[memoryview] = []
    weights: list[memoryview] = []
    start = 0
    while start < len(serialized) and serialized[start] == _NODE_TAG:
        length, end = _DecodeVarint(serialized, start + 1)
        (weights if length > _MAX_NODE_BYTES else others).append(serialized[start : end + length])
        start = end + length
    return b"".join([*others, serialized[start:]]), weights
