"""Registers our rules with Grappler, TensorFlow's graph optimizer, through its interface for plug-ins."""

import ctypes
import functools
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import tensorflow.compat.v1 as tf

from tf1compat.runtime.fast import native, process
from tf1compat.runtime.fast.rewriting import rules

_Result = TypeVar("_Result")
_POINTER = ctypes.c_void_p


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


_register = native.function(
    "_ZN10tensorflow8grappler15InitGraphPluginEPFvP30TP_OptimizerRegistrationParamsP10TSL_StatusE"
)
_allocate = ctypes.PYFUNCTYPE(_POINTER, ctypes.c_size_t)(("PyMem_RawMalloc", ctypes.pythonapi))
_FREE = ctypes.cast(ctypes.pythonapi.PyMem_RawFree, _POINTER)


@functools.cache
def install() -> None:
    """For the rest of the process."""
    if _register and process.can_rewrite():
        # A C++ function returns an object through a hidden first argument.
        _register(ctypes.byref(ctypes.c_size_t()), _describe)


def optimizing(call: Callable[..., _Result], *arguments: Any) -> _Result:
    """Makes a call that may optimize a graph.

    Python runs signal handlers on the main thread. Inside our callback, Ctrl-C would be lost, and a handler that saves
    a checkpoint would wait for the optimizer for ever.
    """
    if threading.current_thread() is not threading.main_thread() or sys.is_finalizing():
        return call(*arguments)
    results: list[_Result] = []
    errors: list[BaseException] = []
    has_ended = threading.Event()

    # A `Future` would put its own frames into the traceback of the script's error.
    def keep_outcome() -> None:
        try:
            results.append(call(*arguments))
        except BaseException as error:
            errors.append(error)
        has_ended.set()

    try:
        threading.Thread(target=keep_outcome, name="tf1compat-optimizing", daemon=True).start()
    except RuntimeError:  # no thread starts once Python is exiting
        return call(*arguments)
    try:
        has_ended.wait()
    finally:
        has_ended.wait()  # as ever, a handler's exception reaches the script only after the run
    if errors:
        raise errors.pop()
    return results.pop()


@ctypes.CFUNCTYPE(None, ctypes.POINTER(_Registration), _POINTER)
def _describe(registration: Any, _status: Any) -> None:
    registration.contents.device_type = b"CPU"
    registration.contents.optimizer.contents.optimize = _optimize


@_Optimize
def _optimize(_optimizer: Any, given: Any, _item: Any, result: Any, _status: Any) -> None:
    given, result = given.contents, result.contents
    result.data, result.length = given.data, given.length
    serialized = memoryview((ctypes.c_char * given.length).from_address(given.data or 0)).cast("B")
    if rules.may_apply(serialized):
        graph_def = tf.GraphDef.FromString(serialized)
        rules.apply(graph_def)
        rewritten = graph_def.SerializeToString()
        copy = ctypes.memmove(_allocate(len(rewritten)), rewritten, len(rewritten))
        result.data, result.length, result.free = copy, len(rewritten), _FREE
