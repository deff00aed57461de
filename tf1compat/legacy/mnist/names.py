"""Where the tutorials' modules are."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, Table

LOADER = tuple(f"{__package__}.{module}" for module in ("loader", "batches"))
DOWNLOAD = f"{__package__}.download"

TABLE = Table(
    modules={
        "tensorflow.examples.tutorials.mnist.input_data": LOADER,
        "tensorflow.examples.tutorials.mnist.mnist": (f"{__package__}.network",),
    },
    not_restored={
        "tensorflow.examples.saved_model": ("a set of TensorFlow's own tests", OLD_ENVIRONMENT),
        "tensorflow.examples.speech_commands": ("an example in TensorFlow's source tree", "a copy of that folder"),
        "tensorflow.models": (
            "a set of example models",
            "a copy from the tutorials of the tensorflow/models repository",
        ),
    },
)
