"""TensorFlow's threads flush denormal numbers to zero. A thread that does their work must too, to get their results."""

import ctypes
from collections.abc import Callable
from functools import partial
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
    _flush = partial(_set_state, _FLUSHING)


def call_flushing(compiled_function: Callable[..., Any], *arguments: Any) -> Any:
    restore = partial(_set_state, ctypes.byref(_get_state()))
    steps = _flush, partial(compiled_function, *arguments), restore
    try:
        # Python runs a signal's handler between two bytecodes. `map` takes all three steps within one.
        _, result, _ = map(partial.__call__, steps)
    except BaseException:
        restore()
        raise
    return result
