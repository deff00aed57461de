"""Where TensorFlow 1.15's modules and names are today. Data only: reading it imports no TensorFlow.

A name that no table mentions is looked up in the same place as its parent module: `tf.compat.v1`
for the public API, tf-keras for `tensorflow.python.keras`, and TensorFlow's own for the rest.
"""

from tf1compat.legacy.keras import names as keras

# The version that legacy code is told.
_VERSION = "1.15.5"
_GIT_VERSION = "v1.15.4-39-g3db52be"

CONSTANTS: dict[str, object] = {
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
    "tensorflow.keras.__version__": "2.2.4-tf",
    "tensorflow.python.keras.__version__": "2.2.4-tf",
}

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

# Old module -> the modules that hold its names today, searched in order.
MODULES: dict[str, tuple[str, ...]] = {
    "tensorflow": ("tensorflow.compat.v1",),
    # Empty, so that the error for a missing part can name that part's successor.
    "tensorflow.contrib": (),
    **{package: (package,) for package in PRIVATE_PACKAGES},
    **keras.MODULES,
}

# Old module -> another old module that it is the same as.
ALIASES = {
    "tensorflow.compat.v1": "tensorflow",
    "tensorflow.compat.v2.compat.v1": "tensorflow",
    "tensorflow.python.keras.api._v1.keras": "tensorflow.keras",
    "tensorflow.python.keras.api.keras": "tensorflow.keras",
}

_OPS = "tensorflow.python.ops"
_FRAMEWORK = "tensorflow.python.framework"

# Old module -> {a name that left it: "module:attribute" today}.
MOVED: dict[str, dict[str, str]] = {
    "tensorflow.config": {"experimental_list_devices": "tf1compat.legacy.devices:experimental_list_devices"},
    f"{_OPS}.control_flow_ops": {
        "Assert": f"{_OPS}.control_flow_assert:Assert",
        "case": f"{_OPS}.control_flow_case:case",
        "case_v2": f"{_OPS}.control_flow_case:case_v2",
        "cond": f"{_OPS}.cond:cond",
        "cond_for_tf_v2": f"{_OPS}.cond:cond_for_tf_v2",
        "switch_case": f"{_OPS}.control_flow_switch_case:switch_case",
        "while_loop": f"{_OPS}.while_loop:while_loop",
        "while_loop_v2": f"{_OPS}.while_loop:while_loop_v2",
    },
    f"{_FRAMEWORK}.ops": {
        "Tensor": f"{_FRAMEWORK}.tensor:Tensor",
        "convert_to_tensor_v2": f"{_FRAMEWORK}.tensor_conversion:convert_to_tensor_v2",
        "default_session": f"{_FRAMEWORK}.stack:default_session",
        "disable_tensor_equality": f"{_FRAMEWORK}.tensor:disable_tensor_equality",
        "enable_tensor_equality": f"{_FRAMEWORK}.tensor:enable_tensor_equality",
        "register_tensor_conversion_function": (
            f"{_FRAMEWORK}.tensor_conversion_registry:register_tensor_conversion_function"
        ),
        **{
            name: f"{_FRAMEWORK}.indexed_slices:{name}"
            for name in (
                "IndexedSlices",
                "IndexedSlicesValue",
                "convert_n_to_tensor_or_indexed_slices",
                "convert_to_tensor_or_indexed_slices",
                "internal_convert_n_to_tensor_or_indexed_slices",
                "internal_convert_to_tensor_or_indexed_slices",
            )
        },
    },
    **keras.MOVED,
}
