"""Where the single names are that left a module of `tensorflow.python`."""

from tf1compat.legacy.table import PYTHON, V1, now_in

_OWN = "tf1compat.legacy.private"

_TENSOR = now_in("tf1compat.legacy.core.tensor_class", "Tensor")
_CONTROL_FLOW = (
    now_in(".ops.cond", "cond cond_for_tf_v2")
    | now_in(".ops.control_flow_assert", "Assert")
    | now_in(".ops.control_flow_case", "case case_v2 _case_helper")
    | now_in(".ops.control_flow_switch_case", "switch_case")
    | now_in(".ops.while_loop", "while_loop while_loop_v2")
)
_GRAPH_BUILDING = (
    now_in(".framework.indexed_slices", "IndexedSlices IndexedSlicesValue")
    | now_in(".framework.indexed_slices", "convert_to_tensor_or_indexed_slices convert_n_to_tensor_or_indexed_slices")
    | now_in(".framework.indexed_slices", "internal_convert_to_tensor_or_indexed_slices")
    | now_in(".framework.indexed_slices", "internal_convert_n_to_tensor_or_indexed_slices")
    | now_in(".framework.stack", "default_session", _DefaultStack="DefaultStack")
    | now_in(".framework.tensor", "disable_tensor_equality enable_tensor_equality")
    | _TENSOR
    | now_in(".framework.tensor_conversion", "convert_to_tensor_v2")
    | now_in(".framework.tensor_conversion_registry", "register_tensor_conversion_function")
    | now_in(V1, "convert_to_tensor name_scope")
    | now_in(f"{_OWN}.shapes", "RegisterShape")
    | now_in(f"{_OWN}.tensor_types", "_TensorLike is_dense_tensor_like register_dense_tensor_like_type")
)
_STACKING = now_in(".ops.array_ops_stack", "stack unstack")
_BESSEL = now_in(".ops.gen_special_math_ops", "bessel_i0e bessel_i1e BesselI0e BesselI1e")
_BINCOUNT = now_in(".ops.bincount_ops", "bincount bincount_v1")
_CROPPING = now_in(".ops.random_crop_ops", "random_crop")
_VARIABLES = now_in(".ops.ref_variable", "RefVariable") | now_in(
    ".ops.variable_v1", "VariableV1 is_variable_initialized"
)
_FREEZING = now_in(".framework.convert_to_constants", "convert_variables_to_constants")
_FEATURE_LAYERS = now_in("tf_keras.api._v1.keras.layers", "DenseFeatures Layer")
_SEQUENCE_FEATURES = now_in("tf_keras.src.feature_column.sequence_feature_column", "SequenceFeatures")
_REPLICAS = now_in(".distribute.distribute_utils", "get_loss_reduction") | now_in(f"{V1}.distribute", "ReplicaContext")
_FUNCTIONS = ".eager.polymorphic_function.polymorphic_function"
# The module of `data.ops` in which each dataset class now has a leading underscore.
_DATASETS = {
    "Batch": "batch",
    "Concatenate": "concatenate",
    "Filter": "filter",
    "FlatMap": "flat_map",
    "Interleave": "interleave",
    "Map": "map",
    "PaddedBatch": "padded_batch",
    "ParallelInterleave": "interleave",
    "ParallelMap": "map",
    "Prefetch": "prefetch",
    "Range": "range",
    "Repeat": "repeat",
    "Shard": "shard",
    "Shuffle": "shuffle",
    "Skip": "skip",
    "SparseTensorSlice": "from_sparse_tensor_slices",
    "Take": "take",
    "Tensor": "from_tensors",
    "TensorSlice": "from_tensor_slices",
    "Window": "window",
    "Zip": "zip",
}

MOVED = {
    PYTHON: _TENSOR | _VARIABLES | now_in(f"{_OWN}.shapes", "RegisterShape"),
    # These modules chose the v2 classes when they loaded.
    ".data": now_in(f"{V1}.data", "Dataset FixedLengthRecordDataset TextLineDataset TFRecordDataset"),
    ".data.experimental": now_in(
        f"{V1}.data.experimental",
        "Counter CsvDataset RandomDataset SqlDataset choose_from_datasets make_batched_features_dataset "
        "make_csv_dataset sample_from_datasets",
    ),
    ".framework.device": now_in(V1, "DeviceSpec"),
    ".framework.framework_lib": _TENSOR | now_in(V1, "DeviceSpec convert_to_tensor name_scope"),
    # The remaining modules are still there, but have lost these names.
    ".autograph.pyct.compiler": now_in(".autograph.pyct.loader", ast_to_object="load_ast")
    | now_in(".autograph.pyct.parser", ast_to_source="unparse"),
    ".data.ops.dataset_ops": (
        {f"{kind}Dataset": f"{PYTHON}.data.ops.{module}_op:_{kind}Dataset" for kind, module in _DATASETS.items()}
        | now_in(".data.ops.cache_op", "CacheDataset")
        | now_in(".data.ops.options", "AutotuneAlgorithm Options")
    ),
    ".data.ops.iterator_ops": now_in(".data.ops.iterator_ops", IteratorV2="OwnedIterator"),
    ".distribute.distribute_lib": _REPLICAS,
    ".eager.context": now_in(".eager.context", VirtualDeviceConfiguration="LogicalDeviceConfiguration"),
    ".eager.def_function": now_in(_FUNCTIONS, "UnliftedInitializerVariable"),
    ".eager.function": now_in(_FUNCTIONS, "Function", defun="function"),
    ".feature_column.feature_column_lib": _FEATURE_LAYERS | _SEQUENCE_FEATURES,
    ".feature_column.feature_column_v2": now_in(".feature_column.feature_column_v2_types", "FeatureColumn"),
    ".feature_column.sequence_feature_column": _SEQUENCE_FEATURES,
    ".framework.common_shapes": now_in(
        f"{_OWN}.shapes",
        "call_cpp_shape_fn has_fully_defined_shape rank scalar_shape unchanged_shape unknown_shape",
    ),
    ".framework.config": now_in(
        f"{V1}.config.experimental", "get_virtual_device_configuration set_virtual_device_configuration"
    ),
    ".framework.graph_util": _FREEZING,
    ".framework.graph_util_impl": _FREEZING,
    ".framework.op_def_registry": now_in(f"{_OWN}.op_definitions", "get_registered_ops"),
    ".framework.ops": _GRAPH_BUILDING,
    ".framework.tensor_shape": now_in(f"{_OWN}.shapes", "matrix scalar vector"),
    ".framework.tensor_util": now_in(".ops.shape_util", "maybe_set_static_shape shape_tensor"),
    ".ops": _GRAPH_BUILDING,
    ".ops.array_ops": _STACKING | now_in(".ops.tensor_getitem_override", "_slice_helper"),
    ".ops.control_flow_grad": _CONTROL_FLOW,
    ".ops.control_flow_ops": _CONTROL_FLOW,
    ".ops.control_flow_v2_toggles": now_in(f"{V1}.experimental", "output_all_intermediates"),
    ".ops.custom_gradient": now_in(".ops.handle_data_util", "copy_handle_data"),
    ".ops.gen_math_ops": _BESSEL,
    ".ops.gradients_util": now_in(".eager.backprop_util", "IsTrainable"),
    ".ops.linalg.linear_operator_util": now_in(
        ".ops.linalg_ops",
        cholesky_solve_with_broadcast="cholesky_solve",
        matrix_triangular_solve_with_broadcast="matrix_triangular_solve",
    ),
    ".ops.math_ops": _BESSEL | _BINCOUNT,
    ".ops.nn": now_in(".ops.rnn", "bidirectional_dynamic_rnn dynamic_rnn raw_rnn static_rnn static_state_saving_rnn"),
    ".ops.nn_grad": now_in(".ops.nn_fused_batch_norm_grad", "_BatchNormGrad _FusedBatchNormGradGrad"),
    ".ops.nn_impl": (
        now_in(".ops.nn_impl_distribute", "compute_average_loss scale_regularization_loss")
        | now_in(".ops.nn_impl", l2_normalize_v2="l2_normalize")
    ),
    ".ops.random_ops": _CROPPING,
    ".ops.standard_ops": _CONTROL_FLOW | _STACKING | _BESSEL | _BINCOUNT | _CROPPING | _VARIABLES,
    ".ops.variable_scope": (
        now_in(".ops.ref_variable", "default_variable_creator")
        | now_in(".ops.resource_variable_ops", "default_variable_creator_v2")
        | now_in(".ops.resource_variables_toggle", "disable_resource_variables enable_resource_variables")
        | now_in(".ops.resource_variables_toggle", "resource_variables_enabled")
        | now_in(".ops.variable_v1", variable="VariableV1")
    ),
    ".ops.variables": _VARIABLES,
    ".saved_model.loader_impl": now_in(".saved_model.loader_impl", _parse_saved_model="parse_saved_model"),
    ".tpu.tpu": now_in(".tpu.tpu_replication", "TPUReplicateContext outside_compilation"),
    ".tpu.tpu_strategy_util": now_in(".distribute.cluster_resolver.tpu.tpu_cluster_resolver", "initialize_tpu_system"),
    ".training.distribute": _REPLICAS,
    ".training.experimental.mixed_precision": now_in(
        f"{V1}.train.experimental",
        "disable_mixed_precision_graph_rewrite enable_mixed_precision_graph_rewrite",
    ),
    ".training.tracking.tracking": now_in(".trackable.asset", TrackableAsset="Asset"),
    ".training.training": now_in(".training.quantize_training", "do_quantize_training_on_graphdef"),
    ".util.nest": now_in(".util.nest", is_sequence="is_nested"),
    ".util.tf_inspect": now_in(f"{_OWN}.introspection", "getfullargspec"),
}
