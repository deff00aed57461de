"""Loads TensorFlow and gives it its 1.15 behaviour, whichever import is the first to ask for it.

That may be the script's own, or one inside a native package, tf-keras or tf1compat. The set-up uses tf-keras and our
own modules, so while one of those is half imported it is put off until that import has ended.
"""

import sys
import threading
from collections.abc import Callable

from tf1compat import origins
from tf1compat.runtime import garbage, lazy_api, loading, noise, script_flags

_USED_BY_SET_UP = ("tensorflow.", "tf_keras.", "tf1compat.")
# These need the set-up before they can finish importing.
_AFTER_SET_UP = "tf1compat.legacy."

_lock = threading.RLock()
_is_running = False
_is_done = False
_callbacks: list[Callable[[], None]] = []
# Whether TensorFlow has loaded and the set-up is waiting for an import to end.
is_put_off = False


def when_done(callback: Callable[[], None]) -> None:
    """Calls `callback` once TensorFlow is in its 1.15 state, before legacy code can use it."""
    with _lock:
        if _is_done:
            callback()
        else:
            _callbacks.append(callback)


def is_done() -> bool:
    return _is_done


def run() -> bool:
    """Puts TensorFlow in its 1.15 state, if that can be done now. Says whether it is in that state."""
    global _is_running, _is_done, is_put_off
    # Without the lock: the thread that holds it may be waiting for this thread's import.
    if not _is_done and "tensorflow" in sys.modules and _is_inside_an_import():
        return False
    with _lock:
        if _is_done or _is_running:
            return _is_done
        _is_running = True
        try:
            with garbage.making_permanent_objects(), lazy_api.sharing_type_names():
                with noise.quiet_runtime():
                    loading.import_tensorflow()
                is_put_off = _is_inside_an_import()
                if is_put_off:
                    return False
                _set_up()
            _is_done = True
        finally:
            _is_running = False
        while _callbacks:
            _callbacks.pop(0)()
        return True


def _set_up() -> None:
    import tensorflow as tf

    from tf1compat.legacy import setup as legacy
    from tf1compat.runtime.fast import setup as fast

    noise.quieten_deprecations()
    tf.compat.v1.disable_v2_behavior()
    script_flags.release_tensorflow_flags()
    legacy.install()
    fast.install()


def _is_inside_an_import() -> bool:
    """Whether this thread is half way through importing a module that the set-up may use."""
    modules = (f"{name}." for name in origins.running_modules())
    return any(module.startswith(_USED_BY_SET_UP) and not module.startswith(_AFTER_SET_UP) for module in modules)
