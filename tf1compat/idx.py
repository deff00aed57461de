"""Reads the idx format, in which MNIST and its look-alikes store images and labels."""

import gzip
import math
import os
import struct
import zlib
from typing import IO, Any

import numpy as np

from tf1compat.errors import Tf1CompatError

# MNIST's largest file holds 47 MB, and EMNIST's 547 MB.
MAX_BYTES = 8 * 2**30

GZIP_MAGIC = b"\x1f\x8b"
_UNSIGNED_BYTES = b"\x00\x00\x08"
_CONTENTS = {1: "labels", 3: "images"}
_CHUNK_BYTES = 2**24

# A path, or a seekable binary file. Either may be gzipped, whatever its name.
Source = str | os.PathLike[str] | IO[bytes]


class IdxError(Tf1CompatError, ValueError):
    """A file is not the idx file that it should be."""


def read_images(source: Source) -> np.ndarray:
    """The images as uint8, of shape (count, rows, columns)."""
    return _read(source, rank=3)


def read_labels(source: Source) -> np.ndarray:
    """The labels as uint8, of shape (count,)."""
    return _read(source, rank=1)


def read_examples(images_source: Source, labels_source: Source) -> tuple[np.ndarray, np.ndarray]:
    """Images and their labels, checked to be equally many."""
    images, labels = read_images(images_source), read_labels(labels_source)
    if len(images) != len(labels):
        raise IdxError(
            f"{_name_of(images_source)} has {len(images)} images, but {_name_of(labels_source)} has "
            f"{len(labels)} labels: they are not a pair."
        )
    return images, labels


def _name_of(source: Source) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else str(getattr(source, "name", "The file"))


def _read(source: Source, rank: int) -> np.ndarray:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _read(file, rank)
    start = source.tell()
    is_gzipped = source.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    source.seek(start)
    name = _name_of(source)
    try:
        return _parse(gzip.GzipFile(fileobj=source, mode="rb") if is_gzipped else source, name, rank)
    except EOFError:
        raise IdxError(f"{name} is truncated: it ends before its data does. Get a new copy.") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise IdxError(f"{name} is a damaged gzip file ({error}). Get a new copy.") from None


def _parse(stream: Any, name: str, rank: int) -> np.ndarray:
    magic = bytes(_read_exactly(stream, 4))
    if magic[:3] != _UNSIGNED_BYTES or magic[3] not in _CONTENTS:
        raise IdxError(f"{name} is not an idx file of {_CONTENTS[rank]}: it starts with {magic!r}.")
    if magic[3] != rank:
        raise IdxError(f"{name} should hold {_CONTENTS[rank]}, but holds {_CONTENTS[magic[3]]}.")
    shape = struct.unpack(f">{rank}I", _read_exactly(stream, 4 * rank))
    if math.prod(max(length, 1) for length in shape) > MAX_BYTES:
        raise IdxError(f"{name} declares the shape {shape}, which is over the limit of {MAX_BYTES // 2**30} GiB.")
    data = _read_exactly(stream, math.prod(shape))
    # Reading to the end is also what makes gzip compare its checksum.
    if stream.read(1):
        raise IdxError(f"{name} holds more data than the shape {shape} that it declares.")
    return np.frombuffer(data, np.uint8).reshape(shape)


def _read_exactly(stream: Any, size: int) -> bytearray:
    """Grows with what arrives, so that a false header cannot claim memory."""
    data = bytearray()
    while len(data) < size:
        chunk = stream.read(min(_CHUNK_BYTES, size - len(data)))
        if not chunk:
            raise EOFError
        data += chunk
    return data
