"""Gives TensorFlow back what tensorflow-estimator 2.15 imports from it. The package itself loads on first use."""

import sys

import wrapt
from tensorflow.python.util import tf_export

from tf1compat.legacy.estimator import coordinator, log_lines, tpu_only
from tf1compat.legacy.signatures import OldSignature
from tf1compat.patching import add, patch

_COMBINED = "tensorflow_estimator.python.estimator.canned.dnn_linear_combined"


def install() -> None:
    add(
        "tensorflow.python.util.tf_export:ESTIMATOR_API_NAME",
        "tensorflow-estimator registers its names under it",
        tf_export.TENSORFLOW_API_NAME,
    )
    add("tensorflow.python.distribute:estimator_training", "tensorflow-estimator imports it", coordinator)
    for module in ("session_support", "tpu_embedding", "tpu_embedding_gradient"):
        add(f"tensorflow.python.tpu:{module}", "TPUEstimator imports it, and needs it only on a TPU", tpu_only)
    sys.modules["tensorflow.python.tpu.tpu_embedding"] = tpu_only
    log_lines.install()
    wrapt.register_post_import_hook(_restore_argument_order, _COMBINED)


def _restore_argument_order(_: object) -> None:
    patch(
        f"{_COMBINED}:DNNLinearCombinedEstimator.__init__",
        "it had no `batch_norm` before `linear_sparse_combiner`",
        OldSignature(newer=("batch_norm",)).restore,
    )
