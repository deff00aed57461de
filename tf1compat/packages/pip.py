"""Asks pip what it would install, and has it install. pip's own settings, such as its index, hold as ever."""

import importlib.util
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple

from packaging.utils import canonicalize_name

from tf1compat.errors import InstallationError

# Reading a source archive's metadata may mean building it.
_SECONDS_TO_FIND = 600


class Failure(Exception):
    """The message is pip's last complaint."""


class Release(NamedTuple):
    name: str
    version: str
    requires: list[str]
    is_compiled: bool


def check_present() -> None:
    if importlib.util.find_spec("pip") is None:
        raise InstallationError(f"this environment has no pip. Run: {sys.executable} -m ensurepip")


def find(target: str, options: Sequence[str], only_wheels: bool = False) -> Release:
    """The release that pip picks for a requirement or a location. It changes nothing."""
    wheels = "--only-binary=:all:" if only_wheels else "--prefer-binary"
    arguments = ["--dry-run", "--ignore-installed", "--report=-", wheels, *options, "--", target]
    output = _pip_install(arguments, _SECONDS_TO_FIND)
    (found,) = json.loads(output)["install"]
    described, url = found["metadata"], found["download_info"]["url"]
    is_compiled = url.endswith(".whl") and not url.endswith("-none-any.whl")
    name = canonicalize_name(described["name"])
    return Release(name, described["version"], described.get("requires_dist", []), is_compiled)


def install(arguments: Sequence[str]) -> None:
    _pip_install(["--prefer-binary", "--no-warn-script-location", *arguments], None)


def _pip_install(arguments: Sequence[str], seconds: float | None) -> str:
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-input", "--quiet"]
    try:
        done = subprocess.run(
            [*pip, "install", "--no-deps", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"pip gave no answer in {seconds} seconds") from None
    if done.returncode:
        complaints = re.findall(r"^\s*(?:ERROR|error|\w+Error): (.+)", done.stderr, re.MULTILINE)
        telling = [each for each in complaints if not re.fullmatch(r"[a-z-]+", each)]
        raise Failure((telling or complaints or ["pip failed"])[-1].rstrip(". ")[:300])
    return done.stdout
