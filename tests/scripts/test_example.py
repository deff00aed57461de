import json
import shlex
import subprocess
import sys

import pytest

from tests.harness import ROOT, read_curves


def test_readmes_first_command_records_the_oracles_lg_err(tmp_path):
    first = next(line for line in (ROOT / "README.md").read_text().splitlines() if line.startswith("scripts/run "))
    command = [ROOT / word if word.startswith("scripts/") else word for word in shlex.split(first, comments=True)]
    if not (ROOT / ".venv" / "installed.stamp").exists():  # scripts/run would need the internet
        command[:1] = [sys.executable, "-m", "tf1compat"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stderr.endswith("out/watch.csv and the plot out/watch.png\n")
    curves = read_curves(tmp_path / "out" / "watch.csv")
    expected = json.loads((ROOT / "tests" / "goldens" / "example_lg_err.json").read_text())
    assert list(curves) == list(expected)
    for name, values in expected.items():
        assert len(curves[name]) == 300
        assert list(curves[name].values())[: len(values)] == pytest.approx(values, rel=5e-3, abs=1e-4)
