import ast
import importlib
import sys
from pathlib import Path

import pytest

from tf1compat.source import loading
from tf1compat.source.transforms import Stage, Transform


def appending(stage):
    def rewrite(path, tree):
        tree.body += ast.parse(f"stages.append({stage.name!r})").body
        return True

    return Transform(stage, lambda name: name == "transformed", lambda path, source: True, rewrite)


@pytest.fixture
def imported_with(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)

    def imported_with(transforms, source="stages = []"):
        Path(tmp_path, "transformed.py").write_text(source)
        importlib.invalidate_caches()
        for transform in transforms:
            loading.register(transform)
        try:
            return importlib.import_module("transformed")
        finally:
            sys.modules.pop("transformed", None)
            for transform in transforms:
                loading.unregister(transform)

    return imported_with


@pytest.mark.parametrize("stages", [list(Stage), list(reversed(Stage))])
def test_transforms_apply_in_the_order_of_their_stages(imported_with, stages):
    assert imported_with(list(map(appending, stages))).stages == ["PYTHON_2", "OLD_PROTOBUF", "LIST_INDICES", "PROBES"]


def test_transformed_code_is_not_cached_and_the_finder_leaves(imported_with):
    finders = list(sys.meta_path)
    assert not Path(imported_with([appending(Stage.PROBES)]).__cached__).exists()
    assert sys.meta_path == finders
    assert imported_with([]).stages == []


def test_a_fault_in_the_file_is_pythons_own_error(imported_with):
    with pytest.raises(SyntaxError) as caught:
        imported_with([appending(Stage.PROBES)], "stages = []\nprint 'old'")
    assert (Path(caught.value.filename).name, caught.value.lineno) == ("transformed.py", 2)
