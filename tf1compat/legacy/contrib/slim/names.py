"""Where the names of layers, slim, framework, losses and metrics are.

The public modules list their names, so that `import *` brings what it did. The modules below them show
everything in their sources, as they did.
"""

from tf1compat.legacy.private.spelling import PYTHON, V1, now_in, submodules
from tf1compat.legacy.table import Table

_CONTRIB = "tensorflow.contrib"
_OLD_FRAMEWORK = f"{_CONTRIB}.framework.python"
_OLD_LAYERS = f"{_CONTRIB}.layers.python"
_OLD_SLIM = f"{_CONTRIB}.slim.python.slim"

_ARG_SCOPE = now_in(
    "tf_slim.ops.arg_scope",
    "add_arg_scope arg_scope arg_scope_func_key arg_scoped_arguments current_arg_scope has_arg_scope",
)
_VARIABLES = now_in(
    "tf_slim.ops.variables",
    """VariableDeviceChooser add_model_variable assert_global_step assert_or_get_global_step assign_from_checkpoint
    assign_from_checkpoint_fn assign_from_values assign_from_values_fn create_global_step filter_variables
    get_global_step get_local_variables get_model_variables get_or_create_global_step get_trainable_variables
    get_unique_variable get_variable_full_name get_variables get_variables_by_name get_variables_by_suffix
    get_variables_to_restore global_variable local_variable model_variable variable""",
)
_DEPRECATION = now_in(".util.deprecation", "deprecated deprecated_arg_values deprecated_args")
_FRAMEWORK = (
    _ARG_SCOPE
    | _VARIABLES
    | _DEPRECATION
    | now_in(V1, "TensorSpec argsort assert_same_float_dtype assert_scalar get_name_scope is_tensor sort")
    | now_in(V1, "convert_to_tensor_or_sparse_tensor")
    | now_in(".framework.ops", "get_name_scope prepend_name_scope strip_name_scope")
    | now_in(".framework.smart_cond", "smart_case smart_cond smart_constant_value")
    | now_in(".framework.tensor_spec", "BoundedTensorSpec")
    | now_in(".ops.data_flow_ops", "RecordInput")
    | now_in(".ops.init_ops", "convolutional_delta_orthogonal convolutional_orthogonal_1d")
    | now_in(".ops.init_ops", "convolutional_orthogonal_2d convolutional_orthogonal_3d")
    | now_in(f"{V1}.train", "init_from_checkpoint list_variables load_checkpoint load_variable")
)
_LAYERS = (
    now_in(
        "tf_slim.layers.layers",
        """GDN avg_pool2d avg_pool3d batch_norm bias_add conv1d conv2d conv2d_in_plane conv2d_transpose conv3d
        conv3d_transpose convolution convolution1d convolution2d convolution2d_in_plane convolution2d_transpose
        convolution3d convolution3d_transpose dense_to_sparse dropout elu flatten fully_connected gdn images_to_sequence
        layer_norm legacy_fully_connected legacy_linear legacy_relu linear max_pool2d max_pool3d maxout one_hot_encoding
        pool relu relu6 repeat scale_gradient separable_conv2d separable_convolution2d sequence_to_images softmax
        spatial_softmax stack unit_norm""",
    )
    | now_in("tf_slim.layers.initializers", "variance_scaling_initializer xavier_initializer xavier_initializer_conv2d")
    | now_in("tf_slim.layers.normalization", "group_norm instance_norm")
    | now_in("tf_slim.layers.optimizers", "OPTIMIZER_CLS_NAMES OPTIMIZER_SUMMARIES adaptive_clipping_fn optimize_loss")
    | now_in(
        "tf_slim.layers.regularizers",
        "apply_regularization l1_l2_regularizer l1_regularizer l2_regularizer sum_regularizer",
    )
    | now_in("tf_slim.layers.rev_block_lib", "RevBlock recompute_grad rev_block")
    | now_in(
        "tf_slim.layers.summaries",
        """summarize_activation summarize_activations summarize_biases summarize_collection summarize_tensor
        summarize_tensors summarize_variables summarize_weights""",
    )
    | now_in("tf_slim.layers.bucketization_op", "bucketize")
)
_LOSSES = now_in(
    "tf_slim.losses.loss_ops",
    """absolute_difference add_loss compute_weighted_loss cosine_distance get_losses get_regularization_losses
    get_total_loss hinge_loss log_loss mean_pairwise_squared_error mean_squared_error sigmoid_cross_entropy
    softmax_cross_entropy sparse_softmax_cross_entropy""",
)

_DATA = "data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue tfexample_decoder"
_NETS = "alexnet inception inception_v1 inception_v2 inception_v3 overfeat resnet_utils resnet_v1 resnet_v2 vgg"
_TOOLS = "evaluation learning model_analyzer queues"
_LAYER_MODULES = "initializers layers normalization optimizers regularizers rev_block_lib summaries utils"


def _carried_on(old_package: str, package: str, modules: str) -> dict[str, tuple[str, ...]]:
    """Rows for modules that have the same name in a package of tf-slim."""
    return {f"{old_package}.{name}": (module,) for name, module in submodules(package, modules).items()}


def _shortcuts(holder: str, modules: dict[str, str]) -> dict[str, str]:
    return {f"{holder}.{name}": module for name, module in modules.items()}


TABLE = Table(
    modules={
        **_carried_on(f"{_OLD_FRAMEWORK}.ops", "tf_slim.ops", "arg_scope variables"),
        f"{_OLD_FRAMEWORK}.ops.audio_ops": (f"{PYTHON}.ops.gen_audio_ops",),
        **_carried_on(f"{_OLD_LAYERS}.layers", "tf_slim.layers", _LAYER_MODULES),
        f"{_CONTRIB}.metrics": ("tf_slim.metrics",),
        **_carried_on(_OLD_SLIM, "tf_slim", f"{_TOOLS} summaries"),
        **_carried_on(f"{_OLD_SLIM}.data", "tf_slim.data", _DATA),
        **_carried_on(f"{_OLD_SLIM}.nets", "tf_slim.nets", _NETS),
    },
    moved={
        f"{_CONTRIB}.framework": _FRAMEWORK,
        f"{_CONTRIB}.layers": _LAYERS,
        f"{_OLD_LAYERS}.layers": _LAYERS,
        f"{_CONTRIB}.losses": _LOSSES,
        f"{_CONTRIB}.slim": _ARG_SCOPE | _VARIABLES | _LAYERS,
    },
    aliases={
        f"{_CONTRIB}.framework.nest": f"{PYTHON}.util.nest",
        **_shortcuts(f"{_CONTRIB}.slim", submodules(_CONTRIB, "losses metrics")),
        **_shortcuts(f"{_CONTRIB}.slim", submodules(_OLD_SLIM, f"{_TOOLS} nets")),
        **_shortcuts(f"{_CONTRIB}.slim", submodules(f"{_OLD_SLIM}.data", _DATA)),
        **_shortcuts(f"{_CONTRIB}.slim", submodules(f"{_OLD_LAYERS}.layers", _LAYER_MODULES)),
    },
)
