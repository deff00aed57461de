"""Files of one array each: MNIST's idx format, and the .npy files that an .npz is made of."""

import math
import re
import tokenize
import types
from typing import Any

import numpy as np
from numpy.lib import format as npy

from tf1compat import idx
from tf1compat.errors import DataError
from tf1compat.training.data.files import File, check_size
from tf1compat.training.data.parts import Part

_IDX_LABELS = b"\0\0\x08\x01"
_IDX_IMAGES = b"\0\0\x08\x03"
_SPLIT = "(train|training|test|testing|val|valid|validation)?"
_TARGET_NAMES = re.compile(rf"{_SPLIT}_?(y|labels?|targets?|arr_1)_?{_SPLIT}")
_INPUT_NAMES = re.compile(rf"{_SPLIT}_?(x|images?|inputs?|features?|data|arr_0)_?{_SPLIT}")
_CHUNK_BYTES = 1 << 24


def is_idx(head: bytes) -> bool:
    return head.startswith((_IDX_LABELS, _IDX_IMAGES))


def is_npy(head: bytes) -> bool:
    return head.startswith(npy.MAGIC_PREFIX)


def read_idx(file: File) -> Part:
    # `idx` puts the stream's name in its messages, and a file in an archive has none of its own.
    stream: Any = types.SimpleNamespace(
        name=file.source, read=file.stream.read, seek=file.stream.seek, tell=file.stream.tell
    )
    named_labels, named_images = "labels" in file.name, "images" in file.name
    is_labels = named_labels if named_labels != named_images else file.head.startswith(_IDX_LABELS)
    return Part(file, targets=idx.read_labels(stream)) if is_labels else Part(file, inputs=idx.read_images(stream))


def read_npy(file: File) -> Part | None:
    """None for an array whose name says neither inputs nor labels."""
    name = file.name.removesuffix(".npy")
    is_input = _INPUT_NAMES.fullmatch(name)
    if not is_input and not _TARGET_NAMES.fullmatch(name):
        return None
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file.stream) == (1, 0) else npy.read_array_header_2_0
        shape, is_fortran, dtype = read_header(file.stream)
    except (ValueError, SyntaxError, tokenize.TokenError):
        raise DataError(file.source, "its header is truncated or damaged") from None
    if dtype.kind not in "biufSU":
        raise DataError(
            file.source, f"it holds values of type {dtype}. Save numbers or strings; objects are not loaded"
        )
    array = _read_array(file, dtype, shape[::-1]).T if is_fortran else _read_array(file, dtype, shape)
    return Part(file, inputs=array) if is_input else Part(file, targets=array)


def _read_array(file: File, dtype: np.dtype, shape: tuple[int, ...]) -> np.ndarray:
    size = math.prod(shape) * dtype.itemsize
    if not shape or min(*shape, size) <= 0:
        raise DataError(file.source, f"it holds no examples: its shape is {shape}")
    check_size(size, file.source)
    content = bytearray()
    while chunk := file.stream.read(min(_CHUNK_BYTES, size - len(content))):
        content += chunk
    if len(content) < size:
        raise DataError(file.source, f"it is truncated: the shape {shape} needs {size:,} bytes, not {len(content):,}")
    if file.stream.read(1):
        raise DataError(file.source, f"it is longer than the shape {shape} in its header allows")
    return np.frombuffer(content, dtype).reshape(shape).astype(dtype.newbyteorder("="), copy=False)
