"""Reads pickles of plain data and NumPy arrays without running anything that they name, not even NumPy."""

import io
import pickle
import pickletools
from typing import Any

import numpy as np

from tf1compat.errors import DataError

_MAX_OPCODES = 2_000_000


class _Type:
    """Stands in for `numpy.dtype`, whose own unpickling can be made to treat bytes as pointers."""

    def __init__(self, code: str | bytes, *_: object) -> None:
        self.dtype = np.dtype(text(code))
        if self.dtype.kind not in "biuf":
            raise ValueError(f"it holds an array of {self.dtype}, not of numbers")

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.dtype = self.dtype.newbyteorder(">" if text(state[1]) == ">" else "<")


class _Array:
    """Stands in for an array, which a pickle first makes empty and then fills."""

    def __init__(self, *_: object) -> None:
        self.value = np.empty(0)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        shape, kind, is_fortran, content = state[-4:]
        self.value = _from_buffer(content, kind, shape, "F" if is_fortran else "C")


def _from_buffer(content: bytes, kind: _Type, shape: tuple[int, ...], order: Any) -> np.ndarray:
    return np.frombuffer(content, kind.dtype).reshape(shape, order=order)


_STAND_INS = {
    ("numpy", "dtype"): _Type,
    ("numpy", "ndarray"): _Array,
    ("numpy", "_reconstruct"): _Array,
    ("numpy", "_frombuffer"): _from_buffer,
    ("numpy", "scalar"): lambda kind, content: np.frombuffer(content, kind.dtype).item(),
    # How Python 3 writes bytes for Python 2 to read.
    ("_codecs", "encode"): lambda string, _: string.encode("latin-1"),
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if stand_in := _STAND_INS.get((module.partition(".")[0], name)):
            return stand_in
        raise ValueError(f"it asks to run {f'{module}.{name}'!r}, and only plain data and arrays are read")


def is_pickle(head: bytes) -> bool:
    return head.startswith((b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05", b"(dp", b"}q"))


def text(value: object) -> str:
    """Python 2's strings arrive as bytes."""
    return value.decode("latin-1") if isinstance(value, bytes) else value if isinstance(value, str) else ""


def load_dict(content: bytes, source: str) -> dict[str, Any]:
    try:
        _check_opcodes(content)
        loaded = _Unpickler(io.BytesIO(content), encoding="bytes").load()
    except Exception as error:  # a damaged pickle can raise nearly any type
        raise DataError(source, f"it is a pickle that cannot be read: {error}") from None
    if not isinstance(loaded, dict):
        raise DataError(source, "it is a pickle, but not of a dict as CIFAR's are")
    return {text(key): value.value if isinstance(value, _Array) else value for key, value in loaded.items()}


def _check_opcodes(content: bytes) -> None:
    """The unpickler allocates whatever a length or a memo index asks for, before it looks at the file."""
    try:
        for count, (opcode, argument, _) in enumerate(pickletools.genops(content)):
            if max(count, int(argument or 0) if opcode.name.endswith("PUT") else 0) > _MAX_OPCODES:
                raise OverflowError(f"it has over {_MAX_OPCODES:,} parts")
    except ValueError as error:
        raise ValueError(f"it is truncated or damaged ({str(error)[:100]})") from None
