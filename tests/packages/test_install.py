"""`install`, with the real pip, in an environment of its own and from a folder of made-up wheels."""

import os
import subprocess
import sysconfig
import venv
import zipfile

import pytest

THIS_PYTHON = f"py3-none-{sysconfig.get_platform().replace('-', '_').replace('.', '_')}"
KERAS = {"keras/__init__.py": "__version__ = '2.1.6'", "keras/backend/tensorflow_backend.py": ""}


def wheel(folder, name, version, requires=(), tag="py3-none-any", files=None):
    with zipfile.ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as archive:
        described = f"{name}-{version}.dist-info"
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        contents = (files or {f"{name}.py": f"__version__ = {version!r}"}) | {
            f"{described}/METADATA": "\n".join([*lines, *(f"Requires-Dist: {each}" for each in requires)]),
            f"{described}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}",
        }
        for path, text in contents.items():
            archive.writestr(path, text)
        archive.writestr(f"{described}/RECORD", "".join(f"{path},,\n" for path in contents))


@pytest.fixture
def python(tmp_path):
    """Runs an environment that sees the packages of this one, and no index but the folder `wheels`."""
    venv.create(tmp_path / "env")
    own = next(tmp_path.glob("env/lib/*/site-packages"))
    (own / "base.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})")
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    wheel(wheels, "oldlib", "1.0", ["gast==0.2.2", "tensorflow-gpu<2", "helper<2", "absent; python_version < '3'"])
    for name, version in [("oldlib", "2.0"), ("helper", "1.0"), ("helper", "2.0"), ("gast", "0.2.2")]:
        wheel(wheels, name, version)
    wheel(wheels, "fastlib", "1.0", tag="cp36-cp36m-manylinux1_x86_64")
    wheel(wheels, "fastlib", "3.0", tag=THIS_PYTHON)
    wheel(wheels, "brokenlib", "1.0", files={"brokenlib.py": "async = 1"})
    wheel(wheels, "gym", "0.17.3"), wheel(wheels, "gym", "0.26.2")
    wheel(wheels, "keras", "2.1.6", ["scipy>=0.14"], files=KERAS)
    settings = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    settings |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheels)}

    def run(*arguments, status=0):
        command = [tmp_path / "env" / "bin" / "python", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    run.installed = lambda: sorted(path.stem for path in own.glob("*.dist-info"))
    run.packages = own
    return run


def actions(output):
    return {line.split()[1].rstrip(":"): line.split()[0] for line in output.splitlines()[:-1]}


def test_it_installs_what_is_needed_and_leaves_the_stack_alone(python, tmp_path):
    wanted = {
        "tensorflow-gpu==1.12.0": "skip",
        "gast==0.2.2": "skip",
        "protobuf==3.20.3": "skip",
        "tensorflow-estimator==1.15.1": "skip",
        "enum34==1.1.6": "skip",
        "sklearn==0.0": "skip",
        "six": "have",
        "oldlib==1.0": "install",
        "fastlib==1.0": "relax",
        "gym": "install",
        "brokenlib==1.0": "warning",
        "nowhere==1.0": "fail",
    }
    (tmp_path / "r.txt").write_text("\n".join(wanted))
    output = python("-m", "tf1compat", "install", "-r", "r.txt", status=1)
    assert actions(output) == wanted | {"helper<2": "install"}
    assert python.installed() == ["brokenlib-1.0", "fastlib-3.0", "gym-0.17.3", "helper-1.0", "oldlib-1.0"]
    assert "`import brokenlib` fails with SyntaxError" in output


def test_a_dry_run_only_tells(python):
    output = python("-m", "tf1compat", "install", "--dry_run", "helper==1.0", "keras==2.1.6")
    assert "helper 1.0" in output and "Would install 2 packages" in output
    assert [path.name for path in python.packages.iterdir()] == ["base.pth"]


def test_an_old_keras_goes_beside_todays_until_a_project_wants_none(python):
    where = "from tf1compat.packages import old_keras as k; c = k.find(); print(c and c.version)"
    python("-m", "tf1compat", "install", "keras==2.1.6")
    assert (python.installed(), python("-c", where)) == ([], "2.1.6\n")
    assert "the built-in 2.2.4" in python("-m", "tf1compat", "install", "keras")
    assert python("-c", where) == "None\n"


def test_under_exec_pip_installs_but_cannot_break_the_stack(python):
    script = "python -m pip install -q helper; python -m pip install -q gast==0.2.2"
    assert "tf1compat install" in python("-m", "tf1compat", "exec", "sh", "-c", script, status=1)
    assert python.installed() == ["helper-2.0"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "name a file"), (["r.txt"], "install -r r.txt"), (["-r", "r.txt"], "cannot read r.txt"), (["a b"], "'a b'")],
)
def test_a_wrong_call_names_its_cause(project, arguments, cause):
    assert cause in project.tf1compat("install", *arguments, status=2).stderr
