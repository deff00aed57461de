"""Downloads a data file atomically, so that a failed download leaves no partial file."""

import http.client
import os
import urllib.request
import uuid
from collections.abc import Callable, Sequence
from pathlib import Path

from tf1compat.errors import Tf1CompatError
from tf1compat.messages import say

__all__ = ["maybe_download"]

MAX_BYTES = 64 * 2**30
TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 2**20


class DownloadError(Tf1CompatError, OSError):
    """A data file is not on disk, and could not be fetched."""


def maybe_download(filename: str, work_directory: str, source_url: str) -> str:
    """The path of `filename` in `work_directory`, fetched from `source_url` if it is not there yet."""
    path = os.path.join(work_directory, filename)
    if not os.path.exists(path):
        try:
            download([source_url], Path(path))
        except DownloadError as error:
            raise DownloadError(f"{error}\nGet that file yourself, and save it as {os.path.abspath(path)}") from None
    return path


def download(urls: Sequence[str], path: Path, check: Callable[[Path], object] | None = None) -> None:
    """Saves the first of `urls` that arrives whole, and for which `check` raises no ValueError."""
    failures = []
    for url in urls:
        say(f"Downloading {url}")
        try:
            _save(url, path, check)
            return
        except (OSError, ValueError, http.client.HTTPException) as error:
            failures.append(f"Could not download {url}: {error}")
    raise DownloadError("\n".join(failures))


def _save(url: str, path: Path, check: Callable[[Path], object] | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Several runs may share the folder.
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        _fetch(url, partial)
        if check:
            check(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _fetch(url: str, path: Path) -> None:
    with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response, path.open("wb") as file:
        expected_bytes = int(response.headers.get("Content-Length") or 0)
        while chunk := response.read(_CHUNK_BYTES):
            if max(expected_bytes, file.tell() + len(chunk)) > MAX_BYTES:
                raise ValueError(f"it is over the limit of {MAX_BYTES // 2**30} GiB")
            file.write(chunk)
        if file.tell() < expected_bytes:
            raise ValueError(f"it ended after {file.tell()} of {expected_bytes} bytes")
