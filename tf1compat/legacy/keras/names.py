"""Where the modules of TensorFlow 1.15's Keras are in tf-keras. Data only; see `legacy.names`.

Today's `tensorflow.python.keras` is a stale copy whose classes do not mix with `tf.keras`, so
none of it is used. Where a private module held public classes, the v1 API comes first, since
tf-keras's own modules default to the v2 classes.
"""

from tf1compat.legacy.table import Table

_OLD = "tensorflow.python.keras"
_API = "tf_keras.api._v1.keras"
_SRC = "tf_keras.src"


def _src(package: str, modules: str = "") -> tuple[str, ...]:
    """Modules of one tf-keras package, or the package itself."""
    return tuple(f"{_SRC}.{package}.{module}" for module in modules.split()) or (f"{_SRC}.{package}",)


_LAYER_BASES = _src("engine", "base_layer input_spec")
_LAYERS = (f"{_API}.layers", *_LAYER_BASES)
_SAVING = (f"{_API}.models", *_src("saving.legacy", "hdf5_format save saving_utils"))
_SERIALIZATION = _src("saving", "legacy.serialization object_registration")

_PRIVATE_MODULES = {
    "activations": (*_src("activations"), *_SERIALIZATION),
    "applications": (*_src("applications"), f"{_API}.applications", *_src("applications.imagenet_utils")),
    "backend": (*_src("backend"), f"{_API}.backend"),
    "callbacks": _src("callbacks"),
    "distribute.distributed_training_utils": _src(
        "distribute", "distributed_training_utils_v1 distributed_training_utils"
    ),
    "engine": (*_src("engine"), *_LAYER_BASES, *_src("engine.input_layer"), *_src("utils.layer_utils")),
    "engine.base_layer": (*_LAYER_BASES, *_src("engine.node")),
    "engine.network": _src("engine.functional"),
    "engine.saving": _SAVING,
    "engine.training_arrays": _src("engine.training_arrays_v1"),
    "engine.training_distributed": _src("engine.training_distributed_v1"),
    "engine.training_eager": _src("engine.training_eager_v1"),
    "engine.training_generator": _src("engine.training_generator_v1"),
    "engine.training_utils": _src("engine", "training_utils_v1 training_utils"),
    "initializers": (f"{_API}.initializers", *_src("initializers"), *_SERIALIZATION),
    "layers": (*_LAYERS, *_src("layers")),
    "layers.advanced_activations": _LAYERS,
    "layers.convolutional": (*_LAYERS, *_src("layers.convolutional", "base_conv base_separable_conv")),
    "layers.convolutional_recurrent": (*_LAYERS, *_src("layers.rnn", "base_conv_rnn base_conv_lstm")),
    "layers.core": _LAYERS,
    "layers.cudnn_recurrent": _LAYERS,
    "layers.dense_attention": (*_LAYERS, *_src("layers.attention.base_dense_attention")),
    "layers.embeddings": _LAYERS,
    "layers.local": (*_LAYERS, *_src("layers.locally_connected.locally_connected_utils")),
    "layers.merge": (*_LAYERS, *_src("layers.merging.base_merge")),
    "layers.noise": _LAYERS,
    "layers.normalization": (*_LAYERS, *_src("layers.normalization.batch_normalization")),
    "layers.normalization_v2": _src("layers.normalization.batch_normalization"),
    "layers.pooling": (
        *_LAYERS,
        *_src("layers.pooling", "base_pooling1d base_pooling2d base_pooling3d"),
        *_src("layers.pooling", "base_global_pooling1d base_global_pooling2d base_global_pooling3d"),
    ),
    "layers.recurrent": (*_LAYERS, *_src("layers.rnn.dropout_rnn_cell_mixin")),
    "layers.recurrent_v2": _src("layers.rnn", "gru lstm gru_lstm_utils"),
    "layers.rnn_cell_wrapper_v2": _src("layers.rnn.cell_wrappers"),
    "layers.serialization": (*_src("layers.serialization"), *_LAYERS),
    "layers.wrappers": _LAYERS,
    "losses": (*_src("losses"), f"{_API}.losses"),
    "metrics": (*_src("metrics"), f"{_API}.metrics"),
    "models": (f"{_API}.models", *_src("models"), *_src("models.cloning"), *_LAYERS),
    "optimizer_v2": _src("optimizers.legacy"),
    "optimizer_v2.learning_rate_schedule": _src("optimizers.schedules.learning_rate_schedule"),
    "optimizers": (*_src("optimizers.optimizer_v1"), *_src("optimizers"), *_SERIALIZATION),
    "premade": _src("premade_models"),
    "preprocessing.image": (*_src("preprocessing.image"), f"{_API}.preprocessing.image"),
    "preprocessing.sequence": (*_src("preprocessing.sequence"), f"{_API}.preprocessing.sequence"),
    "saving": (*_src("saving.legacy"), *_SAVING),
    "saving.save": _SAVING,
    "utils": (*_src("utils"), f"{_API}.utils", *_SERIALIZATION, *_src("utils.layer_utils")),
    "utils.generic_utils": (*_src("utils.generic_utils"), *_SERIALIZATION),
    "utils.tf_utils": _src("utils", "tf_utils control_flow_util"),
}

_MODULES = {
    "tensorflow.keras": (_API,),
    "tensorflow.layers": (f"{_API}.__internal__.legacy.layers",),
    "tensorflow.nn.rnn_cell": (f"{_API}.__internal__.legacy.rnn_cell",),
    _OLD: (_SRC,),
    f"{_OLD}.api": (),
    f"{_OLD}.api._v1": (),
    f"{_OLD}.api._v2": (),
    f"{_OLD}.api._v2.keras": ("tf_keras.api._v2.keras",),
    **{f"{_OLD}.{module}": sources for module, sources in _PRIVATE_MODULES.items()},
}

_SCHEDULES = f"{_SRC}.optimizers.schedules.learning_rate_schedule"
_OLD_CONFIG_FORMAT = {
    name: f"{_SRC}.saving.legacy.serialization:{name}"
    for name in ("deserialize_keras_object", "serialize_keras_object")
}

_MOVED = {
    "tensorflow.keras.experimental": {
        "LinearCosineDecay": f"{_SCHEDULES}:LinearCosineDecay",
        "NoisyLinearCosineDecay": f"{_SCHEDULES}:NoisyLinearCosineDecay",
    },
    # Today's pair writes and expects the config format of Keras 3.
    "tensorflow.keras.utils": _OLD_CONFIG_FORMAT,
    f"{_OLD}.utils": _OLD_CONFIG_FORMAT,
    f"{_OLD}.engine.network": {"Network": f"{_SRC}.engine.functional:Functional"},
    f"{_OLD}.layers": {
        "GRU_v2": f"{_SRC}.layers.rnn.gru:GRU",
        "GRUCell_v2": f"{_SRC}.layers.rnn.gru:GRUCell",
        "LSTM_v2": f"{_SRC}.layers.rnn.lstm:LSTM",
        "LSTMCell_v2": f"{_SRC}.layers.rnn.lstm:LSTMCell",
    },
    f"{_OLD}.layers.convolutional": {
        "Deconv2D": f"{_API}.layers:Conv2DTranspose",
        "Deconv3D": f"{_API}.layers:Conv3DTranspose",
        "Deconvolution2D": f"{_API}.layers:Conv2DTranspose",
        "Deconvolution3D": f"{_API}.layers:Conv3DTranspose",
    },
    f"{_OLD}.optimizer_v2.rmsprop": {"RMSProp": f"{_API}.optimizers:RMSprop"},
}

TABLE = Table(
    modules=_MODULES,
    moved=_MOVED,
    aliases={f"{_OLD}.api._v1.keras": "tensorflow.keras", f"{_OLD}.api.keras": "tensorflow.keras"},
    constants={"tensorflow.keras.__version__": "2.2.4-tf", f"{_OLD}.__version__": "2.2.4-tf"},
    not_restored={
        "*keras.wrappers": ("the scikit-learn wrapper", "the scikeras package"),
        "*keras.mixed_precision.experimental": ("the preview of mixed precision", "tf.keras.mixed_precision"),
        "*keras.*.PeepholeLSTMCell": ("an LSTM cell with peepholes", "tf.nn.rnn_cell.LSTMCell(use_peepholes=True)"),
        "*keras.*.export_saved_model": ("a SavedModel exporter", "model.save"),
        "*keras.*.load_from_saved_model": ("a SavedModel loader", "tf.keras.models.load_model"),
        "*keras.*.terminate_keras_multiprocessing_pools": ("a clean-up for data workers", "the enqueuer's stop method"),
        "*keras.*.HDF5Matrix": ("an array read lazily from a file", "an h5py dataset"),
        "*keras.*.convert_all_kernels_in_model": ("a converter for Theano weights", "numpy.flip on each kernel"),
        "*keras.*.multi_gpu_*": ("data parallelism over GPUs", "tf.distribute.MirroredStrategy"),
    },
)
