"""Where the parts of `tf.contrib` that only moved are, and what became of the rest."""

from tf1compat.legacy.contrib.moved.gone import GONE
from tf1compat.legacy.table import PYTHON, V1, Table, now_in, submodules

_CONTRIB = "tensorflow.contrib"
_DISTRIBUTIONS = ".ops.distributions"


def _ours(modules: str) -> tuple[str, ...]:
    return tuple(f"{__package__}.{module}" for module in modules.split())


# The keys of these tables are below `tensorflow.contrib`.
_MODULES = {
    "autograph": (f"{V1}.autograph", f"{V1}.autograph.experimental", f"{PYTHON}.autograph"),
    "cluster_resolver": (f"{V1}.distribute.cluster_resolver",),
    "compiler.jit": (f"{PYTHON}.compiler.xla.jit",),
    "compiler.xla": (f"{PYTHON}.compiler.xla.xla",),
    "data": (*_ours("data"), f"{V1}.data.experimental"),
    "distribute": _ours("distribute"),
    "distributions": (*_ours("distributions.normal distributions.discrete"), f"{V1}.distributions"),
    "eager": _ours("eager.networks eager.state"),
    "eager.metrics": _ours("eager.metrics"),
    "feature_column": _ours("feature_column"),
    "image": _ours("image"),
    "lookup": _ours("lookup"),
    "nn": _ours("nn"),
    "predictor": _ours("predictor"),
    "signal": (f"{V1}.signal",),
    "tfprof.model_analyzer": _ours("tfprof"),
    "tensorboard.plugins.projector": ("tensorboard.plugins.projector",),
    "tensorboard.plugins.projector.projector_config_pb2": ("tensorboard.plugins.projector.projector_config_pb2",),
}

_MOVED = {
    "batching": now_in(V1, batch_function="nondifferentiable_batch_function"),
    "checkpoint": now_in(f"{V1}.train", "CheckpointManager")
    | now_in(f"{V1}.train.experimental", PythonStateWrapper="PythonState")
    | now_in(".checkpoint.checkpoint", "capture_dependencies list_objects object_metadata")
    | now_in(".trackable.autotrackable", Checkpointable="AutoTrackable")
    | now_in(".trackable.base", CheckpointableBase="Trackable")
    | now_in(".trackable.data_structures", "List Mapping NoDependency")
    | now_in("tensorflow.core.protobuf.trackable_object_graph_pb2", CheckpointableObjectGraph="TrackableObjectGraph"),
    "cluster_resolver": now_in(f"{V1}.distribute.cluster_resolver", UnionClusterResolver="UnionResolver"),
    "deprecated": now_in(
        ".ops.logging_ops",
        "audio_summary histogram_summary image_summary merge_all_summaries merge_summary scalar_summary",
    ),
    "distribute": now_in(
        f"{V1}.distribute",
        """CrossDeviceOps OneDeviceStrategy ReplicaContext get_loss_reduction get_replica_context get_strategy
        has_strategy in_cross_replica_context""",
        DistributionStrategy="Strategy",
        get_distribution_strategy="get_strategy",
        has_distribution_strategy="has_strategy",
    )
    | now_in(".distribute.cross_device_ops", "AllReduceCrossDeviceOps")
    | now_in(".distribute.distribute_config", "DistributeConfig")
    | now_in(".distribute.distribute_lib", "get_cross_replica_context require_replica_context")
    | now_in(".distribute.step_fn", "StandardInputStep StandardSingleLossStep Step"),
    "distributions": now_in(f"{_DISTRIBUTIONS}.beta", "BetaWithSoftplusConcentration")
    | now_in(f"{_DISTRIBUTIONS}.exponential", "ExponentialWithSoftplusRate")
    | now_in(f"{_DISTRIBUTIONS}.gamma", "GammaWithSoftplusConcentrationRate")
    | now_in(f"{_DISTRIBUTIONS}.laplace", "LaplaceWithSoftplusScale")
    | now_in(f"{_DISTRIBUTIONS}.normal", "NormalWithSoftplusScale")
    | now_in(f"{_DISTRIBUTIONS}.student_t", "StudentTWithAbsDfSoftplusScale")
    | now_in(
        f"{_DISTRIBUTIONS}.util",
        """fill_triangular fill_triangular_inverse matrix_diag_transform reduce_weighted_logsumexp softplus_inverse
        tridiag""",
    ),
    "eager": now_in(
        V1,
        "GradientTape TensorSpec custom_gradient enable_eager_execution executing_eagerly function",
        defun="function",
        in_eager_mode="executing_eagerly",
        py_func="py_function",
    )
    | now_in(f"{V1}.train", "Checkpoint")
    | now_in(
        ".eager.backprop",
        "gradients_function",
        implicit_gradients="implicit_grad",
        implicit_value_and_gradients="implicit_val_and_grad",
        value_and_gradients_function="val_and_grad_function",
    )
    | now_in(
        ".eager.context",
        """ASYNC DEVICE_PLACEMENT_EXPLICIT DEVICE_PLACEMENT_SILENT DEVICE_PLACEMENT_WARN SYNC async_clear_error
        async_wait execution_mode num_gpus set_execution_mode set_server_def""",
    )
    | now_in(".eager.remote", "connect_to_remote_host")
    | now_in(".framework.ops", enable_remote_eager_execution="enable_eager_execution_internal", run="eager_run")
    | now_in(
        ".framework.test_util",
        run_all_tests_in_graph_and_eager_modes="run_all_in_graph_and_eager_modes",
        run_test_in_graph_and_eager_modes="run_in_graph_and_eager_modes",
    )
    | now_in(".ops.resource_variable_ops", Variable="ResourceVariable")
    | now_in(".ops.template", make_template="make_template_internal")
    | now_in(".ops.variable_scope", "EagerVariableStore")
    | now_in(".trackable.autotrackable", Checkpointable="AutoTrackable")
    | now_in("tf1compat.legacy.core.devices", list_devices="experimental_list_devices"),
    "factorization": now_in(
        ".ops.clustering_ops", "COSINE_DISTANCE KMEANS_PLUS_PLUS_INIT KMeans RANDOM_INIT SQUARED_EUCLIDEAN_DISTANCE"
    )
    | now_in(f"{__package__}.kmeans", "KMeansClustering"),
    "feature_column": now_in(
        f"{V1}.feature_column",
        """sequence_categorical_column_with_hash_bucket sequence_categorical_column_with_identity
        sequence_categorical_column_with_vocabulary_file sequence_categorical_column_with_vocabulary_list
        sequence_numeric_column""",
    ),
    "lookup": now_in(
        ".ops.lookup_ops",
        """FastHashSpec HasherSpec IdTableWithHashBuckets InitializableLookupTableBase KeyValueTensorInitializer
        LookupInterface MutableHashTable StrongHashSpec TableInitializerBase TextFileIdTableInitializer TextFileIndex
        TextFileInitializer TextFileStringTableInitializer index_table_from_file index_to_string_table_from_file""",
        MutableDenseHashTable="DenseHashTable",
    ),
    "nn": now_in(".ops.nn_ops", "conv1d_transpose nth_element"),
    "proto": now_in(f"{V1}.io", "decode_proto encode_proto"),
    "saved_model.python.saved_model.reader": now_in(
        ".tools.saved_model_utils", "get_saved_model_tag_sets read_saved_model"
    ),
    "staging": now_in(".ops.data_flow_ops", "StagingArea"),
    "stateless": now_in(
        f"{V1}.random",
        "stateless_multinomial stateless_truncated_normal",
        stateless_random_normal="stateless_normal",
        stateless_random_uniform="stateless_uniform",
    ),
    "summary": now_in(
        ".ops.summary_ops_v2",
        """SummaryWriter always_record_summaries audio create_file_writer create_summary_file_writer eval_dir generic
        histogram image import_event initialize never_record_summaries record_summaries_every_n_global_steps scalar
        summary_writer_initializer_op""",
        all_summary_ops="all_v2_summary_ops",
        flush="legacy_raw_flush",
        graph="graph_v1",
        should_record_summaries="_legacy_contrib_should_record_summaries",
    ),
    "tfprof.model_analyzer": now_in(f"{V1}.profiler", "Profiler"),
    "tfprof.tfprof_logger": now_in(f"{V1}.profiler", "write_op_log"),
    "util": now_in(V1, "make_ndarray make_tensor_proto", constant_value="get_static_value")
    | now_in(".framework.meta_graph", "ops_used_by_graph_def stripped_op_list_for_graph"),
}

_KERAS_HOMES = ("keras", "keras.api.keras")
_KERAS_MODULES = submodules(
    "tensorflow.keras",
    """activations applications backend callbacks constraints datasets initializers layers losses metrics models
    preprocessing regularizers utils wrappers""",
) | submodules(".keras", "optimizers")

# A public module -> the package of its private modules, and their names. Each shows all of the public module.
_DEEP_PATHS = {
    "cluster_resolver": (
        "cluster_resolver.python.training",
        """cluster_resolver gce_cluster_resolver kubernetes_cluster_resolver slurm_cluster_resolver
        tfconfig_cluster_resolver tpu_cluster_resolver""",
    ),
    "data": (
        "data.python.ops",
        """batching counter enumerate_ops error_ops get_single_element grouping interleave_ops iterator_ops parsing_ops
        prefetching_ops random_ops readers resampling scan_ops shuffle_ops sliding unique writers""",
    ),
    "distribute": ("distribute.python", "mirrored_strategy one_device_strategy"),
    "distributions": (
        "distributions.python.ops",
        "mvn_diag mvn_full_covariance mvn_tril onehot_categorical relaxed_bernoulli relaxed_onehot_categorical",
    ),
    "eager": ("eager.python", "datasets network saver tfe"),
    "eager.metrics": ("eager.python", "metrics metrics_impl"),
    "factorization": ("factorization.python.ops", "clustering_ops kmeans"),
    "feature_column": ("feature_column.python.feature_column", "sequence_feature_column"),
    "image": ("image.python.ops", "dense_image_warp image_ops"),
    "lookup": ("lookup", "lookup_ops"),
    "nn": ("nn.python.ops", "alpha_dropout cross_entropy scaled_softplus"),
    "predictor": ("predictor", "predictor predictor_factories"),
    "summary": ("summary", "summary"),
}

TABLE = Table(
    modules={f"{_CONTRIB}.{name}": sources for name, sources in _MODULES.items()},
    moved={f"{_CONTRIB}.{name}": rows for name, rows in _MOVED.items()},
    aliases={
        **{f"{_CONTRIB}.{home}.{name}": today for home in _KERAS_HOMES for name, today in _KERAS_MODULES.items()},
        **{
            f"{_CONTRIB}.{package}.{name}": f"{_CONTRIB}.{public}"
            for public, (package, names) in _DEEP_PATHS.items()
            for name in names.split()
        },
    },
    not_restored={f"tensorflow.contrib.{pattern}": advice for pattern, advice in GONE.items()},
)
