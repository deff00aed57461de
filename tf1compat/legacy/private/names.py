"""Where the names that left `tensorflow.python` are."""

from tf1compat.legacy.table import Table

_OPS = "tensorflow.python.ops"
_FRAMEWORK = "tensorflow.python.framework"

TABLE = Table(
    moved={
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
    },
    not_restored={
        "pywrap_tensorflow": ("the binding to the C++ runtime", "public names such as tf.train.NewCheckpointReader"),
    },
)
