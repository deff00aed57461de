"""Where the modules of TensorFlow 1.15's Keras are in tf-keras. Data only; see `legacy.names`.

Today's `tensorflow.python.keras` is a stale copy whose classes do not mix with `tf.keras`, so
none of it is used. Where a private module held public classes, the v1 API comes first, since
tf-keras's own modules default to the v2 classes.
"""

from tf1compat.legacy.keras.shared_names import API, OURS, SRC, shared_rows
from tf1compat.legacy.keras.standalone.names import TABLE as _STANDALONE
from tf1compat.legacy.table import Table, join, modules_in, now_in

_OLD = "tensorflow.python.keras"
_ROOTS = ("tensorflow.keras", _OLD)

_LAYER_BASES = modules_in(f"{SRC}.engine", "base_layer input_spec")
_LAYERS = (f"{API}.layers", *_LAYER_BASES)
_SAVING = (f"{API}.models", *modules_in(f"{SRC}.saving.legacy", "hdf5_format save saving_utils"))
_SERIALIZATION = modules_in(f"{SRC}.saving", "legacy.serialization object_registration")

_PRIVATE_MODULES = {
    "activations": (f"{SRC}.activations", *_SERIALIZATION),
    "backend": (f"{SRC}.backend", f"{API}.backend"),
    "callbacks": (f"{SRC}.callbacks",),
    "distribute.distributed_training_utils": modules_in(
        f"{SRC}.distribute", "distributed_training_utils_v1 distributed_training_utils"
    ),
    "engine": (f"{SRC}.engine", *_LAYER_BASES, f"{SRC}.engine.input_layer", f"{SRC}.utils.layer_utils"),
    "engine.base_layer": (*_LAYER_BASES, f"{SRC}.engine.node"),
    "engine.network": (f"{SRC}.engine.functional",),
    "engine.saving": _SAVING,
    "engine.training_arrays": (f"{SRC}.engine.training_arrays_v1",),
    "engine.training_distributed": (f"{SRC}.engine.training_distributed_v1",),
    "engine.training_eager": (f"{SRC}.engine.training_eager_v1",),
    "engine.training_generator": (f"{SRC}.engine.training_generator_v1",),
    "engine.training_utils": modules_in(f"{SRC}.engine", "training_utils_v1 training_utils"),
    "initializers": (f"{API}.initializers", f"{SRC}.initializers", *_SERIALIZATION),
    "layers": (*_LAYERS, f"{SRC}.layers"),
    "layers.advanced_activations": _LAYERS,
    "layers.convolutional": (*_LAYERS, *modules_in(f"{SRC}.layers.convolutional", "base_conv base_separable_conv")),
    "layers.convolutional_recurrent": (*_LAYERS, *modules_in(f"{SRC}.layers.rnn", "base_conv_rnn base_conv_lstm")),
    "layers.core": _LAYERS,
    "layers.cudnn_recurrent": _LAYERS,
    "layers.dense_attention": (*_LAYERS, f"{SRC}.layers.attention.base_dense_attention"),
    "layers.embeddings": _LAYERS,
    "layers.local": (*_LAYERS, f"{SRC}.layers.locally_connected.locally_connected_utils"),
    "layers.merge": (*_LAYERS, f"{SRC}.layers.merging.base_merge"),
    "layers.noise": _LAYERS,
    "layers.normalization": (*_LAYERS, f"{SRC}.layers.normalization.batch_normalization"),
    "layers.normalization_v2": (f"{SRC}.layers.normalization.batch_normalization",),
    "layers.pooling": (
        *_LAYERS,
        *modules_in(f"{SRC}.layers.pooling", "base_pooling1d base_pooling2d base_pooling3d"),
        *modules_in(f"{SRC}.layers.pooling", "base_global_pooling1d base_global_pooling2d base_global_pooling3d"),
    ),
    "layers.recurrent": (*_LAYERS, f"{SRC}.layers.rnn.dropout_rnn_cell_mixin"),
    "layers.recurrent_v2": modules_in(f"{SRC}.layers.rnn", "gru lstm gru_lstm_utils"),
    "layers.rnn_cell_wrapper_v2": (f"{SRC}.layers.rnn.cell_wrappers",),
    "layers.serialization": (f"{SRC}.layers.serialization", *_LAYERS),
    "layers.wrappers": _LAYERS,
    "losses": (f"{SRC}.losses", f"{API}.losses"),
    "metrics": (f"{SRC}.metrics", f"{API}.metrics"),
    "models": (f"{API}.models", f"{SRC}.models", f"{SRC}.models.cloning", *_LAYERS),
    "optimizer_v2": (f"{SRC}.optimizers.legacy",),
    "optimizer_v2.learning_rate_schedule": (f"{SRC}.optimizers.schedules.learning_rate_schedule",),
    "optimizers": (f"{SRC}.optimizers.optimizer_v1", f"{SRC}.optimizers", *_SERIALIZATION),
    "premade": (f"{SRC}.premade_models",),
    "saving": (f"{SRC}.saving.legacy", *_SAVING),
    "saving.save": _SAVING,
    "utils": (f"{SRC}.utils", f"{API}.utils", *_SERIALIZATION, f"{SRC}.utils.layer_utils"),
    "utils.generic_utils": (f"{SRC}.utils.generic_utils", *_SERIALIZATION),
    "utils.tf_utils": modules_in(f"{SRC}.utils", "tf_utils control_flow_util"),
}

_MODULES = {
    "tensorflow.keras": (API,),
    "tensorflow.layers": (f"{API}.__internal__.legacy.layers",),
    "tensorflow.nn.rnn_cell": (f"{API}.__internal__.legacy.rnn_cell",),
    _OLD: (SRC,),
    f"{_OLD}.api": (),
    f"{_OLD}.api._v1": (),
    f"{_OLD}.api._v2": (),
    f"{_OLD}.api._v2.keras": ("tf_keras.api._v2.keras",),
    **{f"{_OLD}.{module}": sources for module, sources in _PRIVATE_MODULES.items()},
}

_SCHEDULES = f"{SRC}.optimizers.schedules.learning_rate_schedule"
_MODELS = now_in(f"{OURS}.methods", "model_from_yaml") | now_in(f"{OURS}.saving", "save_model")

_MOVED = {
    "tensorflow.keras.experimental": {
        "LinearCosineDecay": f"{_SCHEDULES}:LinearCosineDecay",
        "NoisyLinearCosineDecay": f"{_SCHEDULES}:NoisyLinearCosineDecay",
    },
    "tensorflow.keras.models": _MODELS,
    **{f"{_OLD}.{module}": _MODELS for module in ("models", "saving", "saving.save", "engine.saving")},
    f"{_OLD}.utils.conv_utils": now_in(f"{OURS}.utilities", "convert_kernel"),
    f"{_OLD}.utils.io_utils": now_in(f"{OURS}.utilities", "HDF5Matrix"),
    f"{_OLD}.utils.layer_utils": now_in(f"{OURS}.utilities", "convert_all_kernels_in_model"),
    f"{_OLD}.utils.multi_gpu_utils": now_in(f"{OURS}.utilities", "multi_gpu_model"),
    f"{_OLD}.engine.network": {"Network": f"{SRC}.engine.functional:Functional"},
    f"{_OLD}.layers": {
        "GRU_v2": f"{SRC}.layers.rnn.gru:GRU",
        "GRUCell_v2": f"{SRC}.layers.rnn.gru:GRUCell",
        "LSTM_v2": f"{SRC}.layers.rnn.lstm:LSTM",
        "LSTMCell_v2": f"{SRC}.layers.rnn.lstm:LSTMCell",
    },
    f"{_OLD}.layers.convolutional": {
        "Deconv2D": f"{API}.layers:Conv2DTranspose",
        "Deconv3D": f"{API}.layers:Conv3DTranspose",
        "Deconvolution2D": f"{API}.layers:Conv2DTranspose",
        "Deconvolution3D": f"{API}.layers:Conv3DTranspose",
    },
    f"{_OLD}.optimizer_v2.rmsprop": {"RMSProp": f"{API}.optimizers:RMSprop"},
}

_ALIASES = {f"{_OLD}.api._v1.keras": "tensorflow.keras", f"{_OLD}.api.keras": "tensorflow.keras"}
_NOT_RESTORED = {
    f"{root}.{name}": row
    for root in (*_ROOTS, "keras")
    for name, row in {
        "mixed_precision.experimental": ("the preview of mixed precision", "tf.keras.mixed_precision"),
        "*.PeepholeLSTMCell": ("an LSTM cell with peepholes", "tf.nn.rnn_cell.LSTMCell(use_peepholes=True)"),
        "*.export_saved_model": ("a SavedModel exporter", "model.save"),
        "*.load_from_saved_model": ("a SavedModel loader", "tf.keras.models.load_model"),
        "*.terminate_keras_multiprocessing_pools": ("a clean-up for data workers", "the enqueuer's stop method"),
    }.items()
}

_OWN_ROWS = Table(
    modules=_MODULES,
    aliases=_ALIASES,
    moved=_MOVED,
    constants={root: {"__version__": "2.2.4-tf"} for root in _ROOTS},
    not_restored=_NOT_RESTORED,
)
TABLE = join([_OWN_ROWS, *(shared_rows(root, "bundled", resnet50="resnet") for root in _ROOTS), _STANDALONE])
