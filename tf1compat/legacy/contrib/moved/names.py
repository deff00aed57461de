"""Where the parts of `tf.contrib` that only moved are."""

from tf1compat.legacy.table import Table

TABLE = Table(
    not_restored={
        "contrib.data": ("the contrib input pipeline library", "tf.data.experimental"),
        "contrib.lookup": ("the lookup table library", "tf.lookup"),
        "contrib.summary": ("the summary writer for eager and conditional code", "tf.summary"),
        "contrib.eager": ("the preview of eager execution", "tf.enable_eager_execution and tf.GradientTape"),
        "contrib.keras": ("the first home of tf.keras", "tf.keras"),
        "contrib.distributions": ("the probability library", "tf.distributions, or tensorflow-probability"),
        "contrib.signal": ("the signal processing library", "tf.signal"),
        "contrib.image": ("the contrib image library", "tf.image"),
        "contrib.tensorboard": ("TensorBoard's plugins", "tensorboard.plugins"),
    },
)
