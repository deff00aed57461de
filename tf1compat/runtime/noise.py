"""Turns off what TensorFlow 2 says about TensorFlow 1 code. The levels of loggers are left alone."""

import logging
import os
import re
import warnings

from tf1compat.patching import patch

# tf-keras points its warnings at the caller's line, so only their text tells them from the script's own.
_KERAS_WARNINGS = (
    r"`(tf\.|[mM]odel\.|[lL]ayer\.)[\w.]+` (is deprecated|will be removed in a future version)",
    r"The `lr` argument is deprecated",
    r"You are saving your model as an HDF5 file",
)
_GPU_DRIVER_FILES = ("/dev/nvidiactl", "/dev/dxg")


def quieten_runtime() -> None:
    """Hides the C++ runtime's chatter, unless the user has chosen a level. Must come before the import."""
    # A failure to start CUDA is logged as an error, which is only news on a machine with a GPU.
    has_gpu = any(map(os.path.exists, _GPU_DRIVER_FILES))
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2" if has_gpu else "3")


def quieten_deprecations() -> None:
    if os.environ.get("TF1COMPAT_DEPRECATIONS") == "1":
        return
    patch(
        "tensorflow.python.util.deprecation:_PRINT_DEPRECATION_WARNINGS",
        "the whole API of 1.15 counts as deprecated",
        lambda _: False,
    )
    for message in _KERAS_WARNINGS:
        warnings.filterwarnings("ignore", message)
    # A few go to TensorFlow's logger instead.
    is_deprecation = re.compile("|".join(_KERAS_WARNINGS)).match
    logging.getLogger("tensorflow").addFilter(lambda record: not is_deprecation(str(record.msg)))
