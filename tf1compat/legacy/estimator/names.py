"""Where Estimator's names are."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, Table

TABLE = Table(
    modules={
        "tensorflow.estimator": ("tensorflow_estimator._api.v1.estimator",),
        "tensorflow.estimator.tpu": ("tf1compat.legacy.estimator.tpu", "tensorflow_estimator._api.v1.estimator.tpu"),
        "tensorflow.contrib.tpu": ("tf1compat.legacy.estimator.tpu", "tensorflow_estimator._api.v1.estimator.tpu"),
    },
    not_restored={
        "data.experimental.CheckpointInputPipelineHook": (
            "an Estimator hook",
            OLD_ENVIRONMENT,
        ),
    },
)
