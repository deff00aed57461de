"""The parts of `keras.utils` that tf-keras dropped or changed, for both old Keras versions."""

from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import h5py
import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.utils import vis_utils
from tf_keras.src.utils.generic_utils import to_list

from tf1compat.legacy.devices import placement
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.views import import_view

model_to_dot = OldSignature(newer=("show_dtype",)).restore(vis_utils.model_to_dot)
plot_model = OldSignature(newer=("show_dtype",)).restore(vis_utils.plot_model)


class HDF5Matrix:
    """The rows `start` to `end` of a dataset in a file, which are read when indexed."""

    def __init__(
        self,
        datapath: Any,
        dataset: str,
        start: int = 0,
        end: int | None = None,
        normalizer: Callable[[np.ndarray], np.ndarray] | None = None,
    ) -> None:
        self.data = h5py.File(datapath, "r")[dataset]
        self.start, self.end, self.normalizer = start, len(self.data) if end is None else end, normalizer
        first = self[:1]
        self.shape, self.dtype, self.ndim = (len(self), *first.shape[1:]), first.dtype, first.ndim
        self.size = int(np.prod(self.shape))

    def __len__(self) -> int:
        return self.end - self.start

    def __getitem__(self, key: Any) -> np.ndarray:
        rows = range(self.start, self.end)
        if isinstance(key, slice):
            values = self.data[rows[key].start : rows[key].stop : rows[key].step]
        elif np.ndim(key) == 0:
            values = self.data[rows[key]]
        else:  # HDF5 reads rows only in rising order
            rising, positions = np.unique([rows[index] for index in key], return_inverse=True)
            values = self.data[rising][positions]
        return values if self.normalizer is None else self.normalizer(values)


def convert_kernel(kernel: Any) -> np.ndarray:
    """Between Theano, which convolves, and TensorFlow, which correlates."""
    if not 3 <= np.ndim(kernel) <= 5:
        raise ValueError(f"A convolution's kernel has 3 to 5 axes, not the shape {np.shape(kernel)}.")
    return np.flip(kernel, tuple(range(np.ndim(kernel) - 2))).copy()


def convert_all_kernels_in_model(model: Any) -> None:
    convolutions = ("Conv1D", "Conv2D", "Conv3D", "Conv2DTranspose")
    kernels = [layer.kernel for layer in model.layers if type(layer).__name__ in convolutions]
    backend.batch_set_value(list(zip(kernels, map(convert_kernel, backend.batch_get_value(kernels)), strict=True)))


def multi_gpu_model(model: Any, gpus: Any = None, cpu_merge: bool = True, cpu_relocation: bool = False) -> Any:
    """A model that gives each GPU a share of the batch. `gpus` is their number, a list of ids, or None for all."""
    present = [
        each.name.rpartition(":")[2] for each in backend.get_session().list_devices() if each.device_type == "GPU"
    ]
    ids = present if gpus is None else list(map(str, gpus if isinstance(gpus, list | tuple) else range(gpus)))
    if len(ids) >= 2 and not placement.has_gpu():
        placement.tell()
    elif len(ids) < 2 or not set(ids) <= set(present):
        raise ValueError(f"multi_gpu_model needs two GPUs or more. It was asked for {ids}, and there are {present}.")
    keras = import_view("keras" if type(model).__call__.__module__.startswith("tf1compat.") else "tensorflow.keras")
    if cpu_relocation:
        with tf.device("/cpu:0"):
            model = keras.models.clone_model(model)
    return replicate(keras, model, [f"/gpu:{each}" for each in ids], "/cpu:0" if cpu_merge else f"/gpu:{ids[0]}")


def replicate(keras: ModuleType, model: Any, devices: Sequence[str], merging_device: str) -> Any:
    replicas = []
    for index, device in enumerate(devices):
        with tf.device(device):
            arguments = {"index": index, "count": len(devices)}
            shares = [keras.layers.Lambda(_share, arguments=arguments)(tensor) for tensor in model.inputs]
            replicas.append(to_list(model(shares if len(shares) > 1 else shares[0])))
    with tf.device(merging_device):
        by_output = zip(model.output_names, *replicas, strict=True)
        return keras.Model(model.inputs, [keras.layers.concatenate(parts, 0, name=name) for name, *parts in by_output])


def _share(batch: Any, index: int, count: int) -> Any:
    """The last device also gets the remainder."""
    size = tf.shape(batch)[0] // count
    return batch[index * size : None if index == count - 1 else (index + 1) * size]
