import re

import pytest

from tests.harness import TODAYS


def pretend_installed(project, **installed):
    for name, version in installed.items():
        project.write(f"site/{name}-{version}.dist-info/METADATA", f"Name: {name}\nVersion: {version}\n")
    return {"PYTHONPATH": str(project.folder / "site")}


@pytest.mark.parametrize("command", [["run", "main.py"], ["train"]])
def test_a_mismatched_pair_stops_at_the_start(project, command):
    project.write("main.py", "print('started')")
    outcome = project.tf1compat(*command, env=pretend_installed(project, tf_keras="2.19.0"), status=1)
    assert outcome.stdout == ""
    assert outcome.stderr.startswith(f"tf1compat: TensorFlow {TODAYS}.")
    assert "tf-keras 2.19.0 are not of one release. Run: pip install" in outcome.stderr


def test_numpy_1_stops_at_the_start(project):
    outcome = project.run("print('started')", env=pretend_installed(project, numpy="1.26.4"), status=1)
    assert outcome.stdout == ""
    assert "crashes with NumPy 1.26.4. Run: pip install" in outcome.stderr


def test_an_unsupported_pair_gets_a_note(project):
    outcome = project.run("print('started')", env=pretend_installed(project, tensorflow="2.30.1", tf_keras="2.30.0"))
    assert outcome.stdout == "started\n"
    assert "TensorFlow 2.30.1 is not supported" in outcome.stderr


@pytest.mark.parametrize(
    ("package", "version", "status"),
    [("protobuf", "3.20.3", 1), ("gast", "0.2.2", 0), ("tensorflow_estimator", "1.15.1", 0)],
)
def test_a_broken_stack_is_named_with_the_command_that_mends_it(project, package, version, status):
    outcome = project.run("print('started')", env=pretend_installed(project, **{package: version}), status=status)
    name = package.replace("_", "-")
    assert re.search(
        rf"do not work with {name} {version}\. To mend that, run: pip install '?{name}[<>=!]", outcome.stderr
    )
    assert outcome.stdout == ("" if status else "started\n")
