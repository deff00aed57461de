"""Reads and writes the HDF5, JSON and YAML files of standalone Keras. tf-keras handles the weights inside them."""

import contextlib
import functools
import io
import json
import os
import warnings
from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import h5py
import numpy as np
from tf_keras.src.optimizers import optimizer_v1
from tf_keras.src.saving.legacy import hdf5_format
from tf_keras.src.saving.legacy.saved_model import json_utils
from tf_keras.src.saving.legacy.serialization import serialize_keras_object
from tf_keras.src.saving.object_registration import CustomObjectScope
from tf_keras.src.utils.io_utils import ask_to_proceed_with_overwrite

from tf1compat.legacy.keras import yaml_format
from tf1compat.legacy.keras.standalone import lookup, optimizer, sessions
from tf1compat.legacy.keras.standalone.names import VERSION
from tf1compat.patching import patch

__all__ = [
    "load_model",
    "load_weights_from_hdf5_group",
    "load_weights_from_hdf5_group_by_name",
    "model_from_config",
    "model_from_json",
    "model_from_yaml",
    "save_model",
    "save_weights_to_hdf5_group",
]

_CONVOLUTIONS = ("Conv1D", "Conv2D", "Conv3D", "Conv2DTranspose", "ConvLSTM2D")
_COMPILE_ARGUMENTS = ("loss", "metrics", "weighted_metrics", "sample_weight_mode", "loss_weights")


def model_description(model: Any) -> dict[str, Any]:
    return {**serialize_keras_object(model), "keras_version": VERSION, "backend": "tensorflow"}


def to_yaml(model: Any, **kwargs: Any) -> str:
    return yaml_format.dump(model.to_json(), **kwargs)


def model_from_config(config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> Any:
    if isinstance(config, list):
        raise TypeError("This is a list of layers, which Sequential.from_config takes.")
    return lookup.deserialize_layer(config, custom_objects)


def model_from_json(json_string: str | bytes, custom_objects: dict[str, Any] | None = None) -> Any:
    return model_from_config(_decode(json_string), custom_objects)


def model_from_yaml(yaml_string: Any, custom_objects: dict[str, Any] | None = None) -> Any:
    return model_from_config(yaml_format.load(yaml_string), custom_objects)


def save_model(model: Any, filepath: Any, overwrite: bool = True, include_optimizer: bool = True) -> None:
    # Serialize before opening the file, so that a failure leaves an existing file intact.
    attributes = {"model_config": _encode(serialize_keras_object(model))}
    is_trainable = include_optimizer and model.optimizer is not None
    if is_trainable and isinstance(model.optimizer, optimizer_v1.TFOptimizer):
        warnings.warn("A tf.train optimizer cannot be saved. Compile the model again after loading it.", stacklevel=3)
        is_trainable = False
    if is_trainable:
        arguments = {name: getattr(model, name) for name in _COMPILE_ARGUMENTS}
        attributes["training_config"] = _encode({"optimizer_config": model.optimizer, **arguments})
    if not _may_write(filepath, overwrite):
        return
    with _opened(filepath, "w") as file:
        file.attrs.update(attributes, keras_version=np.bytes_(VERSION), backend=np.bytes_("tensorflow"))
        save_weights_to_hdf5_group(file.create_group("model_weights"), model.layers)
        if is_trainable:
            hdf5_format.save_optimizer_weights_to_hdf5_group(file, model.optimizer)
        if "optimizer_weights" in file:
            _fix_name_lengths(file["optimizer_weights"])


def load_model(filepath: Any, custom_objects: dict[str, Any] | None = None, compile: bool = True) -> Any:
    with _opened(filepath, "r") as file:
        if "model_config" not in file.attrs:
            raise ValueError(f"{filepath} holds no model. If it holds weights, build the model and call load_weights.")
        model = model_from_json(file.attrs["model_config"], custom_objects)
        load_weights_from_hdf5_group(file["model_weights"], model.layers)
        if compile and "training_config" not in file.attrs:
            warnings.warn("The file has no training configuration, so the model is not compiled.", stacklevel=2)
        elif compile:
            config = _decode(file.attrs["training_config"])
            with CustomObjectScope(custom_objects or {}):
                arguments = {name: _deserialize_objects(config.get(name)) for name in _COMPILE_ARGUMENTS}
                model.compile(optimizer.deserialize(config["optimizer_config"]), **arguments)
            if "optimizer_weights" in file:
                _load_optimizer_state(file, model)
    return model


def _deserialize_objects(setting: Any) -> Any:
    """Rebuilds the losses and metrics in an argument of `compile`, which would take a config for a dict by output."""
    if isinstance(setting, list):
        return [_deserialize_objects(each) for each in setting]
    if not isinstance(setting, dict):
        return setting
    if "class_name" not in setting:
        return {name: _deserialize_objects(each) for name, each in setting.items()}
    return lookup.deserialize(setting, "losses" if "reduction" in setting["config"] else "metrics")


def _load_optimizer_state(file: h5py.Group, model: Any) -> None:
    model._make_train_function()  # which gives the optimizer its weights
    try:
        model.optimizer.set_weights([each[()] for each in hdf5_format.load_optimizer_weights_from_hdf5_group(file)])
    except ValueError as error:
        warnings.warn(f"The saved state does not fit the optimizer, which starts afresh. {error}", stacklevel=3)


def save_weights(model: Any, filepath: Any, overwrite: bool) -> None:
    if _may_write(filepath, overwrite):
        with _opened(filepath, "w") as file:
            save_weights_to_hdf5_group(file, model.layers)


def load_weights(model: Any, filepath: Any, by_name: bool, skip_mismatch: bool, reshape: bool) -> None:
    with _opened(filepath, "r") as file:
        group = file["model_weights"] if "layer_names" not in file.attrs and "model_weights" in file else file
        if by_name:
            load_weights_from_hdf5_group_by_name(group, model.layers, skip_mismatch, reshape)
        else:
            load_weights_from_hdf5_group(group, model.layers, reshape)


def save_weights_to_hdf5_group(f: h5py.Group, layers: Sequence[Any]) -> None:
    sessions.get_session()
    hdf5_format.save_weights_to_hdf5_group(f, _as_model(layers))
    del f["top_level_model_weights"]
    for group in (f, *f.values()):
        _fix_name_lengths(group)
    f.attrs.update(keras_version=np.bytes_(VERSION), backend=np.bytes_("tensorflow"))


def load_weights_from_hdf5_group(f: h5py.Group, layers: Sequence[Any], reshape: bool = False) -> None:
    with _reshaping_kernels() if reshape else contextlib.nullcontext():
        hdf5_format.load_weights_from_hdf5_group(f, _as_model(layers))


def load_weights_from_hdf5_group_by_name(
    f: h5py.Group, layers: Sequence[Any], skip_mismatch: bool = False, reshape: bool = False
) -> None:
    with _reshaping_kernels() if reshape else contextlib.nullcontext():
        hdf5_format.load_weights_from_hdf5_group_by_name(f, _as_model(layers), skip_mismatch)


def _fix_name_lengths(group: h5py.Group) -> None:
    """Keras 2.2.4 reads lists of names only as strings of fixed length, which h5py no longer chooses."""
    for key, names in dict(group.attrs).items():
        if isinstance(names, np.ndarray) and names.dtype == object:
            group.attrs[key] = np.char.encode(names.astype(str), "utf-8", "surrogateescape")


@contextlib.contextmanager
def _reshaping_kernels() -> Iterator[None]:
    """A convolution takes any kernel with as many numbers as its own, such as that of a Dense layer."""

    def prepare(todays: Any, layer: Any, weights: list[Any], *rest: Any) -> list[Any]:
        weights = list(weights)
        if type(layer).__name__ in _CONVOLUTIONS and weights:
            saved, shape = np.asarray(weights[0]), layer.weights[0].shape.as_list()
            if saved.size != np.prod(shape):
                raise ValueError(f"{layer.name} has a kernel of shape {shape}, and the saved one {saved.shape}.")
            weights[0] = saved.reshape(shape)
        return todays(layer, weights, *rest)

    target = f"{hdf5_format.__name__}:preprocess_weights_for_loading"
    undo = patch(target, "load_weights could reshape", lambda todays: functools.partial(prepare, todays))
    try:
        yield
    finally:
        undo()


def _as_model(layers: Sequence[Any]) -> Any:
    """A stand-in model for tf-keras's HDF5 functions, since standalone Keras passes only a list of layers."""
    return SimpleNamespace(layers=list(layers), _trainable_weights=[], _non_trainable_weights=[], _flatten_layers=tuple)


def to_bytes(model: Any) -> bytes:
    buffer = io.BytesIO()
    save_model(model, buffer)
    return buffer.getvalue()


def from_bytes(content: bytes) -> Any:
    with h5py.File(io.BytesIO(content)) as file:
        return load_model(file, compile="training_config" in file.attrs)


def _may_write(filepath: Any, overwrite: bool) -> bool:
    is_taken = not overwrite and isinstance(filepath, str | os.PathLike) and os.path.isfile(filepath)
    return not is_taken or ask_to_proceed_with_overwrite(filepath)


@contextlib.contextmanager
def _opened(filepath: Any, mode: str) -> Iterator[h5py.Group]:
    if isinstance(filepath, h5py.Group):
        yield filepath
    else:
        with h5py.File(filepath, mode) as file:
            yield file


def _encode(config: Any) -> np.ndarray:
    """As variable-length ASCII, which has no limit on its size and which Keras 2.2.4 reads as bytes."""
    return np.array(json.dumps(config, default=json_utils.get_json_type).encode(), h5py.string_dtype("ascii"))


def _decode(text: str | bytes) -> Any:
    return json_utils.decode(text.decode() if isinstance(text, bytes) else text)
