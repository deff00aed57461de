"""Where the modules of TensorFlow 1.15's Keras are in tf-keras. Data only; see `legacy.names`.

Today's `tensorflow.python.keras` is a stale copy whose classes do not mix with `tf.keras`, so
none of it is used. Where a private module held public classes, the v1 API comes first, since
tf-keras's own modules default to the v2 classes.
"""

from tf1compat.legacy.keras.shared_names import API, OURS, SRC, joined, shared_modules, shared_names, src, taken_from
from tf1compat.legacy.keras.standalone.names import TABLE as _STANDALONE
from tf1compat.legacy.table import Table

_OLD = "tensorflow.python.keras"

_LAYER_BASES = src("engine", "base_layer input_spec")
_LAYERS = (f"{API}.layers", *_LAYER_BASES)
_SAVING = (f"{API}.models", *src("saving.legacy", "hdf5_format save saving_utils"))
_SERIALIZATION = src("saving", "legacy.serialization object_registration")

_PRIVATE_MODULES = {
    "activations": (*src("activations"), *_SERIALIZATION),
    "backend": (*src("backend"), f"{API}.backend"),
    "callbacks": src("callbacks"),
    "distribute.distributed_training_utils": src(
        "distribute", "distributed_training_utils_v1 distributed_training_utils"
    ),
    "engine": (*src("engine"), *_LAYER_BASES, *src("engine.input_layer"), *src("utils.layer_utils")),
    "engine.base_layer": (*_LAYER_BASES, *src("engine.node")),
    "engine.network": src("engine.functional"),
    "engine.saving": _SAVING,
    "engine.training_arrays": src("engine.training_arrays_v1"),
    "engine.training_distributed": src("engine.training_distributed_v1"),
    "engine.training_eager": src("engine.training_eager_v1"),
    "engine.training_generator": src("engine.training_generator_v1"),
    "engine.training_utils": src("engine", "training_utils_v1 training_utils"),
    "initializers": (f"{API}.initializers", *src("initializers"), *_SERIALIZATION),
    "layers": (*_LAYERS, *src("layers")),
    "layers.advanced_activations": _LAYERS,
    "layers.convolutional": (*_LAYERS, *src("layers.convolutional", "base_conv base_separable_conv")),
    "layers.convolutional_recurrent": (*_LAYERS, *src("layers.rnn", "base_conv_rnn base_conv_lstm")),
    "layers.core": _LAYERS,
    "layers.cudnn_recurrent": _LAYERS,
    "layers.dense_attention": (*_LAYERS, *src("layers.attention.base_dense_attention")),
    "layers.embeddings": _LAYERS,
    "layers.local": (*_LAYERS, *src("layers.locally_connected.locally_connected_utils")),
    "layers.merge": (*_LAYERS, *src("layers.merging.base_merge")),
    "layers.noise": _LAYERS,
    "layers.normalization": (*_LAYERS, *src("layers.normalization.batch_normalization")),
    "layers.normalization_v2": src("layers.normalization.batch_normalization"),
    "layers.pooling": (
        *_LAYERS,
        *src("layers.pooling", "base_pooling1d base_pooling2d base_pooling3d"),
        *src("layers.pooling", "base_global_pooling1d base_global_pooling2d base_global_pooling3d"),
    ),
    "layers.recurrent": (*_LAYERS, *src("layers.rnn.dropout_rnn_cell_mixin")),
    "layers.recurrent_v2": src("layers.rnn", "gru lstm gru_lstm_utils"),
    "layers.rnn_cell_wrapper_v2": src("layers.rnn.cell_wrappers"),
    "layers.serialization": (*src("layers.serialization"), *_LAYERS),
    "layers.wrappers": _LAYERS,
    "losses": (*src("losses"), f"{API}.losses"),
    "metrics": (*src("metrics"), f"{API}.metrics"),
    "models": (f"{API}.models", *src("models"), *src("models.cloning"), *_LAYERS),
    "optimizer_v2": src("optimizers.legacy"),
    "optimizer_v2.learning_rate_schedule": src("optimizers.schedules.learning_rate_schedule"),
    "optimizers": (*src("optimizers.optimizer_v1"), *src("optimizers"), *_SERIALIZATION),
    "premade": src("premade_models"),
    "saving": (*src("saving.legacy"), *_SAVING),
    "saving.save": _SAVING,
    "utils": (*src("utils"), f"{API}.utils", *_SERIALIZATION, *src("utils.layer_utils")),
    "utils.generic_utils": (*src("utils.generic_utils"), *_SERIALIZATION),
    "utils.tf_utils": src("utils", "tf_utils control_flow_util"),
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
    **shared_modules("tensorflow.keras"),
    **shared_modules(_OLD),
}

_SCHEDULES = f"{SRC}.optimizers.schedules.learning_rate_schedule"
_MODELS = taken_from(f"{OURS}.methods", "model_from_yaml") | taken_from(f"{OURS}.saving", "save_model")

_MOVED = {
    "tensorflow.keras.experimental": {
        "LinearCosineDecay": f"{_SCHEDULES}:LinearCosineDecay",
        "NoisyLinearCosineDecay": f"{_SCHEDULES}:NoisyLinearCosineDecay",
    },
    "tensorflow.keras.models": _MODELS,
    **{f"{_OLD}.{module}": _MODELS for module in ("models", "saving", "saving.save", "engine.saving")},
    f"{_OLD}.utils.conv_utils": taken_from(f"{OURS}.utilities", "convert_kernel"),
    f"{_OLD}.utils.io_utils": taken_from(f"{OURS}.utilities", "HDF5Matrix"),
    f"{_OLD}.utils.layer_utils": taken_from(f"{OURS}.utilities", "convert_all_kernels_in_model"),
    f"{_OLD}.utils.multi_gpu_utils": taken_from(f"{OURS}.utilities", "multi_gpu_model"),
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

_SHARED = [shared_names(root, "tensorflow.keras", resnet50="resnet") for root in ("tensorflow.keras", _OLD)]
_ALIASES = {f"{_OLD}.api._v1.keras": "tensorflow.keras", f"{_OLD}.api.keras": "tensorflow.keras"}
_NOT_RESTORED = {
    "*keras.mixed_precision.experimental": ("the preview of mixed precision", "tf.keras.mixed_precision"),
    "*keras.*.PeepholeLSTMCell": ("an LSTM cell with peepholes", "tf.nn.rnn_cell.LSTMCell(use_peepholes=True)"),
    "*keras.*.export_saved_model": ("a SavedModel exporter", "model.save"),
    "*keras.*.load_from_saved_model": ("a SavedModel loader", "tf.keras.models.load_model"),
    "*keras.*.terminate_keras_multiprocessing_pools": ("a clean-up for data workers", "the enqueuer's stop method"),
}

TABLE = Table(
    modules=_MODULES | _STANDALONE.modules,
    moved=joined(_MOVED, *_SHARED, _STANDALONE.moved),
    aliases=_ALIASES | _STANDALONE.aliases,
    constants={"tensorflow.keras.__version__": "2.2.4-tf", f"{_OLD}.__version__": "2.2.4-tf"} | _STANDALONE.constants,
    not_restored=_NOT_RESTORED | _STANDALONE.not_restored,
)
