"""Has TensorFlow take the sizes, fed values and message fields that 1.15 took."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from tf1compat.patching import patch


def install() -> None:
    patch(
        "tensorflow.python.framework.tensor_shape:Dimension.__init__",
        "a size could be a whole float, a bool, or an array of one number",
        _taking_whole_floats,
    )
    patch(
        "tensorflow.python.util.numpy_compat:np_asarray",
        "a fed list could mix numbers with one-element arrays",
        _taking_arrays_as_numbers,
    )
    patch(
        "tensorflow.core.example.feature_pb2:Int64List.__init__",
        "its values could be True and False",
        functools.partial(_taking_bools_as_integers, "value"),
    )
    patch(
        "tensorflow.core.protobuf.config_pb2:ConfigProto.__init__",
        "a device count could be True or False",
        functools.partial(_taking_bools_as_integers, "device_count"),
    )


def _taking_whole_floats(initialize: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """Code from Python 2 is full of sizes such as `width / 2`."""

    @functools.wraps(initialize)
    def __init__(self: Any, value: Any) -> None:
        if isinstance(value, np.ndarray) and value.size == 1:
            value = value.item()
        if type(value) is not int and isinstance(value, float | np.floating | str | bool | np.bool_):
            if not float(value).is_integer():
                raise ValueError(f"A dimension must be a whole number, not {value}.")
            value = int(value)
        initialize(self, value)

    return __init__


def _taking_arrays_as_numbers(as_array: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """Lists of rewards often mix the two."""

    def as_numbers(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [as_numbers(each) for each in value]
        return value.item() if isinstance(value, np.ndarray) and value.size == 1 else value

    @functools.wraps(as_array)
    def convert(values: Any, *args: Any, **kwargs: Any) -> np.ndarray:
        try:
            return as_array(values, *args, **kwargs)
        except ValueError:
            if not isinstance(values, list | tuple):
                raise
        return as_array(as_numbers(values), *args, **kwargs)

    return convert


def _taking_bools_as_integers(field: str, initialize: Callable[..., None]) -> Callable[..., None]:
    """A field of integers took True for 1, as in `device_count={"GPU": use_gpu}`."""

    def number(value: Any) -> Any:
        return int(value) if isinstance(value, bool | np.bool_) else value

    def __init__(self: Any, **fields: Any) -> None:
        given = fields.get(field)
        if isinstance(given, Mapping):
            fields[field] = {key: number(value) for key, value in given.items()}
        elif isinstance(given, list | tuple | np.ndarray) and not {bool, np.bool_}.isdisjoint(map(type, given)):
            fields[field] = list(map(number, given))
        initialize(self, **fields)

    return __init__
