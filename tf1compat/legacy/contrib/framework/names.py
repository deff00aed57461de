"""Where the names of `tf.contrib.framework` are.

The public module lists its names one by one, so that `import *` brings only what it did in 1.15.
"""

from tf1compat.legacy.table import PYTHON, V1, Table, each, modules_in, now_in

_OURS = "tf1compat.legacy.contrib.framework"
_FRAMEWORK = "tensorflow.contrib.framework"
_PRIVATE = f"{_FRAMEWORK}.python"

# `contrib.layers` and `contrib.slim` offer some of these groups too.
ARG_SCOPE = now_in(
    "tf_slim.ops.arg_scope",
    "add_arg_scope arg_scope arg_scope_func_key arg_scoped_arguments current_arg_scope has_arg_scope",
)
VARIABLES = now_in(
    "tf_slim.ops.variables",
    """VariableDeviceChooser add_model_variable assert_global_step assert_or_get_global_step
    assign_from_checkpoint_fn assign_from_values assign_from_values_fn create_global_step filter_variables
    get_global_step get_local_variables get_model_variables get_or_create_global_step get_trainable_variables
    get_unique_variable get_variable_full_name get_variables get_variables_by_name get_variables_by_suffix
    get_variables_to_restore global_variable local_variable model_variable variable""",
) | now_in(f"{_OURS}.variables", "assign_from_checkpoint zero_initializer")
DEPRECATION = now_in(".util.deprecation", "deprecated deprecated_arg_values deprecated_args")
EXPERIMENTAL = now_in(f"{_OURS}.experimental", "experimental")
_PUBLIC = (
    ARG_SCOPE
    | VARIABLES
    | DEPRECATION
    | now_in(V1, "TensorSpec argsort sort")
    | now_in("tf_slim.ops.framework_ops", "get_graph_from_inputs get_name_scope")
    | now_in(".framework.ops", "prepend_name_scope strip_name_scope")
    | now_in(".framework.smart_cond", "smart_case smart_cond smart_constant_value")
    | now_in(".framework.tensor_spec", "BoundedTensorSpec")
    | now_in(".ops.data_flow_ops", "RecordInput")
    | now_in(".ops.init_ops", "convolutional_delta_orthogonal convolutional_orthogonal_1d")
    | now_in(".ops.init_ops", "convolutional_orthogonal_2d convolutional_orthogonal_3d")
    | now_in(
        f"{_OURS}.checkpoints",
        """init_from_checkpoint list_variables load_and_remap_matrix_initializer load_checkpoint
        load_embedding_initializer load_linear_multiclass_bias_initializer load_variable
        load_variable_slot_initializer""",
    )
    | now_in(f"{_OURS}.graph_util", "fuse_op get_placeholders")
    | now_in(f"{_OURS}.script_ops", "py_func")
    | now_in(
        f"{_OURS}.tensors",
        """assert_same_float_dtype assert_scalar assert_scalar_int convert_to_tensor_or_sparse_tensor is_tensor
        reduce_sum_n remove_squeezable_dimensions with_same_shape with_shape""",
    )
)

TABLE = Table(
    modules={
        **each("framework.checkpoint_utils ops.checkpoint_ops", modules_in(_OURS, "checkpoints"), _PRIVATE),
        **each(
            "framework.experimental ops.prettyprint_ops ops.script_ops",
            modules_in(_OURS, "experimental prettyprint_ops script_ops"),
            _PRIVATE,
        ),
        f"{_PRIVATE}.framework.graph_util": modules_in(_OURS, "graph_util"),
        f"{_PRIVATE}.framework.tensor_util": modules_in(_OURS, "tensors"),
        f"{_PRIVATE}.ops.arg_scope": ("tf_slim.ops.arg_scope",),
        f"{_PRIVATE}.ops.audio_ops": (f"{PYTHON}.ops.gen_audio_ops",),
        f"{_PRIVATE}.ops.ops": ("tf_slim.ops.framework_ops",),
        f"{_PRIVATE}.ops.sort_ops": (f"{PYTHON}.ops.sort_ops",),
        f"{_PRIVATE}.ops.variables": (f"{_OURS}.variables", "tf_slim.ops.variables"),
    },
    moved={
        _FRAMEWORK: _PUBLIC,
        f"{_PRIVATE}.framework": _PUBLIC | EXPERIMENTAL,
        f"{_PRIVATE}.ops": _PUBLIC | now_in(f"{_OURS}.prettyprint_ops", "print_op"),
    },
    aliases={f"{_FRAMEWORK}.nest": f"{PYTHON}.util.nest"},
)
