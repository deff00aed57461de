"""Where the names of `tf.contrib.training` are."""

from tf1compat.legacy.table import Table, each, modules_in, now_in

_OURS = "tf1compat.legacy.contrib.training"
_TRAINING = "tensorflow.contrib.training"
_PRIVATE = f"{_TRAINING}.python.training"

TABLE = Table(
    modules={
        _TRAINING: modules_in(_OURS, "hparams hparam_parser bucketing sampling device_setter"),
        f"{_PRIVATE}.bucket_ops": modules_in(_OURS, "bucketing"),
        f"{_PRIVATE}.device_setter": modules_in(_OURS, "device_setter"),
        f"{_PRIVATE}.evaluation": ("tf_slim.training.evaluation",),
        f"{_PRIVATE}.hparam": modules_in(_OURS, "hparams hparam_parser"),
        f"{_PRIVATE}.hparam_pb2": modules_in(_OURS, "hparam_proto"),
        **each("resample sampling_ops", modules_in(_OURS, "sampling"), _PRIVATE),
        f"{_PRIVATE}.training": ("tf_slim.training.training",),
    },
    moved={
        _TRAINING: now_in(
            "tf_slim.training.training",
            """add_gradients_summaries clip_gradient_norms clip_gradient_norms_fn create_train_op multiply_gradients
            train""",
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
    },
)
