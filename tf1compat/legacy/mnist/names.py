"""Where the tutorials' modules are."""

from tf1compat.legacy.table import Table

TABLE = Table(
    not_restored={
        "examples": ("the tutorials' code, with the MNIST loader", "tf.keras.datasets.mnist"),
    },
)
