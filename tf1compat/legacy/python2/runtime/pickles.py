"""Pickles and `.npy` files, whether Python 2 or a translated script wrote them."""

import codecs
import functools
import io
import pickle
import sys
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.python2.runtime import text
from tf1compat.legacy.science.adapters import converting_result

_CODEC = "tf1compat_python2"
_LATIN_1 = codecs.lookup("latin-1")


def _decode(data: Any, errors: str = "strict") -> tuple[str, int]:
    """A string in such a pickle is text, or else the memory of an array, which NumPy wants as Latin-1."""
    string = text.as_string(bytes(data))
    if isinstance(string, str) and not any("\udc80" <= each <= "\udcff" for each in set(str(string))):
        return string, len(data)
    return _LATIN_1.decode(data, errors)


codecs.register(lambda name: codecs.CodecInfo(_LATIN_1.encode, _decode, name=name) if name == _CODEC else None)


def _binary(file: Any) -> Any:
    return file.buffer if isinstance(file, io.TextIOWrapper) else file


class Unpickler(pickle.Unpickler):
    def __init__(self, file: Any, **options: Any) -> None:
        options.setdefault("encoding", _CODEC)
        super().__init__(_binary(file), **options)


class Pickler(pickle.Pickler):
    def __init__(self, file: Any, protocol: int | None = None, **options: Any) -> None:
        super().__init__(_binary(file), protocol, **options)


def load(file: Any, **options: Any) -> Any:
    return Unpickler(file, **options).load()


def loads(data: Any, **options: Any) -> Any:
    return load(io.BytesIO(text.raw(data)), **options)


def dump(obj: Any, file: Any, protocol: int | None = None, **options: Any) -> None:
    Pickler(file, protocol, **options).dump(obj)


def _with_text(array: Any) -> Any:
    """An array of `str` was stored as bytes, which today equal no text."""
    numpy = sys.modules["numpy"]
    if isinstance(array, numpy.ndarray) and array.dtype.kind == "S" and type(array) is numpy.ndarray:
        return numpy.char.decode(array, "utf-8", "surrogateescape")
    return array


def reading_text(todays: Callable[..., Any]) -> Callable[..., Any]:
    return converting_result(todays, _with_text)


def loading_arrays(todays: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(todays)
    def load(*arguments: Any, **keywords: Any) -> Any:
        # NumPy takes no other codec than these.
        defaults = {"allow_pickle": True, "encoding": "latin1"} if len(arguments) < 3 else {}
        loaded = todays(*arguments, **defaults | keywords)
        if isinstance(loaded, sys.modules["numpy"].lib.npyio.NpzFile):
            loaded.__class__ = _archive_of_text(loaded.__class__)
        return _with_text(loaded)

    return load


@functools.cache
def _archive_of_text(archive: Any) -> type:
    return type(archive.__name__, (archive,), {"__getitem__": lambda *pair: _with_text(archive.__getitem__(*pair))})
