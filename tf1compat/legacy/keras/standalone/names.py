"""Where the modules of standalone Keras 2.2.4 and 2.3 are. Data only; see `legacy.names`."""

from tf1compat.legacy.keras.shared_names import API, OLD_CONFIG_FORMAT, OURS, SRC, shared_rows
from tf1compat.legacy.table import OLD_ENVIRONMENT, Table, each, join, modules_in, now_in

VERSION = "2.2.4"
_HERE = f"{OURS}.standalone"

_LAYERS = modules_in(_HERE, "layers.stock layers.core layers.recurrent layers.keras_1 layers.merging")
_LAYER_MODULES = """
    advanced_activations convolutional convolutional_recurrent core cudnn_recurrent embeddings local merge noise
    normalization pooling recurrent wrappers
""".split()  # noqa: SIM905
_ENGINE_MODULES = ["base_layer", "input_layer", "network", "sequential", "topology", "training"]

_MODULES = {
    "activations": (f"{SRC}.activations",),
    "backend": (*modules_in(_HERE, "backend sessions"), f"{API}.backend"),
    "callbacks": (f"{_HERE}.callbacks", f"{API}.callbacks"),
    "constraints": (f"{SRC}.constraints",),
    "datasets": (f"{API}.datasets",),
    "datasets.cifar": (f"{SRC}.datasets.cifar",),
    "engine.saving": modules_in(_HERE, "saving"),
    "engine.training_utils": (f"{SRC}.engine.training_utils_v1",),
    "initializers": modules_in(_HERE, "initializers"),
    "layers": _LAYERS,
    **{f"layers.{module}": _LAYERS for module in _LAYER_MODULES},
    "legacy.interfaces": modules_in(_HERE, "interfaces layers.spellings"),
    "legacy.layers": _LAYERS,
    "losses": (f"{_HERE}.losses", f"{API}.losses"),
    "metrics": (f"{_HERE}.metrics", f"{API}.metrics"),
    "models": modules_in(_HERE, "saving"),
    "optimizers": modules_in(_HERE, "optimizer update_rules"),
    "regularizers": (f"{SRC}.regularizers",),
    "utils": (f"{API}.utils",),
    **{f"utils.{each}_utils": (f"{SRC}.utils.{each}_utils",) for each in ("conv", "data", "io", "layer", "np", "vis")},
    **{f"utils.{each}_utils": (f"{SRC}.utils.{each}_utils",) for each in ("losses", "metrics")},
    "utils.generic_utils": (f"{SRC}.utils.generic_utils", f"{SRC}.saving.object_registration"),
}

_LAYER_BASICS = {
    **now_in(f"{_HERE}.engine.layer", "Layer"),
    **now_in(f"{_HERE}.engine.inputs", "Input InputLayer"),
    **now_in(f"{SRC}.engine.input_spec", "InputSpec"),
}
_MODELS = {**now_in(f"{_HERE}.engine.model", "Model"), **now_in(f"{_HERE}.engine.sequential", "Sequential")}
_SOURCE_INPUTS = now_in(f"{SRC}.utils.layer_utils", "get_source_inputs")
_HELPERS = {
    **now_in(f"{SRC}.utils.generic_utils", "has_arg to_list"),
    **now_in(f"{_HERE}.backend", "object_list_uid"),
    **now_in(f"{_HERE}.engine.shapes", unpack_singleton="single"),
}
_TRAINING_HELPERS = {
    **now_in(f"{_HERE}.private", "check_array_length_consistency collect_metrics weighted_masked_objective"),
    **now_in(f"{SRC}.utils.generic_utils", "make_batches slice_arrays to_list"),
    **now_in(f"{SRC}.utils.data_utils", "iter_sequence_infinite"),
    **now_in(
        f"{SRC}.engine.training_utils_v1",
        "standardize_class_weights standardize_input_data standardize_sample_weights standardize_weights",
    ),
}
_ENGINE = {
    **_HELPERS,
    **_LAYER_BASICS,
    **_MODELS,
    **_SOURCE_INPUTS,
    **now_in(f"{_HERE}.engine.network", "Network"),
    **now_in(f"{_HERE}.engine.node", "Node"),
}
_IN_LAYER_MODULES = {**_LAYER_BASICS, **now_in(f"{_HERE}.backend", "np")}
_LOSSES = now_in(
    f"{_HERE}.losses",
    "binary_crossentropy categorical_crossentropy sparse_categorical_crossentropy hinge squared_hinge cosine_proximity",
    cosine="cosine_proximity",
)

_MOVED = {
    "": {**_MODELS, "Input": _LAYER_BASICS["Input"]},
    ".applications.imagenet_utils": now_in("keras_applications.imagenet_utils", "_obtain_input_shape"),
    ".backend": {
        **now_in(f"{_HERE}.backend", _get_available_gpus="available_gpus"),
        **now_in(f"{SRC}.utils.generic_utils", "has_arg"),
        **now_in(
            f"{SRC}.backend",
            """identity is_placeholder _to_tensor _preprocess_padding _preprocess_conv1d_input _preprocess_conv2d_input
            _preprocess_conv3d_input conv3d_transpose logsumexp py_all py_any py_sum _GRAPH_LEARNING_PHASES
            _LOCAL_DEVICES _TfDeviceCaptureOp _get_current_tf_device _has_nchw_support _is_current_explicit_device
            _broadcast_normalize_batch_in_training _fused_normalize_batch_in_training
            _regular_normalize_batch_in_training""",
            _GRAPH_UID_DICTS="PER_GRAPH_OBJECT_NAME_UIDS",
        ),
        **now_in(f"{_HERE}.private", "_EPSILON _FLOATX _IMAGE_DATA_FORMAT _MANUAL_VAR_INIT _SESSION"),
        "py_slice": "builtins:slice",
    },
    ".callbacks": now_in(f"{_HERE}.tensorboard", "TensorBoard") | now_in(f"{API}.utils", "Progbar"),
    ".engine": _ENGINE,
    **{f".engine.{module}": _ENGINE for module in _ENGINE_MODULES},
    ".engine.training_utils": _TRAINING_HELPERS,
    ".engine.saving": now_in(
        f"{SRC}.saving.legacy.hdf5_format",
        "preprocess_weights_for_loading load_attributes_from_hdf5_group save_attributes_to_hdf5_group",
    ),
    ".initializers": now_in(
        f"{_HERE}.initializers",
        zero="Zeros",
        zeros="Zeros",
        one="Ones",
        ones="Ones",
        constant="Constant",
        identity="Identity",
        orthogonal="Orthogonal",
        uniform="RandomUniform",
        random_uniform="RandomUniform",
        normal="RandomNormal",
        random_normal="RandomNormal",
        truncated_normal="TruncatedNormal",
        _compute_fans="compute_fans",
    ),
    **{f".layers.{module}": _IN_LAYER_MODULES for module in _LAYER_MODULES},
    ".layers": {
        **_IN_LAYER_MODULES,
        **now_in(f"{_HERE}.lookup", deserialize="deserialize_layer"),
        **now_in(f"{SRC}.saving.legacy.serialization", serialize="serialize_keras_object"),
    },
    ".losses": _LOSSES | now_in(f"{SRC}.losses", "LossFunctionWrapper", huber_loss="huber"),
    ".metrics": _LOSSES | now_in(f"{SRC}.metrics", "accuracy Reduce categorical_hinge"),
    ".models": {**_LAYER_BASICS, **_MODELS, **now_in(f"{_HERE}.engine.cloning", "clone_model")},
    ".optimizers": now_in(
        f"{_HERE}.update_rules",
        sgd="SGD",
        rmsprop="RMSprop",
        adagrad="Adagrad",
        adadelta="Adadelta",
        adam="Adam",
        adamax="Adamax",
        nadam="Nadam",
    ),
    ".utils": _SOURCE_INPUTS | now_in(f"{SRC}.utils.layer_utils", "print_summary"),
    ".utils.conv_utils": {
        **now_in(f"{OURS}.utilities", "convert_kernel"),
        **now_in(f"{_HERE}.backend", "deconv_length"),
    },
    ".utils.generic_utils": OLD_CONFIG_FORMAT | now_in(f"{_HERE}.backend", "object_list_uid transpose_shape"),
    ".utils.io_utils": now_in(f"{OURS}.utilities", "HDF5Matrix"),
    ".utils.layer_utils": now_in(f"{OURS}.utilities", "convert_all_kernels_in_model convert_kernel"),
    ".utils.multi_gpu_utils": now_in(f"{OURS}.utilities", "multi_gpu_model"),
}
_PRIVATE_HELPERS = {
    "keras.layers.convolutional": now_in(f"{_HERE}.layers.stock", "_Conv"),
    "keras.engine.training": _TRAINING_HELPERS,
    "keras.layers.wrappers": _HELPERS,
    "keras.layers.merge": now_in(f"{_HERE}.layers.stock", "_Merge")
    | now_in(f"{_HERE}.layers.merging", __call__="merge"),
    **each("keras.engine keras.engine.topology keras.legacy.layers", now_in(f"{_HERE}.layers.merging", "Merge merge")),
    "keras.layers.pooling": now_in(
        f"{_HERE}.layers.pooling_bases",
        "_Pooling1D _Pooling2D _Pooling3D _GlobalPooling1D _GlobalPooling2D _GlobalPooling3D",
    ),
    "keras.layers.recurrent": _HELPERS
    | now_in(f"{_HERE}.layers.recurrent", _generate_dropout_mask="generate_dropout_mask")
    | now_in(f"{SRC}.layers.rnn.rnn_utils", _standardize_args="standardize_args"),
    "keras.engine.base_layer": now_in(f"{SRC}.utils.generic_utils", _to_snake_case="to_snake_case")
    | now_in(f"{_HERE}.engine.shapes", _collect_input_shape="shapes_of"),
    "keras.utils.generic_utils": now_in(f"{_HERE}.engine.shapes", unpack_singleton="single"),
}

# Scripts use the modules that Keras's own modules imported, above all after `from keras.layers import *`.
_IMPORTED_BY_LAYERS = {
    "K": "keras.backend",
    "conv_utils": "keras.utils.conv_utils",
    "interfaces": "keras.legacy.interfaces",
    **{each: f"keras.{each}" for each in ("activations", "constraints", "initializers", "regularizers")},
}
_ALIASES = {
    "keras.applications.mobilenetv2": "keras.applications.mobilenet_v2",
    "keras.backend.tf": "tensorflow",
    "keras.backend.ctc": "tensorflow.python.ops.ctc_ops",
    "keras.backend.device_lib": "tensorflow.python.client.device_lib",
    "keras.backend.moving_averages": "tensorflow.python.training.moving_averages",
    "keras.backend.tf_ops": "tensorflow.python.framework.ops",
    **{
        f"keras.backend.{each}_ops": f"tensorflow.python.ops.{each}_ops"
        for each in ("control_flow", "functional", "tensor_array")
    },
    "keras.objectives": "keras.losses",
    "keras.optimizers.tf": "tensorflow",
    "keras.utils.training_utils": "keras.utils.multi_gpu_utils",
    **{f"keras.backend.{module}": "keras.backend" for module in ("common", "load_backend", "tensorflow_backend")},
    **{f"keras.callbacks.{module}": "keras.callbacks" for module in ("callbacks", "tensorboard_v1")},
    **{f"keras.{module}.K": "keras.backend" for module in ("callbacks", "losses", "metrics", "models", "optimizers")},
    **{
        f"{module}.{name}": imported
        for module in ("keras.layers", *(f"keras.layers.{each}" for each in _LAYER_MODULES))
        for name, imported in _IMPORTED_BY_LAYERS.items()
    },
}

_OF_KERAS_1 = """
    engine.training.slice_X initializations layers*.AtrousConv*
    layers*.SReLU layers*.ParametricSoftplus layers*.TimeDistributedDense layers*.AutoEncoder
    layers*.time_distributed_dense layers.containers models.Graph regularizers.*Regularizer regularizers.activity_*
    regularizers.l1l2 utils.np_utils.accuracy utils.np_utils.*probas_to_classes utils.visualize_util
    utils.layer_utils.layer_from_config utils.generic_utils.get_from_module
"""

_OWN_ROWS = Table(
    modules={"keras": (), **{f"keras.{name}": sources for name, sources in _MODULES.items()}},
    aliases=_ALIASES,
    moved={f"keras{module}": names for module, names in _MOVED.items()},
    constants={
        "keras": {"__version__": VERSION},
        "keras.backend": {"_BACKEND": "tensorflow", "_backend": "tensorflow"},
    },
    not_restored={
        **each(
            _OF_KERAS_1, ("a name of Keras 1", "that release, which `tf1compat install keras==1.2.2` gets"), "keras"
        ),
        "keras.backend.theano_backend": ("the Theano backend of Keras", "keras.backend"),
        "keras.backend.cntk_backend": ("the CNTK backend of Keras", "keras.backend"),
        "keras.engine.training_arrays": ("a private training loop of Keras", "the methods of Model"),
        "keras.engine.training_generator": ("a private training loop of Keras", "the methods of Model"),
        "keras.engine.training_utils.*": ("a private helper of Keras", OLD_ENVIRONMENT),
        "keras.backend.numpy_backend": ("the reference for the tests of Keras", "NumPy"),
        "keras.*.ConvRecurrent2D": ("a base class from Keras 1", "keras.layers.ConvLSTM2D"),
        "keras.*.ConvRNN2D": ("the base class of ConvLSTM2D", "keras.layers.ConvLSTM2D"),
        "keras.*.ConvLSTM2DCell": ("the cell inside ConvLSTM2D", "keras.layers.ConvLSTM2D"),
        "keras.utils*.[hH]5[dD]ict": ("a dict stored in HDF5", "h5py"),
        "keras.utils.test_utils": ("a set of helpers for the tests of Keras", OLD_ENVIRONMENT),
    },
)
TABLE = join([shared_rows("keras", "standalone", resnet50="resnet50"), _OWN_ROWS, Table(moved=_PRIVATE_HELPERS)])
