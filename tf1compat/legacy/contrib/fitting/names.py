"""Where the names of training, opt and learn are."""

from tf1compat.legacy.mnist.names import DOWNLOAD, LOADER
from tf1compat.legacy.table import OLD_ENVIRONMENT, V1, Table, now_in

_OLD_TRAINING = "tensorflow.contrib.training"
_OLD_OPT = "tensorflow.contrib.opt"
_OLD_LEARN = "tensorflow.contrib.learn.python.learn"


def _ours(package: str, modules: str) -> tuple[str, ...]:
    return tuple(f"{__package__}.{package}.{module}" for module in modules.split())


def _rows(package: str, modules: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """A key may name several old modules of `package`."""
    return {f"{package}.{name}": sources for names, sources in modules.items() for name in names.split()}


_TRAINING = _ours("training", "hparams assignments bucketing sampling placement")
_LOOPS = (
    now_in(
        "tf_slim.training.training",
        "add_gradients_summaries clip_gradient_norms clip_gradient_norms_fn create_train_op multiply_gradients train",
    )
    | now_in(
        "tf_slim.training.evaluation",
        """StopAfterNEvalsHook SummaryAtEndHook checkpoints_iterator evaluate_once evaluate_repeatedly
        get_or_create_eval_step wait_for_new_checkpoint""",
    )
    | now_in(
        "tensorflow_estimator.python.estimator.inputs.queues.feeding_queue_runner",
        FeedingQueueRunner="_FeedingQueueRunner",
    )
)
_TRAINING_MODULES = {
    "bucket_ops": _ours("training", "bucketing"),
    "device_setter": _ours("training", "placement"),
    "evaluation": ("tf_slim.training.evaluation",),
    "hparam": _ours("training", "hparams assignments"),
    "hparam_pb2": _ours("training", "hparam_proto"),
    "resample sampling_ops": _ours("training", "sampling"),
    "training": ("tf_slim.training.training",),
}
_OPT_MODULES = {
    "adam_gs_optimizer adamax lazy_adam_gs_optimizer lazy_adam_optimizer nadam_optimizer": _ours("opt", "adam"),
    "addsign powersign": _ours("opt", "signs"),
    "external_optimizer": _ours("opt", "external"),
    "lars_optimizer reg_adagrad_optimizer": _ours("opt", "scaled"),
    "moving_average_optimizer multitask_optimizer_wrapper variable_clipping_optimizer": _ours("opt", "wrappers"),
    "sign_decay": _ours("opt", "sign_decay"),
    "weight_decay_optimizers": _ours("opt", "weight_decay"),
}
# By name, so that a script that wants only ModeKeys does not load Estimator.
_LEARN = (
    now_in(f"{__package__}.learn.keys", "ModeKeys PredictionKey ProblemType TaskType")
    | now_in(
        f"{__package__}.learn.canned",
        """DNNClassifier DNNLinearCombinedClassifier DNNLinearCombinedRegressor DNNRegressor LinearClassifier
        LinearRegressor""",
    )
    | now_in(f"{__package__}.learn.estimator", "Estimator NotFittedError SKCompat")
    | now_in(f"{__package__}.learn.experiment", "Experiment")
    | now_in(
        f"{__package__}.learn.feeding", "infer_real_valued_columns_from_input infer_real_valued_columns_from_input_fn"
    )
    | now_in(f"{__package__}.learn.run_config", "RunConfig")
    | now_in(f"{__package__}.learn.specs", "MetricSpec ModelFnOps")
    | now_in(f"{V1}.train", "NanLossDuringTrainingError")
)
_LEARN_MODULES = {
    "estimators.constants estimators.prediction_key": _ours("learn", "keys"),
    "estimators.dnn estimators.dnn_linear_combined estimators.linear": _ours("learn", "canned"),
    "estimators.estimator": _ours("learn", "estimator feeding"),
    "estimators.model_fn metric_spec": _ours("learn", "specs keys"),
    "estimators.run_config": _ours("learn", "run_config keys"),
    "experiment learn_runner": _ours("learn", "experiment"),
    "learn_io learn_io.numpy_io learn_io.pandas_io": _ours("learn", "inputs"),
    "monitors": _ours("learn", "monitors"),
    "datasets": _ours("learn", "datasets"),
    "datasets.base": (*_ours("learn", "datasets"), DOWNLOAD),
    "datasets.mnist": LOADER,
    "preprocessing": _ours("learn", "text vocabulary"),
    "preprocessing.categorical preprocessing.categorical_vocabulary": _ours("learn", "vocabulary"),
    "preprocessing.text": _ours("learn", "text vocabulary"),
}
_LEARN_SHORTCUTS = ("datasets", "learn_runner", "monitors", "preprocessing")

_SYNTHETIC = ("a maker of toy data", "sklearn.datasets.make_circles")
_CLUSTER_OPTIMIZERS = "AGN agn_ DropStale drop_stale ElasticAverage elastic_average ModelAverage model_average"
_FOR_CLUSTERS = ("part of an optimizer for a cluster of workers", "tf.train.SyncReplicasOptimizer")
_FULL_MATRIX = ("an optimizer with a full-matrix preconditioner", f"tf.train.AdagradOptimizer, or {OLD_ENVIRONMENT}")

TABLE = Table(
    modules={
        _OLD_TRAINING: _TRAINING,
        **_rows(f"{_OLD_TRAINING}.python.training", _TRAINING_MODULES),
        _OLD_OPT: _ours("opt", "adam weight_decay wrappers signs scaled"),
        **_rows(f"{_OLD_OPT}.python.training", _OPT_MODULES),
        **_rows(_OLD_LEARN, _LEARN_MODULES),
    },
    moved={
        _OLD_TRAINING: _LOOPS,
        _OLD_OPT: now_in(f"{__package__}.opt.external", "ExternalOptimizerInterface ScipyOptimizerInterface"),
        **dict.fromkeys(("tensorflow.contrib.learn", _OLD_LEARN, f"{_OLD_LEARN}.estimators"), _LEARN),
    },
    aliases={
        **{f"tensorflow.contrib.learn.{name}": f"{_OLD_LEARN}.{name}" for name in _LEARN_SHORTCUTS},
        **{f"{home}.io": f"{_OLD_LEARN}.learn_io" for home in ("tensorflow.contrib.learn", _OLD_LEARN)},
    },
    not_restored={
        "tensorflow.contrib.learn.?*": (
            "part of the forerunner of Estimator",
            f"tf.estimator and tf.data, or {OLD_ENVIRONMENT}",
        ),
        "tensorflow.contrib.learn.*.load_boston": ("a data set of house prices", "tf.keras.datasets.boston_housing"),
        "tensorflow.contrib.learn.*.make_dataset": _SYNTHETIC,
        "tensorflow.contrib.learn.*.synthetic": _SYNTHETIC,
        "tensorflow.contrib.learn.*.text_datasets": (
            "a loader of DBpedia",
            "base.load_csv_without_header on its files",
        ),
        **{f"tensorflow.contrib.opt.*{name}*": _FOR_CLUSTERS for name in _CLUSTER_OPTIMIZERS.split()},
        **{f"tensorflow.contrib.opt.*{name}*": _FULL_MATRIX for name in ("GGT", "ggt", "Shampoo", "shampoo")},
        "tensorflow.contrib.training.*[sS]equence*": (
            "part of a queue for truncated backpropagation",
            "tf.data's window or scan",
        ),
    },
)
