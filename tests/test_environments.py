"""`ensure`, with a stand-in for Python that logs what it is asked to do."""

import pytest

from tf1compat.environments import ensure
from tf1compat.errors import SetupError

FAKE_PYTHON = """#!/bin/sh
echo "$2" >> "{log}"
if [ "$2" = venv ]; then mkdir -p "$3/bin" && cp "$0" "$3/bin/python" && echo "$3" > "$3/bin/activate"; fi
if [ "$2" = pip ] && [ -e "{log}.fail" ]; then echo "no network"; exit 1; fi
"""


@pytest.fixture
def steps_taken(tmp_path):
    log, python, pins = tmp_path / "log", tmp_path / "python", tmp_path / "pins"
    python.write_text(FAKE_PYTHON.format(log=log))
    python.chmod(0o755)
    pins.write_text("a==1")

    def run(folder="env"):
        log.write_text("")
        ensure(tmp_path / folder, str(python), ["a"], [pins])
        return log.read_text().split()

    return run


def test_installs_once_and_again_when_an_input_changes(steps_taken, tmp_path):
    assert steps_taken() == ["venv", "pip", "compileall"]
    assert steps_taken() == []
    (tmp_path / "pins").write_text("a==2")
    assert steps_taken() == ["pip", "compileall"]


def test_an_interrupted_install_starts_over(steps_taken, tmp_path):
    (tmp_path / "log.fail").touch()
    with pytest.raises(SetupError, match="no network"):
        steps_taken()
    (tmp_path / "log.fail").unlink()
    (tmp_path / "env" / "half-written").touch()
    assert steps_taken() == ["venv", "pip", "compileall"]
    assert not (tmp_path / "env" / "half-written").exists()


def test_a_moved_environment_is_made_anew(steps_taken, tmp_path):
    steps_taken()
    (tmp_path / "env").rename(tmp_path / "moved")
    assert steps_taken("moved") == ["venv", "pip", "compileall"]
