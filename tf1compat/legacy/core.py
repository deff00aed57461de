"""Where the names of TensorFlow 1.15's public API are."""

from tf1compat.legacy.spelling import now_in
from tf1compat.legacy.table import OLD_ENVIRONMENT, Table

# The version that legacy code is told.
_VERSION = "1.15.5"
_GIT_VERSION = "v1.15.4-39-g3db52be"

# Packages that are not part of the public API and still exist under their own names.
PRIVATE_PACKAGES = (
    "tensorflow._api",
    "tensorflow.compiler",
    "tensorflow.core",
    "tensorflow.dtensor",
    "tensorflow.lite.python",
    "tensorflow.lite.toco",
    "tensorflow.lite.tools",
    "tensorflow.python",
    "tensorflow.tools",
)


def _old_signatures(*names: str, **synonyms: str) -> dict[str, str]:
    functions = {name: name for name in names} | synonyms
    return {name: f"tf1compat.legacy.signatures:{function}" for name, function in functions.items()}


TABLE = Table(
    modules={
        "tensorflow": ("tensorflow.compat.v1",),
        # Empty, so that the error for a missing part can name that part's successor.
        "tensorflow.contrib": (),
        **{package: (package,) for package in PRIVATE_PACKAGES},
    },
    moved={
        "tensorflow": now_in("tf1compat.legacy.tensor_class", "Tensor")
        | _old_signatures(
            *("linspace", "numpy_function", "random_uniform", "scatter_nd", "tensordot"),
            *("tensor_scatter_nd_add", "tensor_scatter_nd_sub"),
            lin_space="linspace",
            tensor_scatter_add="tensor_scatter_nd_add",
            tensor_scatter_sub="tensor_scatter_nd_sub",
        ),
        "tensorflow.compat.v2": now_in("tf1compat.legacy.v2_signatures", "ones ones_like shape size zeros zeros_like")
        | now_in("tf1compat.legacy.tensor_class", "Tensor"),
        "tensorflow.config": {"experimental_list_devices": "tf1compat.legacy.devices:experimental_list_devices"},
        "tensorflow.image": _old_signatures("adjust_jpeg_quality"),
        "tensorflow.linalg": _old_signatures("tensordot"),
        "tensorflow.manip": _old_signatures("scatter_nd"),
        "tensorflow.math": _old_signatures("top_k"),
        "tensorflow.nn": _old_signatures(
            "sigmoid_cross_entropy_with_logits",
            "softmax_cross_entropy_with_logits",
            "sparse_softmax_cross_entropy_with_logits",
            "top_k",
        ),
        "tensorflow.random": _old_signatures(uniform="random_uniform"),
    },
    aliases={
        # TensorFlow 1.15 kept its code there, and editors completed imports to that name.
        "tensorflow_core": "tensorflow",
        "tensorflow.compat.v1": "tensorflow",
        "tensorflow.compat.v2.compat.v1": "tensorflow",
    },
    constants={
        "tensorflow.__version__": _VERSION,
        "tensorflow.VERSION": _VERSION,
        "tensorflow.version.VERSION": _VERSION,
        "tensorflow.compat.v2.__version__": _VERSION,
        "tensorflow.compat.v2.version.VERSION": _VERSION,
        "tensorflow.python.framework.versions.__version__": _VERSION,
        "tensorflow.python.framework.versions.VERSION": _VERSION,
        "tensorflow.__git_version__": _GIT_VERSION,
        "tensorflow.GIT_VERSION": _GIT_VERSION,
        "tensorflow.version.GIT_VERSION": _GIT_VERSION,
    },
    not_restored={
        "contrib.*": ("part of tf.contrib, which TensorFlow 2 dropped", OLD_ENVIRONMENT),
        "data.experimental.MapVectorizationOptions": ("a pipeline optimization", "Dataset.batch before Dataset.map"),
        "data.experimental.*[sS]tats*": ("part of tf.data's statistics", "the TensorFlow profiler"),
        "lite.experimental.nn": ("a set of RNN cells for TensorFlow Lite", "tf.keras.layers.LSTM"),
        "lite.experimental.get_potentially_supported_ops": ("a list of convertible ops", "tf.lite.TFLiteConverter"),
        "raw_ops.CompareAndBitpack": ("an op whose kernel is gone", "tf.greater and tf.bitwise"),
        "raw_ops.*GradAccumDebug": ("a TPU debugging op whose kernel is gone", OLD_ENVIRONMENT),
        "tpu.experimental.*Parameters": ("a TPU embedding setting", "tf.tpu.experimental.embedding"),
    },
)
