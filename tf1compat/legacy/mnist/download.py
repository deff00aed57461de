"""Downloads a data file atomically, so that a failed download leaves no partial file."""

import gzip
import http.client
import os
import tempfile
import time
import urllib.request
import uuid
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import tensorflow.compat.v1 as tf

from tf1compat.errors import Tf1CompatError
from tf1compat.idx import GZIP_MAGIC
from tf1compat.messages import say

__all__ = ["maybe_download"]

MAX_BYTES = 64 * 2**30
TIMEOUT_SECONDS = 30
SECONDS_BEFORE_RETRIES = (1, 2, 4, 8, 16)
_CHUNK_BYTES = 2**20


class DownloadError(Tf1CompatError, OSError):
    """A data file is not on disk, and could not be fetched."""


def maybe_download(filename: str, work_directory: str, source_url: str) -> str:
    """The path of `filename` in `work_directory`, fetched from `source_url` if it is not there yet."""
    path = os.path.join(work_directory, filename)
    if not tf.gfile.Exists(path):
        try:
            download([source_url], path)
        except DownloadError as error:
            raise DownloadError(f"{error}\nGet that file yourself, and save it as {absolute(path)}") from None
    return path


def absolute(path: str) -> str:
    """It may be any path that `tf.gfile` takes, such as gs://bucket/data."""
    return path if "://" in path else os.path.abspath(path)


def download(urls: Sequence[str], path: str, check: Callable[[Path], object] | None = None) -> None:
    """Saves the first of `urls` that arrives whole, and for which `check` raises no ValueError."""
    failures = []
    for url in urls:
        say(f"Downloading {url}")
        try:
            _save(url, path, check)
            return
        except (OSError, ValueError, http.client.HTTPException, tf.errors.OpError) as error:
            failures.append(f"Could not download {url}: {error}")
    raise DownloadError("\n".join(failures))


def _save(url: str, path: str, check: Callable[[Path], object] | None) -> None:
    tf.gfile.MakeDirs(os.path.dirname(path) or ".")
    # Several runs may share the folder.
    partial = f"{path}.{uuid.uuid4().hex}.part"
    with tempfile.TemporaryDirectory() as scratch:
        fetched = Path(scratch, os.path.basename(path))
        _fetch_with_retries(url, fetched)
        if check:
            check(fetched)
        try:
            tf.gfile.Copy(str(fetched), partial)
            tf.gfile.Rename(partial, path, overwrite=True)
        finally:
            if tf.gfile.Exists(partial):
                tf.gfile.Remove(partial)


def _fetch_with_retries(url: str, path: Path) -> None:
    for seconds in SECONDS_BEFORE_RETRIES:
        try:
            return _fetch(url, path)
        except OSError as error:
            if not isinstance(getattr(error, "reason", error), TimeoutError):
                raise
        say(f"{url} timed out. Trying again in {seconds} s")
        time.sleep(seconds)
    return _fetch(url, path)


def _fetch(url: str, path: Path) -> None:
    with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response, path.open("wb") as file:
        if response.status == http.HTTPStatus.PARTIAL_CONTENT:
            raise ValueError("the server sent only a part of it")
        expected_bytes = int(response.headers.get("Content-Length") or 0)
        while chunk := response.read(_CHUNK_BYTES):
            if max(expected_bytes, file.tell() + len(chunk)) > MAX_BYTES:
                raise ValueError(f"it is over the limit of {MAX_BYTES // 2**30} GiB")
            file.write(chunk)
        if file.tell() < expected_bytes:
            raise ValueError(f"it ended after {file.tell()} of {expected_bytes} bytes")
        has_known_end = expected_bytes or getattr(response, "chunked", False)
    if not has_known_end:
        _check_compressed_end(path)


def _check_compressed_end(path: Path) -> None:
    """A reply of unstated length ends when the connection does, even if that broke. A gzip file shows its own end."""
    with path.open("rb") as file:
        if not (start := file.read(len(GZIP_MAGIC))):
            raise ValueError("the reply was empty")
    if start == GZIP_MAGIC:
        try:
            with gzip.open(path) as unpacked:
                unpacked.seek(MAX_BYTES)
        except (EOFError, zlib.error):
            raise ValueError("it ended before its compressed data did") from None
