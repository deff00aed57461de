"""What a thread needs in order to execute ops with the results that a thread pool gives.

TensorFlow's threads flush denormal numbers to zero. Those of the serial pool also never split an op's work.
"""

import ctypes
from collections.abc import Callable
from functools import partial
from typing import Any

from tf1compat.runtime import cpp_functions


class _Denormals(ctypes.Structure):
    _fields_ = (("flush_to_zero", ctypes.c_bool), ("denormals_are_zero", ctypes.c_bool))


_get_denormals = cpp_functions.find("_ZN3tsl4port16GetDenormalStateEv")
_set_denormals = cpp_functions.find("_ZN3tsl4port16SetDenormalStateERKNS0_13DenormalStateE")
_get_parallelism = cpp_functions.find("_ZN10tensorflow26GetPerThreadMaxParallelismEv")
_set_parallelism = cpp_functions.find("_ZN10tensorflow26SetPerThreadMaxParallelismEi")

CAN_SET = all((_get_denormals, _set_denormals, _get_parallelism, _set_parallelism))
if CAN_SET:
    _get_denormals.restype = _Denormals
    _flush = partial(_set_denormals, ctypes.byref(_Denormals(True, True)))


def make_serial() -> None:
    """For the rest of this thread's life."""
    _set_parallelism(1)


def call_as_pool_thread(is_serial: bool, compiled_function: Callable[..., Any], *arguments: Any) -> Any:
    restore = partial(_set_denormals, ctypes.byref(_get_denormals()))
    steps = _flush, partial(compiled_function, *arguments), restore
    parallelism = _get_parallelism()
    try:
        if is_serial:
            _set_parallelism(1)
        # Python runs a signal's handler between two bytecodes. `map` takes all three steps within one.
        _, result, _ = map(partial.__call__, steps)
    except BaseException:
        restore()
        raise
    finally:
        _set_parallelism(parallelism)
    return result
