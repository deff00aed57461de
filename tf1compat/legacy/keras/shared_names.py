"""The rows that `tf.keras` and standalone Keras have in common. Data only; see `legacy.names`."""

from tf1compat.legacy.table import Table, now_in

API = "tf_keras.api._v1.keras"
SRC = "tf_keras.src"
OURS = "tf1compat.legacy.keras"

# Module of Keras-Applications -> its models.
_APPLICATIONS = {
    "densenet": "DenseNet121 DenseNet169 DenseNet201",
    "imagenet_utils": "",
    "inception_resnet_v2": "InceptionResNetV2",
    "inception_v3": "InceptionV3",
    "mobilenet": "MobileNet",
    "mobilenet_v2": "MobileNetV2",
    "nasnet": "NASNetLarge NASNetMobile",
    "resnet": "ResNet50 ResNet101 ResNet152",
    "resnet50": "ResNet50",
    "resnet_v2": "ResNet50V2 ResNet101V2 ResNet152V2",
    "vgg16": "VGG16",
    "vgg19": "VGG19",
    "xception": "Xception",
}
_FOLLOWING_THE_BACKEND = "ImageDataGenerator DirectoryIterator NumpyArrayIterator array_to_img img_to_array save_img"

# Today's pair writes and expects the config format of Keras 3.
OLD_CONFIG_FORMAT = now_in(f"{SRC}.saving.legacy.serialization", "deserialize_keras_object serialize_keras_object")
RENAMED_LOSSES = now_in(
    f"{OURS}.losses",
    "logcosh kullback_leibler_divergence cosine_proximity",
    kld="kullback_leibler_divergence",
    KLD="kullback_leibler_divergence",
    cosine="cosine_proximity",
    cosine_similarity="cosine_proximity",
)
_PLOTTING = now_in(f"{OURS}.utilities", "model_to_dot plot_model")


def shared_rows(root: str, keras: str, resnet50: str) -> Table:
    """For the package `root`, whose `keras` is "standalone" or "bundled". `resnet50` picks one of two ResNet50s."""

    def application(module: str, name: str) -> str:
        source = "imagenet_utils" if name == "decode_predictions" else resnet50 if name == "ResNet50" else module
        return f"{OURS}.applications:{keras}.{source}.{name}"

    modules: dict[str, tuple[str, ...]] = {
        f"{root}.preprocessing": (),
        **{f"{root}.preprocessing.{kind}": (f"keras_preprocessing.{kind}",) for kind in ("image", "sequence", "text")},
        f"{root}.wrappers.scikit_learn": (f"{OURS}.scikit_learn",),
    }
    moved = {
        f"{root}.applications": {
            name: application(module, name) for module, models in _APPLICATIONS.items() for name in models.split()
        },
        **{
            f"{root}.applications.{module}": {
                name: application(module, name) for name in (*models.split(), "decode_predictions", "preprocess_input")
            }
            for module, models in _APPLICATIONS.items()
        },
        f"{root}.backend": now_in(f"{OURS}.backend", "batch_dot ctc_decode switch"),
        f"{root}.losses": RENAMED_LOSSES,
        f"{root}.metrics": RENAMED_LOSSES,
        f"{root}.utils.vis_utils": _PLOTTING,
        f"{root}.callbacks": now_in(f"{OURS}.callbacks", "CSVLogger EarlyStopping"),
        f"{root}.preprocessing.image": now_in(f"{OURS}.preprocessing", _FOLLOWING_THE_BACKEND),
        f"{root}.preprocessing.sequence": now_in(f"{OURS}.preprocessing", "TimeseriesGenerator"),
        f"{root}.regularizers": now_in(f"{OURS}.regularizers", "l1 l2"),
        f"{root}.utils": {
            **OLD_CONFIG_FORMAT,
            **_PLOTTING,
            **now_in(f"{OURS}.utilities", "HDF5Matrix convert_all_kernels_in_model multi_gpu_model"),
        },
    }
    return Table(modules=modules, moved=moved)
