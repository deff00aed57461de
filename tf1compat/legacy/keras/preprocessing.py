"""The parts of Keras-Preprocessing that take their defaults from the backend, or must be a `Sequence`."""

import inspect
from collections.abc import Callable
from typing import Any

from keras_preprocessing import image, sequence
from tf_keras.src import backend
from tf_keras.src.utils.data_utils import Sequence

from tf1compat.legacy.signatures import OldSignature

_SETTINGS = {"data_format": backend.image_data_format, "dtype": backend.floatx}


def _following_the_backend(function: Callable[..., Any]) -> Callable[..., Any]:
    """Makes None the default of `data_format` and `dtype`, which then stands for the backend's setting."""
    parameters = inspect.signature(function)
    names = _SETTINGS.keys() & parameters.parameters.keys()

    def with_settings(*args: Any, **kwargs: Any) -> Any:
        bound = parameters.bind(*args, **kwargs)
        bound.arguments.update({name: bound.arguments.get(name) or _SETTINGS[name]() for name in names})
        return function(*bound.args, **bound.kwargs)

    with_settings.__signature__ = parameters  # type: ignore[attr-defined]
    newer = ("interpolation_order",)
    return OldSignature(newer, defaults=dict.fromkeys(names)).restore(with_settings)


array_to_img = _following_the_backend(image.array_to_img)
img_to_array = _following_the_backend(image.img_to_array)
save_img = _following_the_backend(image.save_img)


class ImageDataGenerator(image.ImageDataGenerator):
    __init__ = _following_the_backend(image.ImageDataGenerator.__init__)


class DirectoryIterator(image.DirectoryIterator):
    __init__ = _following_the_backend(image.DirectoryIterator.__init__)


class NumpyArrayIterator(image.NumpyArrayIterator):
    __init__ = _following_the_backend(image.NumpyArrayIterator.__init__)


class TimeseriesGenerator(sequence.TimeseriesGenerator, Sequence):
    pass
