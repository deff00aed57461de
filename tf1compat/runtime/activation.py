"""Switches the process over to TensorFlow 1.

Activation only installs hooks. TensorFlow loads when legacy code first imports it, so that a
script can still set CUDA_VISIBLE_DEVICES and the like above that import.
"""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from types import FrameType, ModuleType

from tf1compat import origins, versions
from tf1compat.errors import LateActivationWarning
from tf1compat.legacy import protos
from tf1compat.legacy.science import setup as science
from tf1compat.runtime import children, importer, loading, noise, script_flags
from tf1compat.runtime.fast import switch

_lock = threading.RLock()
_active = False
_loading = False
_loaded = False
_waiting_for_tensorflow: list[Callable[[], None]] = []


def activate(native: Iterable[str] = (), fast: bool = True) -> None:
    """See `tf1compat.activate`."""
    global _active
    origins.add_native(native)
    if not fast:
        switch.turn_off()
    with _lock:
        if _active:
            return
        versions.check_installation()
        _active = True
        _warn_if_late(sys._getframe())
        os.environ["TF_USE_LEGACY_KERAS"] = "1"
        script_flags.release_log_dir()
        importer.install(_load_tensorflow)
        science.install()
        protos.install()
        children.repeat_in_children(activate, lambda: (origins.native_packages(), switch.is_on))


def when_tensorflow_loads(callback: Callable[[], None]) -> None:
    """Calls `callback` once TensorFlow is in its 1.15 state, before legacy code can use it."""
    with _lock:
        if _loaded:
            callback()
        else:
            _waiting_for_tensorflow.append(callback)


def has_loaded_tensorflow() -> bool:
    return _loaded


def _load_tensorflow() -> bool:
    """Puts TensorFlow in its 1.15 state. False for an import that is itself part of loading TensorFlow."""
    global _loading, _loaded
    with _lock:
        if _loaded or _loading:
            return _loaded
        _loading = True
        try:
            noise.quieten_runtime()
            loading.import_tensorflow()
            import tensorflow as tf

            from tf1compat.legacy import setup
            from tf1compat.runtime.fast import setup as fast

            noise.quieten_deprecations()
            tf.compat.v1.disable_v2_behavior()
            script_flags.release_tensorflow_flags()
            setup.install()
            fast.install()
            _loaded = True
        finally:
            _loading = False
        while _waiting_for_tensorflow:
            _waiting_for_tensorflow.pop(0)()
        return True


def _warn_if_late(frame: FrameType | None) -> None:
    """Warns if the code that activates has a name bound to TensorFlow 2, which nothing can rebind for it."""
    level = 2
    while frame is not None and not origins.is_legacy_namespace(frame.f_globals):
        frame, level = frame.f_back, level + 1
    bound = [
        name
        for name, value in (frame.f_globals if frame else {}).items()
        if isinstance(value, ModuleType) and value is sys.modules.get("tensorflow")
    ]
    if bound:
        message = (
            f"tf1compat.activate() came after TensorFlow was imported, so `{bound[0]}` is still TensorFlow 2. "
            "Import it again, or call activate() first."
        )
        warnings.warn(message, LateActivationWarning, stacklevel=level)
