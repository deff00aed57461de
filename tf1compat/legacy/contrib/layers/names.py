"""Where the names of `tf.contrib.layers` are. Most are in tf-slim.

The public module lists its names one by one, so that `import *` brings only what it did in 1.15.
"""

from tf1compat.legacy.contrib.framework.names import DEPRECATION, EXPERIMENTAL
from tf1compat.legacy.table import Table, each, modules_in, now_in, shortcuts, submodules

_OURS = "tf1compat.legacy.contrib.layers"
_COLUMNS = f"{_OURS}.feature_column"
_CONTRIB = "tensorflow.contrib"
_LAYERS = f"{_CONTRIB}.layers"
_OPS = f"{_LAYERS}.python.ops"
PRIVATE = f"{_LAYERS}.python.layers"

_PUBLIC = (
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
    | now_in(f"{_OURS}.crosses", "SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY sparse_feature_cross")
    | now_in(
        f"{_OURS}.embeddings",
        """bow_encoder embed_sequence embedding_lookup_sparse_with_distributed_aggregation embedding_lookup_unique
        safe_embedding_lookup_sparse scattered_embedding_lookup scattered_embedding_lookup_sparse""",
    )
    | now_in(
        f"{_OURS}.target_column",
        "ProblemType binary_svm_target get_default_binary_metrics_for_eval multi_class_target regression_target",
    )
    | now_in(f"{_COLUMNS}.crossed", "crossed_column")
    | now_in(
        f"{_COLUMNS}.embedding",
        "embedding_column one_hot_column scattered_embedding_column shared_embedding_columns",
    )
    | now_in(
        f"{_COLUMNS}.input_layers",
        """check_feature_columns input_from_feature_columns joint_weighted_sum_from_feature_columns
        sequence_input_from_feature_columns weighted_sum_from_feature_columns""",
    )
    | now_in(f"{_COLUMNS}.numeric", "bucketized_column infer_real_valued_columns real_valued_column")
    | now_in(
        f"{_COLUMNS}.parsing",
        """create_feature_spec_for_parsing make_place_holder_tensors_for_base_features
        parse_feature_columns_from_examples parse_feature_columns_from_sequence_examples transform_features""",
    )
    | now_in(
        f"{_COLUMNS}.sparse",
        """sparse_column_with_hash_bucket sparse_column_with_integerized_feature sparse_column_with_keys
        sparse_column_with_vocabulary_file weighted_sparse_column""",
    )
)

# The names and modules of `layers.python.layers`, with those that it only imported. `contrib.slim` has them all too.
PRIVATE_NAMES = _PUBLIC | DEPRECATION | EXPERIMENTAL | now_in(".feature_column.feature_column", "InputLayer")
IMPORTED_MODULES = {
    **submodules(".framework", "dtypes ops sparse_tensor tensor_shape"),
    **submodules(
        ".ops",
        """array_ops clip_ops control_flow_ops init_ops math_ops nn nn_ops parsing_ops random_ops resource_variable_ops
        sparse_ops string_ops variable_scope variables""",
    ),
    **submodules(".summary", "summary"),
    **submodules(".training", "moving_averages"),
    **submodules(".util", "deprecation nest"),
    **submodules(f"{_CONTRIB}.framework.python.framework", "checkpoint_utils"),
    **submodules(_OPS, "bucketization_op sparse_feature_cross_op"),
    **submodules(f"{_CONTRIB}.losses.python.losses", "loss_ops"),
    **submodules(f"{_CONTRIB}.metrics.python.ops", "metric_ops"),
    **submodules(".platform", "resource_loader"),
    **submodules(_CONTRIB, "lookup"),
    "contrib_framework": f"{_CONTRIB}.framework",
    "contrib_sparse_ops": f"{_OPS}.sparse_ops",
    "contrib_variables": f"{_CONTRIB}.framework.python.ops.variables",
    "fc": f"{PRIVATE}.feature_column",
    "fc_core": ".feature_column.feature_column",
    "optimizer_": ".training.optimizer",
    "sparse_tensor_py": ".framework.sparse_tensor",
    "vars_": ".ops.variables",
    "vs": ".ops.variable_scope",
    "logging": ".platform.tf_logging",
    "train": ".training.training",
}

_IN_TF_SLIM = "initializers layers normalization optimizers regularizers rev_block_lib summaries utils"

TABLE = Table(
    modules={
        **{f"{PRIVATE}.{name}": (f"tf_slim.layers.{name}",) for name in _IN_TF_SLIM.split()},
        **each("embedding_ops encoders", modules_in(_OURS, "embeddings"), PRIVATE),
        f"{PRIVATE}.feature_column": modules_in(_COLUMNS, "crossed embedding numeric parsing sparse"),
        f"{PRIVATE}.feature_column_ops": modules_in(_COLUMNS, "input_layers numeric parsing"),
        f"{PRIVATE}.target_column": modules_in(_OURS, "target_column"),
        f"{_OPS}.bucketization_op": ("tf_slim.layers.bucketization_op",),
        f"{_OPS}.sparse_feature_cross_op": modules_in(_OURS, "crosses"),
        f"{_OPS}.sparse_ops": ("tf_slim.layers.sparse_ops",),
    },
    moved={_LAYERS: _PUBLIC, PRIVATE: PRIVATE_NAMES},
    aliases=shortcuts({_LAYERS: submodules(PRIVATE, "feature_column summaries"), PRIVATE: IMPORTED_MODULES}),
)
