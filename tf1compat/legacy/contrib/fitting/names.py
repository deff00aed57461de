"""Where the names of training, opt and learn are."""

from tf1compat.legacy.mnist.names import LOADER
from tf1compat.legacy.table import Table

TABLE = Table(
    modules={"tensorflow.contrib.learn.python.learn.datasets.mnist": LOADER},
    not_restored={
        "contrib.opt": ("the contrib optimizer library", "the optimizers of tf.train, or scipy.optimize"),
        "contrib.training": ("a set of training helpers such as HParams", "tf.train, and argparse for settings"),
        "contrib.learn": ("the forerunner of Estimator", "tf.keras and tf.keras.preprocessing"),
    },
)
