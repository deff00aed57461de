"""The rows that `tf.keras` and standalone Keras have in common. Data only; see `legacy.names`."""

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


def src(package: str, modules: str = "") -> tuple[str, ...]:
    """Modules of one tf-keras package, or the package itself."""
    return tuple(f"{SRC}.{package}.{module}" for module in modules.split()) or (f"{SRC}.{package}",)


def taken_from(module: str, names: str) -> dict[str, str]:
    """Rows for names in `module`. `old=new` is one that has another name there."""
    return {name.partition("=")[0]: f"{module}:{name.rpartition('=')[2]}" for name in names.split()}


# Today's pair writes and expects the config format of Keras 3.
OLD_CONFIG_FORMAT = taken_from(f"{SRC}.saving.legacy.serialization", "deserialize_keras_object serialize_keras_object")
RENAMED_LOSSES = taken_from(
    f"{OURS}.losses",
    """logcosh kullback_leibler_divergence kld=kullback_leibler_divergence KLD=kullback_leibler_divergence
    cosine_proximity cosine=cosine_proximity cosine_similarity=cosine_proximity""",
)
_PLOTTING = taken_from(f"{OURS}.utilities", "model_to_dot plot_model")


def shared_modules(root: str) -> dict[str, tuple[str, ...]]:
    return {
        f"{root}.preprocessing": (),
        **{f"{root}.preprocessing.{kind}": (f"keras_preprocessing.{kind}",) for kind in ("image", "sequence", "text")},
        f"{root}.wrappers.scikit_learn": (f"{OURS}.scikit_learn",),
    }


def shared_names(root: str, keras: str, resnet50: str) -> dict[str, dict[str, str]]:
    """For the package `root`, which shows the models of `keras`. Keras-Applications has two modules with a ResNet50."""

    def application(module: str, name: str) -> str:
        source = "imagenet_utils" if name == "decode_predictions" else resnet50 if name == "ResNet50" else module
        return f"{OURS}.applications:{keras}.{source}.{name}"

    return {
        f"{root}.applications": {
            name: application(module, name) for module, models in _APPLICATIONS.items() for name in models.split()
        },
        **{
            f"{root}.applications.{module}": {
                name: application(module, name) for name in (*models.split(), "decode_predictions", "preprocess_input")
            }
            for module, models in _APPLICATIONS.items()
        },
        f"{root}.backend": taken_from(f"{OURS}.backend", "batch_dot ctc_decode switch"),
        f"{root}.losses": RENAMED_LOSSES,
        f"{root}.metrics": RENAMED_LOSSES,
        f"{root}.utils.vis_utils": _PLOTTING,
        f"{root}.callbacks": taken_from(f"{OURS}.callbacks", "CSVLogger EarlyStopping"),
        f"{root}.preprocessing.image": taken_from(f"{OURS}.preprocessing", _FOLLOWING_THE_BACKEND),
        f"{root}.preprocessing.sequence": taken_from(f"{OURS}.preprocessing", "TimeseriesGenerator"),
        f"{root}.regularizers": taken_from(f"{OURS}.regularizers", "l1 l2"),
        f"{root}.utils": {
            **OLD_CONFIG_FORMAT,
            **_PLOTTING,
            **taken_from(f"{OURS}.utilities", "HDF5Matrix convert_all_kernels_in_model multi_gpu_model"),
        },
    }


def joined(*tables: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    """Rows of moved names, merged module by module."""
    modules = dict.fromkeys(module for table in tables for module in table)
    return {module: {old: new for table in tables for old, new in table.get(module, {}).items()} for module in modules}
