"""What to tell a user about a TensorFlow 1.15 name that is not restored. Imports no TensorFlow."""

from fnmatch import fnmatchcase

from tf1compat.legacy.names import PRIVATE_PACKAGES

_OLD_ENVIRONMENT = "TensorFlow 1.15.5 on Python 3.7"
_ADDONS = "the retired tensorflow-addons package, or " + _OLD_ENVIRONMENT

# Pattern, less "tensorflow." -> (what it was, what to use). It covers all names below it; the first match wins.
NOT_RESTORED = {
    "contrib.layers": ("the contrib layer library", "tf.layers, or the tf-slim package"),
    "contrib.slim": ("the TF-Slim model library", "the tf-slim package"),
    "contrib.framework": ("a set of variable and scope helpers", "the tf-slim package, tf.train and tf.nest"),
    "contrib.losses": ("the contrib loss library", "tf.losses"),
    "contrib.metrics": ("the contrib metric library", "tf.metrics"),
    "contrib.rnn": ("the contrib RNN library", "tf.nn.rnn_cell and tf.nn.static_rnn"),
    "contrib.cudnn_rnn": ("the cuDNN RNN library", "tf.keras.layers.CuDNNLSTM or CuDNNGRU"),
    "contrib.*seq2seq": ("a sequence-to-sequence library", _OLD_ENVIRONMENT),
    "contrib.crf": ("the conditional random field library", _ADDONS),
    "contrib.opt": ("the contrib optimizer library", "the optimizers of tf.train, or scipy.optimize"),
    "contrib.training": ("a set of training helpers such as HParams", "tf.train, and argparse for settings"),
    "contrib.learn": ("the forerunner of Estimator", "tf.keras and tf.keras.preprocessing"),
    "contrib.data": ("the contrib input pipeline library", "tf.data.experimental"),
    "contrib.lookup": ("the lookup table library", "tf.lookup"),
    "contrib.summary": ("the summary writer for eager and conditional code", "tf.summary"),
    "contrib.eager": ("the preview of eager execution", "tf.enable_eager_execution and tf.GradientTape"),
    "contrib.keras": ("the first home of tf.keras", "tf.keras"),
    "contrib.distributions": ("the probability library", "tf.distributions, or tensorflow-probability"),
    "contrib.signal": ("the signal processing library", "tf.signal"),
    "contrib.image": ("the contrib image library", "tf.image"),
    "contrib.tensorboard": ("TensorBoard's plugins", "tensorboard.plugins"),
    "contrib.*": ("part of tf.contrib, which TensorFlow 2 dropped", _OLD_ENVIRONMENT),
    "estimator": ("the Estimator API", "tf.keras or tf.train.MonitoredTrainingSession"),
    "examples": ("the tutorials' code, with the MNIST loader", "tf.keras.datasets.mnist"),
    "pywrap_tensorflow": ("the binding to the C++ runtime", "public names such as tf.train.NewCheckpointReader"),
    "data.experimental.CheckpointInputPipelineHook": (
        "an Estimator hook",
        "tf.data.experimental.make_saveable_from_iterator",
    ),
    "data.experimental.MapVectorizationOptions": ("a pipeline optimization", "Dataset.batch before Dataset.map"),
    "data.experimental.*[sS]tats*": ("part of tf.data's statistics", "the TensorFlow profiler"),
    "*keras.wrappers": ("the scikit-learn wrapper", "the scikeras package"),
    "*keras.mixed_precision.experimental": ("the preview of mixed precision", "tf.keras.mixed_precision"),
    "*keras.*.PeepholeLSTMCell": ("an LSTM cell with peepholes", "tf.nn.rnn_cell.LSTMCell(use_peepholes=True)"),
    "*keras.*.export_saved_model": ("a SavedModel exporter", "model.save"),
    "*keras.*.load_from_saved_model": ("a SavedModel loader", "tf.keras.models.load_model"),
    "*keras.*.terminate_keras_multiprocessing_pools": ("a clean-up for data workers", "the enqueuer's stop method"),
    "*keras.*.HDF5Matrix": ("an array read lazily from a file", "an h5py dataset"),
    "*keras.*.convert_all_kernels_in_model": ("a converter for Theano weights", "numpy.flip on each kernel"),
    "*keras.*.multi_gpu_*": ("data parallelism over GPUs", "tf.distribute.MirroredStrategy"),
    "lite.experimental.nn": ("a set of RNN cells for TensorFlow Lite", "tf.keras.layers.LSTM"),
    "lite.experimental.get_potentially_supported_ops": ("a list of convertible ops", "tf.lite.TFLiteConverter"),
    "raw_ops.CompareAndBitpack": ("an op whose kernel is gone", "tf.greater and tf.bitwise"),
    "raw_ops.*GradAccumDebug": ("a TPU debugging op whose kernel is gone", _OLD_ENVIRONMENT),
    "tpu.experimental.*Parameters": ("a TPU embedding setting", "tf.tpu.experimental.embedding"),
}


def explain(name: str) -> str | None:
    """Why a full dotted name is missing, or None if TensorFlow 1.15 did not have it either."""
    if name.rpartition(".")[2].startswith("__"):
        return None
    path = name.removeprefix("tensorflow.")
    for pattern, (what, instead) in NOT_RESTORED.items():
        if fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}.*"):
            return f"{name} was {what} in TensorFlow 1. tf1compat does not restore it. Use {instead}."
    if name.startswith(tuple(f"{package}." for package in PRIVATE_PACKAGES)):
        return (
            f"{name} is not in today's TensorFlow. If TensorFlow 1 had it, it was private, and tf1compat does not "
            f"restore it. Use the public tf name for the same thing, or {_OLD_ENVIRONMENT}."
        )
    return None
