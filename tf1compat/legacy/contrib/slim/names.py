"""Where the modules of layers, slim, framework, losses and metrics are.

The public modules list their names (see `members`), so that `import *` brings what it did. The modules below
them show everything in their sources, as they did.
"""

from tf1compat.legacy.contrib.slim import members
from tf1compat.legacy.table import PYTHON, Table, now_in, shortcuts, submodules

_CONTRIB = "tensorflow.contrib"
_OLD_FRAMEWORK = f"{_CONTRIB}.framework.python"
_OLD_LAYERS = f"{_CONTRIB}.layers.python"
_OLD_LOSSES = f"{_CONTRIB}.losses.python"
_OLD_METRICS = f"{_CONTRIB}.metrics.python"
_OLD_SLIM = f"{_CONTRIB}.slim.python.slim"

_DATA = "data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue tfexample_decoder"
_NETS = "alexnet inception inception_v1 inception_v2 inception_v3 overfeat resnet_utils resnet_v1 resnet_v2 vgg"
_TOOLS = "evaluation learning model_analyzer queues summaries"
_LAYER_MODULES = "initializers layers normalization optimizers regularizers rev_block_lib utils"


def _carried_on(old_package: str, package: str, modules: str) -> dict[str, tuple[str, ...]]:
    """Rows for modules that have the same name in a package of tf-slim."""
    return {f"{old_package}.{name}": (module,) for name, module in submodules(package, modules).items()}


def _own(package: str, modules: str) -> tuple[str, ...]:
    return tuple(submodules(f"{members.OWN}{package}", modules).values())


_MODULES = {
    f"{_OLD_FRAMEWORK}.framework.checkpoint_utils": _own(".framework", "checkpoints"),
    f"{_OLD_FRAMEWORK}.framework.experimental": _own(".framework", "python_calls"),
    f"{_OLD_FRAMEWORK}.framework.graph_util": _own(".framework", "graphs"),
    f"{_OLD_FRAMEWORK}.framework.tensor_util": _own(".framework", "tensors"),
    f"{_OLD_FRAMEWORK}.ops.arg_scope": ("tf_slim.ops.arg_scope",),
    f"{_OLD_FRAMEWORK}.ops.audio_ops": (f"{PYTHON}.ops.gen_audio_ops",),
    f"{_OLD_FRAMEWORK}.ops.checkpoint_ops": _own(".framework", "checkpoints"),
    f"{_OLD_FRAMEWORK}.ops.ops": ("tf_slim.ops.framework_ops",),
    f"{_OLD_FRAMEWORK}.ops.prettyprint_ops": _own(".framework", "python_calls"),
    f"{_OLD_FRAMEWORK}.ops.script_ops": _own(".framework", "python_calls"),
    f"{_OLD_FRAMEWORK}.ops.sort_ops": (f"{PYTHON}.ops.sort_ops",),
    f"{_OLD_FRAMEWORK}.ops.variables": (*_own(".framework", "assignment"), "tf_slim.ops.variables"),
    **_carried_on(f"{_OLD_LAYERS}.layers", "tf_slim.layers", f"{_LAYER_MODULES} summaries"),
    f"{_OLD_LAYERS}.layers.embedding_ops": _own("", "embeddings"),
    f"{_OLD_LAYERS}.layers.encoders": _own("", "embeddings"),
    f"{_OLD_LAYERS}.layers.feature_column": _own(".columns", "crossed embedded numeric parsing sparse"),
    f"{_OLD_LAYERS}.layers.feature_column_ops": _own(".columns", "layers numeric parsing"),
    f"{_OLD_LAYERS}.layers.target_column": _own("", "targets"),
    **_carried_on(f"{_OLD_LAYERS}.ops", "tf_slim.layers", "bucketization_op sparse_ops"),
    f"{_OLD_LAYERS}.ops.sparse_feature_cross_op": _own("", "crosses"),
    f"{_OLD_LOSSES}.losses.loss_ops": ("tf_slim.losses.loss_ops",),
    f"{_OLD_LOSSES}.metric_learning": ("tf_slim.losses.metric_learning",),
    f"{_OLD_LOSSES}.metric_learning.metric_loss_ops": ("tf_slim.losses.metric_learning",),
    f"{_CONTRIB}.metrics": ("tf_slim.metrics",),
    **_carried_on(f"{_OLD_METRICS}.metrics", "tf_slim.metrics", "classification"),
    **_carried_on(f"{_OLD_METRICS}.ops", "tf_slim.metrics", "histogram_ops metric_ops"),
    **_carried_on(_OLD_SLIM, "tf_slim", _TOOLS),
    **_carried_on(f"{_OLD_SLIM}.data", "tf_slim.data", _DATA),
    **_carried_on(f"{_OLD_SLIM}.nets", "tf_slim.nets", _NETS),
}

# The modules that `contrib.layers.python.layers` had imported, and `slim` from it.
_IMPORTED_BY_LAYERS = {
    **submodules(".framework", "dtypes ops sparse_tensor tensor_shape"),
    **submodules(
        ".ops",
        """array_ops clip_ops control_flow_ops init_ops math_ops nn nn_ops parsing_ops random_ops resource_variable_ops
        sparse_ops string_ops variable_scope variables""",
    ),
    **submodules(".summary", "summary"),
    **submodules(".training", "moving_averages"),
    **submodules(".util", "deprecation nest"),
    **submodules(f"{_OLD_FRAMEWORK}.framework", "checkpoint_utils"),
    **submodules(f"{_OLD_LAYERS}.ops", "bucketization_op sparse_feature_cross_op"),
    **submodules(f"{_OLD_LOSSES}.losses", "loss_ops"),
    **submodules(f"{_OLD_METRICS}.ops", "metric_ops"),
    **submodules(".platform", "resource_loader"),
    **submodules(_CONTRIB, "lookup"),
    "contrib_framework": f"{_CONTRIB}.framework",
    "contrib_sparse_ops": f"{_OLD_LAYERS}.ops.sparse_ops",
    "contrib_variables": f"{_OLD_FRAMEWORK}.ops.variables",
    "fc": f"{_OLD_LAYERS}.layers.feature_column",
    "fc_core": ".feature_column.feature_column",
    "optimizer_": ".training.optimizer",
    "sparse_tensor_py": ".framework.sparse_tensor",
    "vars_": ".ops.variables",
    "vs": ".ops.variable_scope",
    "logging": ".platform.tf_logging",
    "train": ".training.training",
}
# Package -> the modules that it also offers, by name.
_IMPORTED = {
    f"{_CONTRIB}.framework": submodules(".util", "nest"),
    f"{_CONTRIB}.layers": submodules(f"{_OLD_LAYERS}.layers", "feature_column summaries"),
    f"{_OLD_LAYERS}.layers": _IMPORTED_BY_LAYERS,
    f"{_CONTRIB}.losses": submodules(_OLD_LOSSES, "metric_learning"),
    f"{_CONTRIB}.slim": {
        **_IMPORTED_BY_LAYERS,
        **submodules(_CONTRIB, "losses metrics"),
        **submodules(f"{_OLD_LAYERS}.layers", _LAYER_MODULES),
        **submodules(f"{_OLD_LAYERS}.layers", "embedding_ops encoders feature_column feature_column_ops target_column"),
        **submodules(_OLD_SLIM, f"{_TOOLS} nets"),
        **submodules(f"{_OLD_SLIM}.data", _DATA),
    },
}

TABLE = Table(
    modules=_MODULES,
    moved={
        f"{_CONTRIB}.framework": members.FRAMEWORK,
        f"{_OLD_FRAMEWORK}.framework": members.FRAMEWORK | members.EXPERIMENTAL,
        f"{_OLD_FRAMEWORK}.ops": members.FRAMEWORK | now_in(f"{members.OWN}.framework.python_calls", "print_op"),
        f"{_CONTRIB}.layers": members.LAYERS,
        f"{_OLD_LAYERS}.layers": members.LAYERS | members.STRAYS | members.EXPERIMENTAL,
        f"{_CONTRIB}.losses": members.LOSSES,
        f"{_OLD_LOSSES}.losses": members.LOSSES,
        f"{_CONTRIB}.metrics": members.SETS | members.CONFUSION,
        f"{_OLD_METRICS}.metrics": now_in("tf_slim.metrics.classification", "accuracy f1_score"),
        f"{_OLD_METRICS}.ops.confusion_matrix_ops": members.CONFUSION,
        f"{_OLD_METRICS}.ops.set_ops": members.SETS,
        f"{_CONTRIB}.slim": members.ARG_SCOPE
        | members.VARIABLES
        | members.LAYERS
        | members.STRAYS
        | members.EXPERIMENTAL,
    },
    aliases=shortcuts(_IMPORTED),
    not_restored={
        "tensorflow.contrib.*.DataFrameColumn": ("a column over contrib.learn's data frames", "real_valued_column"),
        "tensorflow.contrib.*.gen_sparse_feature_cross_op": ("an op whose kernel is gone", "sparse_feature_cross"),
        "tensorflow.contrib.*.gen_variable_ops": (
            "an op whose kernel is gone",
            "tf.contrib.framework.zero_initializer",
        ),
    },
)
