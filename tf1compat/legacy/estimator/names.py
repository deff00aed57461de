"""Where Estimator's names are."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, PYTHON, V1, Table, now_in, submodules

_API = "tensorflow_estimator._api.v1.estimator"
_SRC = "tensorflow_estimator.python.estimator"
_OLD_TPU = "tensorflow.contrib.tpu.python"

_TPU_ESTIMATOR = f"{__package__}.tpu"
_TPU_OPS = f"{PYTHON}.tpu.ops.tpu_ops"
_ESTIMATORS_TPU_MODULES = submodules(f"{_SRC}.tpu", "error_handling tpu_config tpu_context util")
_TPU_MODULES = _ESTIMATORS_TPU_MODULES | submodules(
    ".tpu",
    """bfloat16 datasets device_assignment feature_column functional tensor_tracer topology tpu tpu_feed tpu_function
    tpu_optimizer tpu_sharding tpu_system_metadata training_loop""",
)
_TPU = (
    now_in(".tpu.device_assignment", "DeviceAssignment device_assignment")
    | now_in(".tpu.topology", "Topology")
    | now_in(".tpu.tpu_feed", "InfeedQueue")
    | now_in(".tpu.training_loop", "repeat while_loop")
    | now_in(_TPU_OPS, "infeed_dequeue infeed_dequeue_tuple infeed_enqueue infeed_enqueue_tuple")
    | now_in(_TPU_OPS, "outfeed_dequeue outfeed_dequeue_tuple outfeed_enqueue outfeed_enqueue_tuple")
    | now_in(f"{_SRC}.tpu.tpu_estimator", "export_estimator_savedmodel")
)

_HEADS, _EXTENDERS = f"{__package__}.heads", f"{__package__}.extenders"
_CONTRIB = (
    now_in(_API, "add_metrics")
    | now_in(f"{_SRC}.canned.saved_model_estimator", "SavedModelEstimator")
    | now_in(f"{_SRC}.export.export", "build_supervised_input_receiver_fn_from_input_fn")
)
_CONTRIB_MODULES = "early_stopping export extenders head hooks logit_fns replicate_model_fn saved_model_estimator"

_BOOSTED_TREES = ("an estimator whose kernels are gone", "tensorflow-decision-forests, or scikit-learn's boosting")
_NEEDS_TPU = ("part of the TPU runtime", f"use_tpu=False, or {OLD_ENVIRONMENT}")

TABLE = Table(
    modules={
        "tensorflow.estimator": (_API,),
        "tensorflow.estimator.tpu": (_TPU_ESTIMATOR, f"{_API}.tpu"),
        "tensorflow.estimator.tpu.experimental": (),
        "tensorflow.compat.v2.estimator": ("tensorflow_estimator._api.v2.estimator",),
        f"{PYTHON}.estimator": (_SRC,),
        f"{PYTHON}.estimator.keras": (f"{_SRC}.keras_lib",),
        "tensorflow.contrib.estimator": (_HEADS, _EXTENDERS, f"{_API}.experimental"),
        "tensorflow.contrib.tpu": (_TPU_ESTIMATOR, f"{_API}.tpu", f"{V1}.tpu"),
        f"{_OLD_TPU}.ops.tpu_ops": (_TPU_OPS,),
        f"{_OLD_TPU}.tpu.tpu_estimator": (_TPU_ESTIMATOR, f"{_SRC}.tpu.tpu_estimator"),
        f"{PYTHON}.tpu.tpu_estimator": (_TPU_ESTIMATOR, f"{_SRC}.tpu.tpu_estimator"),
        **{f"{PYTHON}.tpu.{name}": (module,) for name, module in _ESTIMATORS_TPU_MODULES.items()},
        **{f"{_OLD_TPU}.tpu.{name}": (module,) for name, module in _TPU_MODULES.items()},
    },
    moved={"tensorflow.contrib.estimator": _CONTRIB, "tensorflow.contrib.tpu": _TPU},
    aliases={
        f"tensorflow.contrib.estimator.python.estimator.{name}": "tensorflow.contrib.estimator"
        for name in _CONTRIB_MODULES.split()
    },
    not_restored={
        "tensorflow.estimator.BoostedTrees*": _BOOSTED_TREES,
        "tensorflow.python.estimator.canned.boosted_trees*": _BOOSTED_TREES,
        "tensorflow.contrib.estimator.*boosted_trees*": _BOOSTED_TREES,
        "tensorflow.contrib.estimator.*Annotations": (
            "an estimator that labels its layers",
            "tf.estimator.DNNEstimator",
        ),
        "tensorflow.contrib.estimator.RNN*": (
            "a canned recurrent estimator",
            "tf.compat.v2.estimator.experimental.RNNEstimator",
        ),
        "tensorflow.contrib.estimator.multi_head": ("a head of several heads", "tf.estimator.MultiHead"),
        "tensorflow.contrib.estimator.multi_label_head": ("a head for sets of labels", "tf.estimator.MultiLabelHead"),
        "tensorflow.contrib.tpu.?*": _NEEDS_TPU,
        "tensorflow.estimator.tpu.experimental.EmbeddingConfigSpec": _NEEDS_TPU,
        "tensorflow.*data.*CheckpointInputPipelineHook": (
            "an Estimator hook",
            "tf.data.experimental.make_saveable_from_iterator",
        ),
    },
)
