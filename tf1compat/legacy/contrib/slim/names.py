"""Where the names of `tf.contrib.slim` are, and those of `losses` and `metrics`, which tf-slim took over whole."""

from tf1compat.legacy.contrib.framework import names as framework
from tf1compat.legacy.contrib.layers import names as layers
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import V1, Table, each, now_in, shortcuts, submodules

_CONTRIB = "tensorflow.contrib"
_SLIM = f"{_CONTRIB}.slim"
_LOSSES = f"{_CONTRIB}.losses"
_METRICS = f"{_CONTRIB}.metrics"
_PRIVATE = f"{_SLIM}.python.slim"

_DATA = "data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue tfexample_decoder"
_NETS = "alexnet inception inception_v1 inception_v2 inception_v3 overfeat resnet_utils resnet_v1 resnet_v2 vgg"
_TOOLS = "evaluation learning model_analyzer queues summaries"
_LAYER_MODULES = """embedding_ops encoders feature_column feature_column_ops initializers layers normalization
optimizers regularizers rev_block_lib target_column utils"""

# An old package -> its modules that have the same name in tf-slim.
_IN_TF_SLIM = {
    _PRIVATE: submodules("tf_slim", _TOOLS),
    f"{_PRIVATE}.data": submodules("tf_slim.data", _DATA),
    f"{_PRIVATE}.nets": submodules("tf_slim.nets", _NETS),
    f"{_LOSSES}.python.losses": submodules("tf_slim.losses", "loss_ops"),
    f"{_METRICS}.python.metrics": submodules("tf_slim.metrics", "classification"),
    f"{_METRICS}.python.ops": submodules("tf_slim.metrics", "histogram_ops metric_ops"),
}

_LOSS_FUNCTIONS = now_in(
    "tf_slim.losses.loss_ops",
    """absolute_difference add_loss compute_weighted_loss cosine_distance get_losses get_regularization_losses
    get_total_loss hinge_loss log_loss mean_pairwise_squared_error mean_squared_error sigmoid_cross_entropy
    softmax_cross_entropy sparse_softmax_cross_entropy""",
)
_SET_OPS = now_in(".ops.sets_impl", "set_difference set_intersection set_size set_union")
_CONFUSION_MATRIX = now_in(V1, "confusion_matrix")

TABLE = Table(
    modules={
        **{f"{old}.{name}": (module,) for old, modules in _IN_TF_SLIM.items() for name, module in modules.items()},
        **each(
            "metric_learning metric_learning.metric_loss_ops", ("tf_slim.losses.metric_learning",), f"{_LOSSES}.python"
        ),
        _METRICS: ("tf_slim.metrics",),
    },
    moved={
        _SLIM: framework.ARG_SCOPE | framework.VARIABLES | layers.PRIVATE_NAMES,
        _LOSSES: _LOSS_FUNCTIONS,
        f"{_LOSSES}.python.losses": _LOSS_FUNCTIONS,
        _METRICS: _SET_OPS | _CONFUSION_MATRIX,
        f"{_METRICS}.python.metrics": now_in("tf_slim.metrics.classification", "accuracy f1_score"),
        f"{_METRICS}.python.ops.confusion_matrix_ops": _CONFUSION_MATRIX,
        f"{_METRICS}.python.ops.set_ops": _SET_OPS,
    },
    signatures=each(
        "inception inception_v3", {"inception_v3": OldSignature(newer=("create_aux_logits",))}, f"{_PRIVATE}.nets"
    ),
    aliases=shortcuts(
        {
            _SLIM: layers.IMPORTED_MODULES
            | submodules(_CONTRIB, "losses metrics")
            | submodules(layers.PRIVATE, _LAYER_MODULES)
            | submodules(_PRIVATE, f"{_TOOLS} nets")
            | submodules(f"{_PRIVATE}.data", _DATA),
            _LOSSES: submodules(f"{_LOSSES}.python", "metric_learning"),
        }
    ),
)
