"""Where the names of layers, slim, framework, losses and metrics are."""

from tf1compat.legacy.table import Table

TABLE = Table(
    not_restored={
        "contrib.layers": ("the contrib layer library", "tf.layers, or the tf-slim package"),
        "contrib.slim": ("the TF-Slim model library", "the tf-slim package"),
        "contrib.framework": ("a set of variable and scope helpers", "the tf-slim package, tf.train and tf.nest"),
        "contrib.losses": ("the contrib loss library", "tf.losses"),
        "contrib.metrics": ("the contrib metric library", "tf.metrics"),
    },
)
