"""Text in HDF5 files as h5py 2 had it: `str` where the file says UTF-8, and `bytes` where it says ASCII.

h5py 3 gives `bytes` for all datasets, and `str` for all attributes. This concerns only text of variable length.
"""

import functools
from collections.abc import Iterator
from typing import Any

import h5py
import numpy as np

from tf1compat.legacy.science.adapters import Function


def _as_declared(value: Any, dtype: np.dtype) -> Any:
    if not dtype.hasobject:
        return value
    if dtype.names:
        for name in dtype.names if isinstance(value, np.ndarray | np.void) else ():
            if name in (value.dtype.names or ()):
                value[name] = _as_declared(value[name], dtype[name])
        return value
    declared = h5py.check_string_dtype(dtype.base)
    if declared is None:
        return value
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            value.flat[:] = np.array([_converted(each, declared.encoding) for each in value.flat], object)
        return value
    return _converted(value, declared.encoding)


def _converted(text: Any, encoding: str) -> Any:
    if encoding == "utf-8":
        return text.decode("utf-8", "surrogateescape") if isinstance(text, bytes) else text
    return text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text


def reading_dataset(getitem: Function) -> Function:
    @functools.wraps(getitem)
    def call(dataset: Any, key: Any, *arguments: Any, **keywords: Any) -> Any:
        value = getitem(dataset, key, *arguments, **keywords)
        if not isinstance(value, bytes) and not (hasattr(value, "dtype") and value.dtype.hasobject):
            return value
        fields = [each for each in (key if isinstance(key, tuple) else [key]) if isinstance(each, str)]
        return _as_declared(value, dataset.dtype[fields[0]] if len(fields) == 1 else dataset.dtype)

    return call


def converting_dataset(to_array: Function) -> Function:
    @functools.wraps(to_array)
    def call(dataset: Any, *arguments: Any, **keywords: Any) -> Any:
        return _as_declared(to_array(dataset, *arguments, **keywords), dataset.dtype)

    return call


def iterating_dataset(iterate: Function) -> Function:
    @functools.wraps(iterate)
    def call(dataset: Any) -> Iterator[Any]:
        dtype = dataset.dtype
        return (_as_declared(each, dtype) for each in iterate(dataset)) if dtype.hasobject else iterate(dataset)

    return call


dataset_value = property(lambda dataset: _as_declared(dataset[()], dataset.dtype))


def _attribute(attributes: Any, name: Any) -> Any:
    return _as_declared(attributes[name], attributes.get_id(name).dtype)


def reading_attribute(_: Function) -> Function:
    return _attribute


def listing_values(_: Function) -> Function:
    return lambda attributes: {name: _attribute(attributes, name) for name in attributes}.values()


def listing_items(_: Function) -> Function:
    return lambda attributes: {name: _attribute(attributes, name) for name in attributes}.items()


def _as_stored(data: Any) -> Any:
    """A list of bytes became text of a fixed length."""
    first = data
    while isinstance(first, list | tuple) and first:
        first = first[0]
    return np.array(data) if first is not data and type(first) is bytes else data


def storing(setitem: Function) -> Function:
    return lambda holder, name, value: setitem(holder, name, _as_stored(value))


def creating_dataset(create: Function) -> Function:
    @functools.wraps(create)
    def call(group: Any, name: Any, shape: Any = None, dtype: Any = None, data: Any = None, **options: Any) -> Any:
        return create(group, name, shape, dtype, _as_stored(data) if dtype is None else data, **options)

    return call
