"""Switches the process over to TensorFlow 1.

Activation only installs hooks. TensorFlow loads when something first imports it, so that a
script can still set CUDA_VISIBLE_DEVICES and the like above that import.
"""

import os
import sys
import threading
import warnings
from collections.abc import Iterable
from types import FrameType, ModuleType

from tf1compat import origins, versions
from tf1compat.errors import LateActivationWarning
from tf1compat.legacy import package_versions, release
from tf1compat.legacy.science import setup as science
from tf1compat.legacy.science import switch as science_switch
from tf1compat.runtime import children, eras, importer, script_flags
from tf1compat.runtime.fast import switch
from tf1compat.runtime.launching import magics
from tf1compat.source import loading, old_protobuf

_lock = threading.Lock()
_active = False


def activate(
    native: Iterable[str] = (),
    fast: bool = True,
    old_behaviour: bool = True,
    python2: bool = False,
    tensorflow: str | None = None,
) -> None:
    """See `tf1compat.activate`."""
    global _active
    origins.add_native(native)
    if not fast:
        switch.turn_off()
    if not old_behaviour:
        science_switch.turn_off()
    with _lock:
        eras.enter(python2, tensorflow)
        if _active:
            return
        versions.check_installation()
        _active = True
        _warn_if_late(sys._getframe())
        os.environ["TF_USE_LEGACY_KERAS"] = "1"
        script_flags.release_log_dir()
        importer.install()
        science.install()
        package_versions.install()
        loading.register(old_protobuf.TRANSFORM)
        magics.install()
        children.repeat_in_children(activate, _in_force)


def _in_force() -> tuple[object, ...]:
    return origins.native_packages(), switch.is_on, science_switch.is_on, eras.is_python_2, release.current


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
