"""Where the names of `tf.contrib` are.

It joins the packages' tables, and has the rows for the single-file modules and for what core TensorFlow took over.
"""

from tf1compat.legacy.contrib import not_restored
from tf1compat.legacy.contrib.cudnn import names as cudnn
from tf1compat.legacy.contrib.distributions import names as distributions
from tf1compat.legacy.contrib.eager import names as eager
from tf1compat.legacy.contrib.framework import names as framework
from tf1compat.legacy.contrib.graph_editor import names as graph_editor
from tf1compat.legacy.contrib.layers import names as layers
from tf1compat.legacy.contrib.learn import names as learn
from tf1compat.legacy.contrib.legacy_seq2seq import names as legacy_seq2seq
from tf1compat.legacy.contrib.opt import names as opt
from tf1compat.legacy.contrib.rnn import names as rnn
from tf1compat.legacy.contrib.seq2seq import names as seq2seq
from tf1compat.legacy.contrib.slim import names as slim
from tf1compat.legacy.contrib.training import names as training
from tf1compat.legacy.table import PYTHON, V1, Table, each, join, modules_in, now_in, shortcuts, submodules

_OURS = "tf1compat.legacy.contrib"
_CONTRIB = "tensorflow.contrib"

# The keys of the next two dicts leave out `tensorflow.contrib`.
_MODULES = {
    "autograph": (f"{V1}.autograph", f"{V1}.autograph.experimental", f"{PYTHON}.autograph"),
    "cluster_resolver": (f"{V1}.distribute.cluster_resolver",),
    "compiler.jit": (f"{PYTHON}.compiler.xla.jit",),
    "compiler.xla": (f"{PYTHON}.compiler.xla.xla",),
    **each("crf crf.python.ops.crf", modules_in(_OURS, "crf")),
    "data": (f"{_OURS}.data", f"{V1}.data.experimental"),
    "distribute": modules_in(_OURS, "distribute"),
    "feature_column": modules_in(_OURS, "feature_column"),
    "image": modules_in(_OURS, "image image_analysis"),
    "memory_stats": modules_in(_OURS, "memory_stats"),
    "nccl": (f"{PYTHON}.ops.nccl_ops",),
    "resampler": modules_in(_OURS, "resampler"),
    **{name: modules_in(_OURS, name) for name in ("copy_graph", "integrate")},
    "lookup": modules_in(_OURS, "lookup"),
    "model_pruning": modules_in(f"{_OURS}.model_pruning", "masks schedule"),
    "quantize": modules_in(_OURS, "quantize.rewriting"),
    "quantize.python.quant_ops": modules_in(_OURS, "quantize.fake_quantization"),
    "nn": modules_in(_OURS, "nn"),
    "predictor": modules_in(_OURS, "predictor"),
    "signal": (f"{V1}.signal",),
    "tfprof.model_analyzer": modules_in(_OURS, "tfprof"),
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
    "factorization": now_in(
        ".ops.clustering_ops", "COSINE_DISTANCE KMEANS_PLUS_PLUS_INIT KMeans RANDOM_INIT SQUARED_EUCLIDEAN_DISTANCE"
    )
    | now_in(f"{_OURS}.factorization", "KMeansClustering"),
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

_KERAS_MODULES = submodules(
    "tensorflow.keras",
    """activations applications backend callbacks constraints datasets initializers layers losses metrics models
    preprocessing regularizers utils wrappers""",
) | submodules(".keras", "optimizers")

# A public module -> the package of its private modules, and their names. Each is an alias of the public one.
_PRIVATE_MODULES = {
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
    "factorization": ("factorization.python.ops", "clustering_ops kmeans"),
    "feature_column": ("feature_column.python.feature_column", "sequence_feature_column"),
    "image": ("image.python.ops", "dense_image_warp distort_image_ops image_ops interpolate_spline sparse_image_warp"),
    "memory_stats": ("memory_stats.python.ops", "memory_stats_ops"),
    "nccl": ("nccl.python.ops", "nccl_ops"),
    "resampler": ("resampler.python.ops", "resampler_ops"),
    "copy_graph": ("copy_graph.python.util", "copy_elements"),
    "integrate": ("integrate.python.ops", "odes"),
    "lookup": ("lookup", "lookup_ops"),
    "model_pruning": ("model_pruning.python", "layers.layers layers.rnn_cells learning pruning strip_pruning_vars_lib"),
    "quantize": ("quantize.python", "quantize_graph"),
    "nn": ("nn.python.ops", "alpha_dropout cross_entropy scaled_softplus"),
    "predictor": ("predictor", "predictor predictor_factories"),
    "summary": ("summary", "summary"),
}

_OWN_ROWS = Table(
    modules={f"{_CONTRIB}.{name}": sources for name, sources in _MODULES.items()},
    moved={f"{_CONTRIB}.{name}": rows for name, rows in _MOVED.items()},
    aliases={
        **shortcuts(each("keras keras.api.keras", _KERAS_MODULES, _CONTRIB)),
        **{
            f"{_CONTRIB}.{package}.{name}": f"{_CONTRIB}.{public}"
            for public, (package, names) in _PRIVATE_MODULES.items()
            for name in names.split()
        },
    },
)
_PACKAGES = (
    cudnn,
    distributions,
    eager,
    framework,
    graph_editor,
    layers,
    learn,
    legacy_seq2seq,
    opt,
    rnn,
    seq2seq,
    slim,
    training,
)

TABLE = join([*(package.TABLE for package in _PACKAGES), _OWN_ROWS, not_restored.TABLE])
