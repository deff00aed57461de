"""Where the names of TensorFlow 1.15's public API are."""

from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import OLD_ENVIRONMENT, RELEASE, Table, each, now_in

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

_TENSOR = now_in(f"{__package__}.tensor_class", "Tensor")
_NAMING_THE_RESULT = f"{__package__}.result_names:naming_the_result"
_SCATTER = OldSignature(newer=("bad_indices_policy",))
_DIVIDING_NUMBERS = f"{__package__}.arithmetic:dividing_numbers"
_MATMUL = OldSignature(newer=("output_type", "grad_a", "grad_b"))
_TOP_K = OldSignature(newer=("index_type",))
# Scripts from before 1.0 pass logits, then labels. 1.15 refused that, and today it would swap the two.
_CROSS_ENTROPY = OldSignature(has_sentinel=True)

TABLE = Table(
    modules={
        "tensorflow": ("tensorflow.compat.v1",),
        # Empty, so that the error for a missing part can name that part's successor.
        "tensorflow.contrib": (),
        **{package: (package,) for package in PRIVATE_PACKAGES},
    },
    moved={
        "tensorflow": _TENSOR,
        "tensorflow.compat.v2": _TENSOR,
        "tensorflow.config": now_in(f"{__package__}.devices", "experimental_list_devices"),
    },
    signatures={
        "tensorflow": {
            **each("scatter_nd tensor_scatter_add tensor_scatter_nd_add", _SCATTER),
            **each("tensor_scatter_sub tensor_scatter_nd_sub", _SCATTER),
            "matmul": _MATMUL,
            "numpy_function": OldSignature(newer=("stateful",)),
        },
        # TensorFlow Probability insists that these have the parameters of its own versions.
        "tensorflow.compat.v2": each("ones ones_like zeros zeros_like", OldSignature(hidden=("layout",))),
        "tensorflow.image": {"adjust_jpeg_quality": OldSignature(newer=("dct_method",))},
        "tensorflow.linalg": {"matmul": _MATMUL},
        "tensorflow.manip": {"scatter_nd": _SCATTER},
        "tensorflow.math": {"top_k": _TOP_K},
        "tensorflow.nn": {
            "sigmoid_cross_entropy_with_logits": _CROSS_ENTROPY,
            "softmax_cross_entropy_with_logits": _CROSS_ENTROPY,
            "sparse_softmax_cross_entropy_with_logits": _CROSS_ENTROPY,
            "top_k": _TOP_K,
        },
    },
    adapted={
        "tensorflow": {
            **each("lin_space linspace random_uniform tensordot", _NAMING_THE_RESULT),
            "divide": _DIVIDING_NUMBERS,
        },
        "tensorflow.compat.v2": each("shape size", f"{__package__}.defaults:counting_in_int32"),
        "tensorflow.image": {
            **each(
                "non_max_suppression non_max_suppression_overlaps non_max_suppression_with_scores",
                f"{__package__}.images:suppressing_at_the_threshold",
            ),
            "non_max_suppression_padded": f"{__package__}.images:padded_as_one_op",
            "per_image_standardization": f"{__package__}.images:keeping_the_type",
        },
        "tensorflow.linalg": {"tensordot": _NAMING_THE_RESULT},
        "tensorflow.math": {"divide": _DIVIDING_NUMBERS},
        "tensorflow.random": {"uniform": _NAMING_THE_RESULT},
    },
    aliases={
        # TensorFlow 1.15 kept its code there, and editors completed imports to that name.
        "tensorflow_core": "tensorflow",
        "tensorflow.compat.v1": "tensorflow",
        "tensorflow.compat.v2.compat.v1": "tensorflow",
    },
    constants={
        "tensorflow": {**each("__version__ VERSION", RELEASE), **each("__git_version__ GIT_VERSION", _GIT_VERSION)},
        "tensorflow.compat.v2": {"__version__": RELEASE},
        "tensorflow.compat.v2.version": {"VERSION": RELEASE},
        "tensorflow.python.framework.versions": {"__version__": RELEASE, "VERSION": RELEASE},
        "tensorflow.version": {"VERSION": RELEASE, "GIT_VERSION": _GIT_VERSION},
    },
    not_restored={
        "tensorflow.contrib.*": ("part of tf.contrib, which TensorFlow 2 dropped", OLD_ENVIRONMENT),
        "tensorflow.data.experimental.MapVectorizationOptions": (
            "a pipeline optimization",
            "Dataset.batch before Dataset.map",
        ),
        "tensorflow.data.experimental.*[sS]tats*": ("part of tf.data's statistics", "the TensorFlow profiler"),
        "tensorflow.lite.experimental.nn": ("a set of RNN cells for TensorFlow Lite", "tf.keras.layers.LSTM"),
        "tensorflow.lite.experimental.get_potentially_supported_ops": (
            "a list of convertible ops",
            "tf.lite.TFLiteConverter",
        ),
        **each("embedding image rnn.ptb rnn.translate", ("a tutorial's code", "a copy of it"), "tensorflow.models"),
        "tensorflow.raw_ops.CompareAndBitpack": ("an op whose kernel is gone", "tf.greater and tf.bitwise"),
        "tensorflow.raw_ops.*GradAccumDebug": ("a TPU debugging op whose kernel is gone", OLD_ENVIRONMENT),
        "tensorflow.tpu.experimental.*Parameters": ("a TPU embedding setting", "tf.tpu.experimental.embedding"),
    },
)
