"""Where the modules that left `tensorflow.python` are. Single names are in `moved_names`."""

from tf1compat.legacy.private.moved_names import MOVED
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import OLD_ENVIRONMENT, PYTHON, V1, Table, each, in_full, shortcuts, submodules

_KERAS = "tf_keras.src"
_LAYERS = f"{_KERAS}.legacy_tf_layers"
_PUBLIC_LAYERS = "tf_keras.api._v1.keras.__internal__.legacy.layers"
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
    PYTHON: (PYTHON, V1, ".ops.standard_ops", ".framework.framework_lib", ".proto_exports"),
    ".compat": (".compat", ".util.compat"),
    ".feature_column": (".feature_column", ".feature_column.feature_column_lib"),
    ".layers": (".layers", _PUBLIC_LAYERS),
    ".ops": (".ops", ".framework.ops"),
    ".profiler": (".profiler", ".profiler.profiler"),
    ".saved_model": (".saved_model", ".saved_model.saved_model"),
    ".summary": (".summary", ".summary.summary"),
    # Modules that moved whole.
    ".autograph.core.naming": (".autograph.pyct.naming",),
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
    ".util.deprecation_wrapper": (".util.module_wrapper",),
    "tensorflow.compiler.xla.experimental.xla_sharding.xla_sharding": (".compiler.xla.experimental.xla_sharding",),
    "tensorflow.core.protobuf.graph_debug_info_pb2": ("tensorflow.core.framework.graph_debug_info_pb2",),
    "tensorflow.tools.graph_transforms": ("tf1compat.legacy.private.graph_transforms",),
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

# The modules that `tensorflow.python` had imported, by the name that it gave each.
_IMPORTED_BY_PYTHON = {
    **submodules(
        ".ops",
        """array_ops check_ops clip_ops control_flow_ops control_flow_util data_flow_ops functional_ops gen_array_ops
        gen_control_flow_ops gen_data_flow_ops gen_io_ops gen_math_ops gen_nn_ops gen_resource_variable_ops
        gen_state_ops gen_string_ops list_ops math_ops metrics nn nn_ops ragged random_ops resource_variable_ops rnn
        rnn_cell sets sparse_ops state_ops tensor_array_ops""",
    ),
    **submodules(
        ".framework",
        """common_shapes config constant_op dtypes errors errors_impl graph_util random_seed sparse_tensor tensor_shape
        tensor_spec tensor_util""",
    ),
    **submodules(".platform", "app flags gfile resource_loader sysconfig test tf_logging"),
    **submodules(".util", "deprecation dispatch function_utils nest tf_inspect"),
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

# Scripts that define cells get these from `import *`.
_IMPORTED_BY_CELLS = {
    **submodules(".framework", "constant_op dtypes ops tensor_shape tensor_util"),
    **submodules(".keras", "activations initializers"),
    **submodules(".ops", "array_ops clip_ops init_ops math_ops nn_ops partitioned_variables"),
    **submodules(".util", "nest"),
    "base_layer": ".layers.base",
    "logging": ".platform.tf_logging",
    "vs": ".ops.variable_scope",
}
_IMPORTED = {PYTHON: _IMPORTED_BY_PYTHON, ".ops.rnn_cell": _IMPORTED_BY_CELLS, ".ops.rnn_cell_impl": _IMPORTED_BY_CELLS}

TABLE = Table(
    modules={in_full(old): tuple(map(in_full, sources)) for old, sources in _MODULES.items()},
    moved={in_full(old): rows for old, rows in MOVED.items()},
    signatures={
        f"{PYTHON}.tools.freeze_graph": each(
            "freeze_graph freeze_graph_with_def_protos",
            OldSignature(renamed={"variable_names_blacklist": "variable_names_denylist"}),
        )
    },
    aliases={
        "tensorflow.pywrap_tensorflow": f"{PYTHON}.pywrap_tensorflow",
        **shortcuts(_IMPORTED),
    },
    not_restored={
        "tensorflow.python.data.experimental.ops.stats_*": ("part of tf.data's statistics", "the TensorFlow profiler"),
        "tensorflow.python.debug.cli.curses_*": ("the debugger's full-screen interface", 'ui_type="readline"'),
        "tensorflow.python.eager.execution_callbacks": (
            "a check of eager results",
            "tf.debugging.enable_check_numerics",
        ),
        "tensorflow.python.eager.profiler*": ("the eager profiler", "tf.profiler.experimental of TensorFlow 2"),
        "tensorflow.python.ops.*tensor_forest_ops": ("a set of ops whose kernels are gone", OLD_ENVIRONMENT),
        "tensorflow.python.profiler.profile_context": ("a profiler of every session", "tf.profiler.Profiler"),
    },
)
