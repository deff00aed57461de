"""Where Estimator's names are."""

from tf1compat.legacy.table import Table

TABLE = Table(
    not_restored={
        "estimator": ("the Estimator API", "tf.keras or tf.train.MonitoredTrainingSession"),
        "data.experimental.CheckpointInputPipelineHook": (
            "an Estimator hook",
            "tf.data.experimental.make_saveable_from_iterator",
        ),
    },
)
