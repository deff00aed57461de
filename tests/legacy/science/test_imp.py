"""Python has its own `imp` before 3.12, so the conformance case reaches ours only on later versions."""

import contextlib
import sys

import pytest

from tf1compat.legacy.science.restored import imp

NAME = "configuration_under_test"


@pytest.fixture(autouse=True)
def forget_module():
    yield
    sys.modules.pop(NAME, None)


def test_a_second_source_runs_in_the_same_module(tmp_path):
    (tmp_path / "base.py").write_text("rate = 1\nsteps = 2")
    (tmp_path / "small.cfg").write_text("rate = 3")
    first = imp.load_source(NAME, str(tmp_path / "base.py"))
    second = imp.load_source(NAME, str(tmp_path / "small.cfg"))
    assert first is second is sys.modules[NAME]
    assert (second.rate, second.steps, second.__file__) == (3, 2, str(tmp_path / "small.cfg"))


def test_a_failed_source_leaves_no_module(tmp_path):
    (tmp_path / "broken.py").write_text("1 / 0")
    with pytest.raises(ZeroDivisionError):
        imp.load_source(NAME, str(tmp_path / "broken.py"))
    assert NAME not in sys.modules


@pytest.mark.parametrize("file_name", [f"{NAME}.py", f"{NAME}/__init__.py"])
def test_what_is_found_loads(tmp_path, file_name):
    (tmp_path / file_name).parent.mkdir(exist_ok=True)
    (tmp_path / file_name).write_text("name = __name__")
    file, *place = imp.find_module(NAME, [str(tmp_path)])
    with file or contextlib.nullcontext():
        assert imp.load_module(NAME, file, *place).name == NAME


def test_an_absent_module_is_an_import_error(tmp_path):
    with pytest.raises(ImportError, match=NAME):
        imp.find_module(NAME, [str(tmp_path)])
