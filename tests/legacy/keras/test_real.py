"""A project that brings a real old Keras gets that one."""

import json
import shutil

import pytest

from tests.harness import ROOT

SCRIPT = ROOT / "tests" / "goldens" / "real_keras.py"
REAL = ROOT / ".venv" / "old-keras" / "2.1.6"


@pytest.mark.skipif(not REAL.exists(), reason="scripts/test fetches that release")
@pytest.mark.parametrize("is_shipped", [True, False], ids=["in the project", "on the path"])
def test_it_gives_the_oracles_numbers_and_can_be_watched(project, is_shipped):
    if is_shipped:
        shutil.copytree(REAL / "keras", project.folder / "keras")
    env = {"PYTHONPATH": "" if is_shipped else str(REAL)}
    outcome = project.watch("loss,dense_1/kernel", SCRIPT.read_text(), env=env)
    version, is_container, losses = json.loads(SCRIPT.with_suffix(".json").read_text())
    assert outcome.result == [version, is_container, pytest.approx(losses, rel=1e-5)]
    curves = project.values()
    assert sum(curves["loss"][:2]) / 2 == pytest.approx(losses[0], rel=1e-5)
    assert len(curves["loss"]) == 4
    assert any(name.startswith("dense_1/kernel") for name in curves)
