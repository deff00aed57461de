"""The public names of layers, slim, framework, losses and metrics, in groups, and where each is today."""

from tf1compat.legacy.table import V1, now_in

OWN = "tf1compat.legacy.contrib.slim"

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
) | now_in(f"{OWN}.framework.assignment", "assign_from_checkpoint zero_initializer")
_DEPRECATION = now_in(".util.deprecation", "deprecated deprecated_arg_values deprecated_args")
FRAMEWORK = (
    ARG_SCOPE
    | VARIABLES
    | _DEPRECATION
    | now_in(V1, "TensorSpec argsort sort")
    | now_in("tf_slim.ops.framework_ops", "get_graph_from_inputs get_name_scope")
    | now_in(".framework.ops", "prepend_name_scope strip_name_scope")
    | now_in(".framework.smart_cond", "smart_case smart_cond smart_constant_value")
    | now_in(".framework.tensor_spec", "BoundedTensorSpec")
    | now_in(".ops.data_flow_ops", "RecordInput")
    | now_in(".ops.init_ops", "convolutional_delta_orthogonal convolutional_orthogonal_1d")
    | now_in(".ops.init_ops", "convolutional_orthogonal_2d convolutional_orthogonal_3d")
    | now_in(
        f"{OWN}.framework.checkpoints",
        """init_from_checkpoint list_variables load_and_remap_matrix_initializer load_checkpoint
        load_embedding_initializer load_linear_multiclass_bias_initializer load_variable
        load_variable_slot_initializer""",
    )
    | now_in(f"{OWN}.framework.graphs", "fuse_op get_placeholders")
    | now_in(f"{OWN}.framework.python_calls", "py_func")
    | now_in(
        f"{OWN}.framework.tensors",
        """assert_same_float_dtype assert_scalar assert_scalar_int convert_to_tensor_or_sparse_tensor is_tensor
        reduce_sum_n remove_squeezable_dimensions with_same_shape with_shape""",
    )
)
LAYERS = (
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
    | now_in(f"{OWN}.crosses", "SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY sparse_feature_cross")
    | now_in(
        f"{OWN}.embeddings",
        """bow_encoder embed_sequence embedding_lookup_sparse_with_distributed_aggregation embedding_lookup_unique
        safe_embedding_lookup_sparse scattered_embedding_lookup scattered_embedding_lookup_sparse""",
    )
    | now_in(
        f"{OWN}.targets",
        "ProblemType binary_svm_target get_default_binary_metrics_for_eval multi_class_target regression_target",
    )
    | now_in(f"{OWN}.columns.crossed", "crossed_column")
    | now_in(
        f"{OWN}.columns.embedded",
        "embedding_column one_hot_column scattered_embedding_column shared_embedding_columns",
    )
    | now_in(
        f"{OWN}.columns.layers",
        """check_feature_columns input_from_feature_columns joint_weighted_sum_from_feature_columns
        sequence_input_from_feature_columns weighted_sum_from_feature_columns""",
    )
    | now_in(f"{OWN}.columns.numeric", "bucketized_column infer_real_valued_columns real_valued_column")
    | now_in(
        f"{OWN}.columns.parsing",
        """create_feature_spec_for_parsing make_place_holder_tensors_for_base_features
        parse_feature_columns_from_examples parse_feature_columns_from_sequence_examples transform_features""",
    )
    | now_in(
        f"{OWN}.columns.sparse",
        """sparse_column_with_hash_bucket sparse_column_with_integerized_feature sparse_column_with_keys
        sparse_column_with_vocabulary_file weighted_sparse_column""",
    )
)
LOSSES = now_in(
    "tf_slim.losses.loss_ops",
    """absolute_difference add_loss compute_weighted_loss cosine_distance get_losses get_regularization_losses
    get_total_loss hinge_loss log_loss mean_pairwise_squared_error mean_squared_error sigmoid_cross_entropy
    softmax_cross_entropy sparse_softmax_cross_entropy""",
)

SETS = now_in(".ops.sets_impl", "set_difference set_intersection set_size set_union")
CONFUSION = now_in(V1, "confusion_matrix")
# Scripts reach for these through `slim`, which had them from its `import *`.
STRAYS = _DEPRECATION | now_in(".feature_column.feature_column", "InputLayer")
EXPERIMENTAL = now_in(f"{OWN}.framework.python_calls", "experimental")
