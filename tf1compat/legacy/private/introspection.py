"""`tf_inspect.getfullargspec`, which libraries use to check that their wrappers have TensorFlow's signatures."""

import inspect
from typing import Any

from tensorflow.python.util import tf_inspect


def getfullargspec(obj: Any) -> inspect.FullArgSpec:
    """Leaves out the annotations, since the functions of 1.15 had none."""
    spec = tf_inspect.getfullargspec(obj)
    is_tensorflows = str(getattr(obj, "__module__", "")).startswith(("tensorflow.", "tf1compat."))
    return spec._replace(annotations={}) if is_tensorflows else spec
