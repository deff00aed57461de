"""The choice of a Python, which is made before anything is installed."""

import importlib.util
import platform
import sys

import pytest

from tests.harness import ROOT
from tf1compat.errors import SetupError


@pytest.fixture
def suitable_python(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", list(sys.path))
    spec = importlib.util.spec_from_file_location("environment", ROOT / "scripts" / "environment.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    monkeypatch.delenv("PYTHON", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "python_version_tuple", lambda: ("3", "14", "0"))
    return module.suitable_python


def test_an_unsupported_python_gives_way_to_one_that_works(suitable_python, tmp_path, monkeypatch):
    for name, status in ("python3.13", 127), ("python3.12", 0):
        (tmp_path / name).write_text(f"#!/bin/sh\nexit {status}\n")
        (tmp_path / name).chmod(0o755)
    assert suitable_python() == str(tmp_path / "python3.12")
    monkeypatch.setenv("PYTHON", "python3.14")
    with pytest.raises(SetupError, match=r"needs Python 3\.10 to 3\.13, and .* is 3\.14"):
        suitable_python()


def test_an_intel_mac_is_refused(suitable_python, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    with pytest.raises(SetupError, match="Intel Macs"):
        suitable_python()
