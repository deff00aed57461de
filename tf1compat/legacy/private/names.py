"""Where the modules and names that left `tensorflow.python` are."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, Table

_PYTHON = "tensorflow.python"
_V1 = "tensorflow.compat.v1"
_OWN = "tf1compat.legacy.private"
_KERAS = "tf_keras.src"
_LAYERS = f"{_KERAS}.legacy_tf_layers"
_PUBLIC_LAYERS = "tf_keras.api._v1.keras.__internal__.legacy.layers"


def _full(module: str) -> str:
    """A name below `tensorflow.python` is written from its first dot."""
    return _PYTHON + module if module.startswith(".") else module


def _now_in(module: str, names: str = "", **renamed: str) -> dict[str, str]:
    """Rows for `names` that kept their spelling in `module`, and for those that did not."""
    spellings = {name: name for name in names.split()} | renamed
    return {old: f"{_full(module)}:{new}" for old, new in spellings.items()}


# Today's `layers` and `rnn_cell_impl` are stale copies, whose classes do not mix with the public ones.
_CELLS = (f"{_KERAS}.layers.rnn.legacy_cells", f"{_KERAS}.layers.rnn.legacy_cell_wrappers", ".ops.rnn_cell_impl")
_INPUT_SPEC = f"{_KERAS}.engine.input_spec"
_BINDINGS = (
    ".pywrap_tensorflow",
    ".training.py_checkpoint_reader",
    ".training.quantize_training",
    ".client.pywrap_tf_session",
    ".client._pywrap_events_writer",
    ".pywrap_tfe",
    ".lib.io._pywrap_file_io",
    ".util._pywrap_stat_summarizer",
    ".util._pywrap_tfprof",
    ".util._pywrap_transform_graph",
    ".util._pywrap_util_port",
    ".util._pywrap_utils",
)
_TRAINING_OPS = (".ops.gen_training_ops",)

_MODULES = {
    # The package held nearly all of the public API, and bound some subpackages' names to a module within.
    _PYTHON: (_PYTHON, _V1, ".ops.standard_ops", ".framework.framework_lib", ".proto_exports"),
    ".compat": (".compat", ".util.compat"),
    ".feature_column": (".feature_column", ".feature_column.feature_column_lib"),
    ".layers": (".layers", _PUBLIC_LAYERS),
    ".ops": (".ops", ".framework.ops"),
    ".profiler": (".profiler", ".profiler.profiler"),
    ".saved_model": (".saved_model", ".saved_model.saved_model"),
    ".summary": (".summary", ".summary.summary"),
    # Modules that moved whole.
    ".distribute.all_reduce": (".distribute.v1.all_reduce",),
    ".distribute.distribution_strategy_context": (".distribute.distribute_lib",),
    ".feature_column.dense_features": (f"{_KERAS}.feature_column.dense_features",),
    ".feature_column.dense_features_v2": (f"{_KERAS}.feature_column.dense_features_v2",),
    ".layers.base": (f"{_LAYERS}.base", _INPUT_SPEC),
    ".layers.convolutional": (f"{_LAYERS}.convolutional",),
    ".layers.core": (f"{_LAYERS}.core",),
    ".layers.layers": (_PUBLIC_LAYERS, f"{_LAYERS}.convolutional"),
    ".layers.normalization": (f"{_LAYERS}.normalization",),
    ".layers.pooling": (f"{_LAYERS}.pooling",),
    ".ops.losses.loss_reduction": (f"{_KERAS}.utils.losses_utils",),
    ".ops.rnn_cell": _CELLS,
    ".ops.rnn_cell_impl": _CELLS,
    ".pywrap_tensorflow": _BINDINGS,
    ".pywrap_tensorflow_internal": _BINDINGS,
    ".training.checkpoint_management": (".checkpoint.checkpoint_management",),
    ".training.distribute": (".distribute.distribute_lib",),
    ".training.distribution_strategy_context": (".distribute.distribute_lib",),
    ".training.gen_training_ops": _TRAINING_OPS,
    ".training.saving.functional_saver": (".checkpoint.functional_saver",),
    ".training.tracking.base": (".trackable.base", ".checkpoint.restore"),
    ".training.tracking.data_structures": (".trackable.data_structures",),
    ".training.tracking.graph_view": (".checkpoint.graph_view",),
    ".training.tracking.layer_utils": (".trackable.layer_utils",),
    ".training.tracking.python_state": (".trackable.python_state",),
    ".training.tracking.tracking": (".trackable.autotrackable", ".trackable.resource", ".trackable.asset"),
    ".training.tracking.util": (".checkpoint.checkpoint",),
    ".training.training_ops": _TRAINING_OPS,
    "tensorflow.compiler.xla.experimental.xla_sharding.xla_sharding": (".compiler.xla.experimental.xla_sharding",),
    "tensorflow.core.protobuf.graph_debug_info_pb2": ("tensorflow.core.framework.graph_debug_info_pb2",),
    "tensorflow.tools.graph_transforms": (f"{_OWN}.graph_transforms",),
    # Modules that were split.
    ".distribute.input_lib": (".distribute.input_lib", ".distribute.v1.input_lib", ".distribute.input_util"),
    ".distribute.values": (
        ".distribute.values",
        ".distribute.distribute_utils",
        ".distribute.ps_values",
        ".distribute.tpu_values",
    ),
    ".eager.tape": (".eager.tape", ".eager.record"),
    ".ops.gen_dataset_ops": (".ops.gen_dataset_ops", ".ops.gen_optional_ops"),
    ".saved_model.utils_impl": (".saved_model.utils_impl", ".saved_model.path_helpers"),
}

# What `tensorflow.python` bound to modules elsewhere, by the name that it gave each.
_SHORTCUTS = {
    **{
        name: f".ops.{name}"
        for name in [
            "array_ops",
            "check_ops",
            "clip_ops",
            "control_flow_ops",
            "control_flow_util",
            "data_flow_ops",
            "functional_ops",
            "gen_array_ops",
            "gen_control_flow_ops",
            "gen_data_flow_ops",
            "gen_io_ops",
            "gen_math_ops",
            "gen_nn_ops",
            "gen_resource_variable_ops",
            "gen_state_ops",
            "gen_string_ops",
            "list_ops",
            "math_ops",
            "metrics",
            "nn",
            "nn_ops",
            "ragged",
            "random_ops",
            "resource_variable_ops",
            "rnn",
            "rnn_cell",
            "sets",
            "sparse_ops",
            "state_ops",
            "tensor_array_ops",
        ]
    },
    **{
        name: f".framework.{name}"
        for name in [
            "common_shapes",
            "config",
            "constant_op",
            "dtypes",
            "errors",
            "errors_impl",
            "graph_util",
            "random_seed",
            "sparse_tensor",
            "tensor_shape",
            "tensor_spec",
            "tensor_util",
        ]
    },
    **{
        name: f".platform.{name}"
        for name in ["app", "flags", "gfile", "resource_loader", "sysconfig", "test", "tf_logging"]
    },
    **{name: f".util.{name}" for name in ["deprecation", "dispatch", "function_utils", "nest", "tf_inspect"]},
    "bitwise": ".ops.bitwise_ops",
    "context": ".eager.context",
    "distributions": ".ops.distributions.distributions",
    "file_io": ".lib.io.file_io",
    "image": ".ops.image_ops",
    "initializers": ".ops.initializers_ns",
    "linalg": ".ops.linalg.linalg",
    "logging": ".platform.tf_logging",
    "losses": ".ops.losses.losses",
    "manip": ".ops.manip_ops",
    "python_io": ".lib.io.python_io",
    "signal": ".ops.signal.signal",
    "train": ".training.training",
    "vs": ".ops.variable_scope",
}

_CONTROL_FLOW = (
    _now_in(".ops.cond", "cond cond_for_tf_v2")
    | _now_in(".ops.control_flow_assert", "Assert")
    | _now_in(".ops.control_flow_case", "case case_v2")
    | _now_in(".ops.control_flow_switch_case", "switch_case")
    | _now_in(".ops.while_loop", "while_loop while_loop_v2")
)
_GRAPH_BUILDING = (
    _now_in(".framework.indexed_slices", "IndexedSlices IndexedSlicesValue")
    | _now_in(".framework.indexed_slices", "convert_to_tensor_or_indexed_slices convert_n_to_tensor_or_indexed_slices")
    | _now_in(".framework.indexed_slices", "internal_convert_to_tensor_or_indexed_slices")
    | _now_in(".framework.indexed_slices", "internal_convert_n_to_tensor_or_indexed_slices")
    | _now_in(".framework.stack", "default_session", _DefaultStack="DefaultStack")
    | _now_in(".framework.tensor", "Tensor disable_tensor_equality enable_tensor_equality")
    | _now_in(".framework.tensor_conversion", "convert_to_tensor_v2")
    | _now_in(".framework.tensor_conversion_registry", "register_tensor_conversion_function")
    | _now_in(_V1, "convert_to_tensor")
    | _now_in(f"{_OWN}.shapes", "RegisterShape")
)
_STACKING = _now_in(".ops.array_ops_stack", "stack unstack")
_BESSEL = _now_in(".ops.gen_special_math_ops", "bessel_i0e bessel_i1e BesselI0e BesselI1e")
_BINCOUNT = _now_in(".ops.bincount_ops", "bincount bincount_v1")
_CROPPING = _now_in(".ops.random_crop_ops", "random_crop")
_VARIABLES = _now_in(".ops.ref_variable", "RefVariable") | _now_in(
    ".ops.variable_v1", "VariableV1 is_variable_initialized"
)
_FREEZING = _now_in(".framework.convert_to_constants", "convert_variables_to_constants")
_FEATURE_LAYERS = _now_in("tf_keras.api._v1.keras.layers", "DenseFeatures Layer")
_SEQUENCE_FEATURES = _now_in(f"{_KERAS}.feature_column.sequence_feature_column", "SequenceFeatures")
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

_MOVED = {
    _PYTHON: _VARIABLES | _now_in(f"{_OWN}.shapes", "RegisterShape"),
    # These modules chose the v2 classes when they loaded.
    ".data": _now_in(f"{_V1}.data", "Dataset FixedLengthRecordDataset TextLineDataset TFRecordDataset"),
    ".data.experimental": _now_in(
        f"{_V1}.data.experimental",
        "Counter CsvDataset RandomDataset SqlDataset choose_from_datasets make_batched_features_dataset "
        "make_csv_dataset sample_from_datasets",
    ),
    ".framework.device": _now_in(_V1, "DeviceSpec"),
    # The rest lost names.
    ".data.ops.dataset_ops": (
        {f"{kind}Dataset": f"{_PYTHON}.data.ops.{module}_op:_{kind}Dataset" for kind, module in _DATASETS.items()}
        | _now_in(".data.ops.cache_op", "CacheDataset")
        | _now_in(".data.ops.options", "AutotuneAlgorithm Options")
    ),
    ".data.ops.iterator_ops": _now_in(".data.ops.iterator_ops", IteratorV2="OwnedIterator"),
    ".distribute.distribute_lib": _now_in(".distribute.distribute_utils", "get_loss_reduction"),
    ".eager.context": _now_in(".eager.context", VirtualDeviceConfiguration="LogicalDeviceConfiguration"),
    ".eager.def_function": _now_in(_FUNCTIONS, "UnliftedInitializerVariable"),
    ".eager.function": _now_in(_FUNCTIONS, "Function", defun="function"),
    ".feature_column.feature_column_lib": _FEATURE_LAYERS | _SEQUENCE_FEATURES,
    ".feature_column.feature_column_v2": _now_in(".feature_column.feature_column_v2_types", "FeatureColumn"),
    ".feature_column.sequence_feature_column": _SEQUENCE_FEATURES,
    ".framework.common_shapes": _now_in(
        f"{_OWN}.shapes",
        "call_cpp_shape_fn has_fully_defined_shape rank scalar_shape unchanged_shape unknown_shape",
    ),
    ".framework.config": _now_in(
        f"{_V1}.config.experimental", "get_virtual_device_configuration set_virtual_device_configuration"
    ),
    ".framework.graph_util": _FREEZING,
    ".framework.graph_util_impl": _FREEZING,
    ".framework.op_def_registry": _now_in(f"{_OWN}.op_definitions", "get_registered_ops"),
    ".framework.ops": _GRAPH_BUILDING,
    ".framework.tensor_shape": _now_in(f"{_OWN}.shapes", "matrix scalar vector"),
    ".framework.tensor_util": _now_in(".ops.shape_util", "maybe_set_static_shape shape_tensor"),
    ".ops": _GRAPH_BUILDING,
    ".ops.array_ops": _STACKING | _now_in(".ops.tensor_getitem_override", "_slice_helper"),
    ".ops.control_flow_grad": _CONTROL_FLOW,
    ".ops.control_flow_ops": _CONTROL_FLOW,
    ".ops.control_flow_v2_toggles": _now_in(f"{_V1}.experimental", "output_all_intermediates"),
    ".ops.custom_gradient": _now_in(".ops.handle_data_util", "copy_handle_data"),
    ".ops.gen_math_ops": _BESSEL,
    ".ops.gradients_util": _now_in(".eager.backprop_util", "IsTrainable"),
    ".ops.math_ops": _BESSEL | _BINCOUNT,
    ".ops.nn": _now_in(".ops.rnn", "bidirectional_dynamic_rnn dynamic_rnn raw_rnn static_rnn static_state_saving_rnn"),
    ".ops.nn_grad": _now_in(".ops.nn_fused_batch_norm_grad", "_BatchNormGrad _FusedBatchNormGradGrad"),
    ".ops.nn_impl": (
        _now_in(".ops.nn_impl_distribute", "compute_average_loss scale_regularization_loss")
        | _now_in(".ops.nn_impl", l2_normalize_v2="l2_normalize")
    ),
    ".ops.random_ops": _CROPPING,
    ".ops.standard_ops": _CONTROL_FLOW | _STACKING | _BESSEL | _BINCOUNT | _CROPPING | _VARIABLES,
    ".ops.variable_scope": (
        _now_in(".ops.ref_variable", "default_variable_creator")
        | _now_in(".ops.resource_variable_ops", "default_variable_creator_v2")
        | _now_in(".ops.resource_variables_toggle", "disable_resource_variables enable_resource_variables")
        | _now_in(".ops.resource_variables_toggle", "resource_variables_enabled")
        | _now_in(".ops.variable_v1", variable="VariableV1")
    ),
    ".ops.variables": _VARIABLES,
    ".saved_model.loader_impl": _now_in(".saved_model.loader_impl", _parse_saved_model="parse_saved_model"),
    ".tools.freeze_graph": _now_in(f"{_OWN}.freezing", "freeze_graph freeze_graph_with_def_protos"),
    ".tpu.tpu": _now_in(".tpu.tpu_replication", "TPUReplicateContext outside_compilation"),
    ".tpu.tpu_strategy_util": _now_in(".distribute.cluster_resolver.tpu.tpu_cluster_resolver", "initialize_tpu_system"),
    ".training.experimental.mixed_precision": _now_in(
        f"{_V1}.train.experimental",
        "disable_mixed_precision_graph_rewrite enable_mixed_precision_graph_rewrite",
    ),
    ".training.tracking.tracking": _now_in(".trackable.asset", TrackableAsset="Asset"),
    ".training.training": _now_in(".training.quantize_training", "do_quantize_training_on_graphdef"),
    ".util.nest": _now_in(".util.nest", is_sequence="is_nested"),
}

TABLE = Table(
    modules={_full(old): tuple(map(_full, sources)) for old, sources in _MODULES.items()},
    moved={_full(old): rows for old, rows in _MOVED.items()},
    aliases={
        "tensorflow.pywrap_tensorflow": f"{_PYTHON}.pywrap_tensorflow",
        **{f"{_PYTHON}.{name}": _full(module) for name, module in _SHORTCUTS.items()},
    },
    not_restored={
        "python.data.experimental.ops.stats_*": ("part of tf.data's statistics", "the TensorFlow profiler"),
        "python.debug.cli.curses_*": ("the debugger's full-screen interface", 'ui_type="readline"'),
        "python.eager.execution_callbacks": ("a check of eager results", "tf.debugging.enable_check_numerics"),
        "python.eager.profiler*": ("the eager profiler", "tf.profiler.experimental of TensorFlow 2"),
        "python.ops.*tensor_forest_ops": ("a set of ops whose kernels are gone", OLD_ENVIRONMENT),
        "python.profiler.profile_context": ("a profiler of every session", "tf.profiler.Profiler"),
    },
)
