import re
from importlib import metadata

import pytest

from tests.harness import TODAYS
from tf1compat import versions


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


@pytest.mark.parametrize("numpy", ["1.26.4", "2.6.0"])
def test_a_numpy_that_tensorflow_cannot_load_stops_at_the_start(project, numpy):
    outcome = project.run("print('started')", env=pretend_installed(project, numpy=numpy), status=1)
    assert outcome.stdout == ""
    assert f"crashes with NumPy {numpy}. Run: pip install" in outcome.stderr


def test_the_releases_are_those_that_pip_may_install():
    (wanted,) = (each for each in versions.requirements_of(metadata.requires("tf1compat")) if each.name == "tensorflow")
    assert list(wanted.specifier.filter(f"2.{minor}" for minor in range(99))) == list(versions.RELEASES)


def test_a_library_outside_its_covered_range_gets_a_note_where_it_is_imported(project):
    env = pretend_installed(project, networkx="9.0", pandas="9.0")
    notes = project.run("import sys\nimport networkx", env=env).stderr.splitlines()
    assert len(notes) == 1
    assert re.match(r"tf1compat: main.py:2: .* networkx 9.0 has changed.* tf1compat install 'networkx[<>]", notes[0])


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
