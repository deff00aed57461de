"""TensorFlow's threads flush denormal numbers to zero. A thread that does their work must too, to get their results."""

import ctypes
from collections.abc import Callable
from typing import Any

from tensorflow.python.client import _pywrap_tf_session


class _State(ctypes.Structure):
    _fields_ = (("flush_to_zero", ctypes.c_bool), ("denormals_are_zero", ctypes.c_bool))


_FLUSHING = ctypes.byref(_State(True, True))

# tsl::port::GetDenormalState and SetDenormalState, found through an extension that links to them.
_library = ctypes.PyDLL(_pywrap_tf_session.__file__)
_get_state: Any = getattr(_library, "_ZN3tsl4port16GetDenormalStateEv", None)
_set_state: Any = getattr(_library, "_ZN3tsl4port16SetDenormalStateERKNS0_13DenormalStateE", None)

CAN_FLUSH = bool(_get_state and _set_state)
if CAN_FLUSH:
    _get_state.restype = _State


def call_flushing(function: Callable[..., Any], *arguments: Any) -> Any:
    before = ctypes.byref(_get_state())
    try:
        _set_state(_FLUSHING)
        return function(*arguments)
    finally:
        _set_state(before)
