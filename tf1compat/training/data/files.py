"""Walks a file, a folder or an archive, and opens each file in it. Nothing is extracted to disk."""

import bz2
import contextlib
import gzip
import io
import itertools
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from tf1compat import decoding
from tf1compat.errors import DataError

MAX_BYTES = 2 << 30
MAX_FILES = 1_000
_MAX_PADDING = 1 << 24
_BUFFER_BYTES = decoding.SAMPLE_BYTES
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}


@dataclass(frozen=True)
class File:
    source: str  # as messages name it
    name: str  # in lower case, without its folders
    stream: io.BufferedReader  # decompressed
    size: int | None  # unknown if it is compressed
    archive: str | None = None
    is_alone: bool = False  # the user named this very file

    @property
    def head(self) -> bytes:
        return self.stream.peek(_BUFFER_BYTES)


def walk(path: Path) -> Iterator[File]:
    """Each file must be read before the next is asked for."""
    is_folder = path.is_dir()
    for each in _files_in(path) if is_folder else [path]:
        with reporting_damage(str(each)):
            if each.exists() and not each.is_file():
                raise DataError(each, "it is not a regular file")
            with open(each, "rb") as stream:
                yield from _unpack(_opened(str(each), each.name, stream, each.stat().st_size, is_alone=not is_folder))


def check_size(size: int, source: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise DataError(source, f"it is too large: at least {size:,} bytes unpacked, and the limit is {limit:,}")


def read_all(file: File, limit: int) -> bytes:
    check_size(file.size or 0, file.source, limit)
    content = file.stream.read(limit + 1 if file.size is None else file.size)
    check_size(len(content), file.source, limit)
    return content


@contextlib.contextmanager
def reporting_damage(source: str) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise DataError(source, "it is truncated: the compressed data ends too soon") from None
    except (OSError, tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError) as error:
        raise DataError(source, getattr(error, "strerror", None) or f"it is truncated or damaged ({error})") from None


def _files_in(folder: Path) -> list[Path]:
    def visible() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not _is_hidden(name)]
            yield from (Path(parent, name) for name in names if not _is_hidden(name))

    found = list(itertools.islice(visible(), MAX_FILES + 1))
    _check_count(len(found), str(folder))
    return sorted(found)


def _check_count(count: int, source: str) -> None:
    if count > MAX_FILES:
        raise DataError(source, f"it holds over {MAX_FILES} files, and a data set that `train` reads has a few")


def _is_hidden(name: str) -> bool:
    return PurePosixPath(name).name.startswith(".")


def _opened(source: str, name: str, raw: Any, size: int, archive: str | None = None, is_alone: bool = False) -> File:
    check_size(size, source)
    stream, name = io.BufferedReader(raw, _BUFFER_BYTES), PurePosixPath(name).name.lower()
    for mark, decompress in _DECOMPRESSORS.items():
        if stream.peek().startswith(mark):
            return File(source, name, io.BufferedReader(decompress(stream), _BUFFER_BYTES), None, archive, is_alone)
    return File(source, name, stream, size, archive, is_alone)


def _unpack(file: File) -> Iterator[File]:
    if file.head.startswith(_ZIP_MARKS):
        members = _zip_members(file)
    elif file.head[257:262] == b"ustar":
        members = _tar_members(file)
    else:
        yield file
        return
    total = 0
    for count, (name, size, stream) in enumerate(members, start=1):
        total += size
        check_size(total, file.source)
        _check_count(count, file.source)
        if stream and not _is_hidden(name):
            yield _opened(
                f"{name if name.isprintable() else ascii(name)} in {file.source}", name, stream, size, file.source
            )


def _zip_members(file: File) -> Iterator[tuple[str, int, Any]]:
    if not zipfile.is_zipfile(file.stream):
        raise DataError(file.source, "it is truncated: it starts as a zip or .npz file, but lacks the index at the end")
    with zipfile.ZipFile(file.stream) as archive:
        for member in archive.infolist():
            try:
                stream = None if member.is_dir() else archive.open(member)
            except RuntimeError:
                raise DataError(file.source, "it is encrypted, or compressed in a way that Python lacks") from None
            yield member.filename, member.file_size, stream


def _tar_members(file: File) -> Iterator[tuple[str, int, Any]]:
    with tarfile.open(fileobj=file.stream, mode="r:") as archive:
        for member in archive:
            yield member.name, member.size, archive.extractfile(member) if member.isfile() else None
    # tarfile takes a cut or a damaged header for the end. Reading on also checks the compression's checksum.
    padding = file.stream.read(_MAX_PADDING)
    if not padding or padding.strip(b"\0"):
        raise DataError(file.source, "it is truncated or damaged: the archive does not end as it should")
