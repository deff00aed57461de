"""What is patched for random seeds, and for the same numbers from the public API."""

# These get their rules when a graph is first given a seed, and follow them only in such a graph.
_COUNTED = {
    "tensorflow.python.data.ops.dataset_ops": ["DatasetV1._make_initializable_iterator"],
    "tensorflow.python.feature_column.feature_column_v2": ["IdentityCategoricalColumn._transform_input_tensor"],
    "tensorflow.python.framework.ops": ["get_gradient_function"],
    "tensorflow.python.framework.random_seed": ["get_seed"],
    "tensorflow.python.ops.array_ops": [
        *("_constant_if_small", "boolean_mask", "matrix_diag", "matrix_diag_part", "matrix_set_diag", "one_hot"),
        *("ones_like_v2", "reshape", "sparse_placeholder", "split", "transpose", "zeros_like_impl"),
    ],
    "tensorflow.python.ops.clip_ops": ["clip_by_global_norm"],
    "tensorflow.python.ops.confusion_matrix": ["confusion_matrix"],
    "tensorflow.python.ops.embedding_ops": ["embedding_lookup_sparse_impl"],
    "tensorflow.python.ops.image_ops_impl": [
        *("_CheckAtLeast3DImage", "crop_to_bounding_box", "decode_image", "per_image_standardization"),
    ],
    "tensorflow.python.ops.linalg_ops": ["norm"],
    "tensorflow.python.ops.math_grad": ["_GatherDropNegatives", "_ReduceGradientArgs"],
    "tensorflow.python.ops.math_ops": [
        *("_ReductionDims", "_unsorted_segment_N", "count_nonzero_v2", "linspace_nd", "reduced_shape", "tensordot"),
    ],
    "tensorflow.python.ops.nn_impl": ["fused_batch_norm", "moments"],
    "tensorflow.python.ops.nn_ops": ["dropout_v2"],
    "tensorflow.python.ops.parsing_ops": ["parse_example_v2", "parse_single_example_v2"],
    "tensorflow.python.ops.random_ops": ["random_gamma", "random_uniform"],
    "tensorflow.python.ops.resource_variable_ops": ["BaseResourceVariable.sparse_read"],
    "tensorflow.python.ops.special_math_ops": ["einsum"],
    "tensorflow.python.ops.tensor_array_ops": ["_GraphTensorArray.size"],
    "tensorflow.python.ops.tensor_getitem_override": ["_slice_helper"],
    "tensorflow.python.training.gradient_descent": [
        "GradientDescentOptimizer._resource_apply_sparse_duplicate_indices"
    ],
    "tensorflow.python.training.saver": ["BaseSaverBuilder._AddShardedSaveOpsForV2"],
    "tf_keras.src.activations": ["selu", "softmax"],
    "tf_keras.src.backend": ["RandomGenerator.random_normal", "RandomGenerator.random_uniform", "resize_images"],
    "tf_keras.src.layers": ["Conv2DTranspose.call", "Dropout.call", "Flatten.call", "TimeDistributed.call"],
    "tf_keras.src.layers.convolutional.base_conv": ["Conv.build"],
    "tf_keras.src.layers.normalization.batch_normalization": ["BatchNormalizationBase._fused_batch_norm"],
    "tf_keras.src.layers.rnn.dropout_rnn_cell_mixin": ["_generate_dropout_mask"],
    "tf_keras.src.regularizers": ["L1.__call__", "L1L2.__call__", "L2.__call__"],
    "tf_keras.src.utils.losses_utils": ["compute_weighted_loss"],
    "tf_keras.src.utils.metrics_utils": ["sparse_categorical_matches"],
}

PATCHES: dict[str, str] = {
    "tensorflow.python.framework.ops:Graph.seed": "the first graph seed turns on the counting of ops",
    "tf_keras.src.backend:RandomGenerator.make_legacy_seed": "a layer's own seed is the same at each call",
    "tensorflow.python.ops.control_flow_ops:WhileContext.BuildLoop": "a seeded loop draws in order of iteration",
    "tensorflow.python.ops.resource_variable_ops:BaseResourceVariable.initialized_value": "it is unimplemented today",
    "tensorflow.python.ops.variable_scope:_VariableStore._get_single_variable": "a regularization loss is a tensor",
    **{
        f"{module}:{name}": "an op's seed is the number of ops that 1.15 had built before it"
        for module, names in _COUNTED.items()
        for name in names
    },
}
