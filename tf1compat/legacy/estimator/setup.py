"""Gives TensorFlow back what tensorflow-estimator 2.15 imports from it. The package itself loads on first use."""

import sys

from tensorflow.python.util import tf_export

from tf1compat import origins
from tf1compat.legacy.estimator import coordinator, log_lines, tpu_only
from tf1compat.patching import add


def install() -> None:
    # It is written for TensorFlow 2's API, and asks for `compat.v1` where it means the old one.
    origins.add_native(["tensorflow_estimator"])
    add("tensorflow.python.util.tf_export:ESTIMATOR_API_NAME", tf_export.TENSORFLOW_API_NAME)
    add("tensorflow.python.distribute:estimator_training", coordinator)
    add("tensorflow.python.tpu:session_support", tpu_only)
    add("tensorflow.python.tpu:tpu_embedding_gradient", tpu_only)
    add("tensorflow.python.tpu:tpu_embedding", tpu_only)
    sys.modules["tensorflow.python.tpu.tpu_embedding"] = tpu_only
    log_lines.install()
