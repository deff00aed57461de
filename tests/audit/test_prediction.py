import json
import os

import pytest

from tests.audit.test_check import in_a_folder, notebook, write  # noqa: F401
from tf1compat.audit import Severity, check
from tf1compat.cli.main import main

GONE = "tf.contrib.ffmpeg"
TF = "import tensorflow as tf\n"


def blockers(path):
    return [(each.file, each.line) for each in check([path]).findings if each.severity is Severity.BLOCKER]


def verdicts(path="."):
    return {entry.file: [each.file for each in entry.blockers] for entry in check([path]).entries}


def test_a_script_is_judged_with_what_it_imports_and_nothing_else():
    write("train.py", "from lib.model import build\nbuild()")
    write("lib/model.py", f"{TF}from . import ops\ndef build(): ops.used()")
    write("lib/ops.py", f"{TF}def used(): {GONE}\ndef unused(): {GONE}")
    write("tool.py", f"{TF}{GONE}")
    assert blockers("train.py") == [("lib/ops.py", 2)]


@pytest.mark.parametrize(
    ("script", "module", "is_blocked"),
    [
        ("import m", f"def f(): {GONE}", False),
        ("import m", "def f():\n import not_installed_anywhere", False),
        ("import m\nm.f()", f"def f(x=0):\n if x: {GONE}", False),
        ("import m\nm.A()", f"class A:\n def f(self): {GONE}", False),
        ("import m\nm.A()", f"class A:\n def __init__(self): {GONE}", True),
        ("import m\nm.A()", f"class A(tf.keras.Model):\n def call(self): {GONE}", True),
        ("import m\ndef main(_): m.f()\nm.tf.app.run()", f"def f(): {GONE}", True),
        ("import m, sys\ngetattr(m, sys.argv[1])()", f"def f(): {GONE}", True),
        ("from m import f as g\ng()", f"def f(): {GONE}", True),
        ("import importlib\nname = 'm.f'\nimportlib.import_module(name[:1])", f"def f(): {GONE}", True),
        ("import m\nm.f()", "def f(): tf.load_op_library('op.so')", True),
        ("import m", f"try: import not_installed_anywhere\nexcept ImportError: {GONE}", True),
        ("import m", "try: import json\nexcept ImportError: import not_installed_anywhere", False),
        ("import m", "try: import not_installed_anywhere\nexcept ImportError: import nor_this_one", True),
        ("import m", f"OLD = int(tf.__version__[0]) < 1\ndef f():\n if OLD: {GONE}\nf()", False),
    ],
)
def test_only_code_that_the_run_reaches_stops_it(script, module, is_blocked):
    write("train.py", script)
    write("m.py", TF + module)
    assert bool(blockers("train.py")) is is_blocked


def test_a_version_test_in_a_variable_guards_the_scripts_own_code():
    write("train.py", f"{TF}old = tf.__version__.startswith('0')\nif old: {GONE}\nnet = Net(version=2)\nif net: {GONE}")
    assert blockers("train.py") == [("train.py", 5)]


def test_a_folder_gets_a_verdict_for_each_entry():
    write("train.py", "import model\nmodel.build()")
    write("model.py", f"{TF}def build(): pass\ndef export(): {GONE}")
    write("export.py", "import model\nif __name__ == '__main__': model.export()")
    write("model_test.py", f"{TF}if __name__ == '__main__': tf.test.main()")
    write("flow", "#!/usr/bin/env python\nimport model\nmodel.export()")
    write("demo.ipynb", notebook(("code", "%matplotlib inline\n!python export.py --to=x")))
    write("download.sh", "wget http://localhost/export.py")
    blocked = ["model.py"]
    assert verdicts() == {"train.py": [], "export.py": blocked, "flow": blocked, "demo.ipynb": blocked}


@pytest.mark.parametrize(
    "text",
    [
        "python src/bad.py --steps 3",
        "cd src && CUDA_VISIBLE_DEVICES=0 python3 -u bad.py > log",
        'HERE=$(dirname "$0")\nfor i in 1 2; do python "${HERE}/../src/bad.py"; done',
        "mpirun -np 2 python \\\n  -m src.bad",
        "export PYTHONPATH=src\npython uses_bad.py",
        "echo 'python good.py'\r\nbash scripts/inner.sh\r\n",
    ],
)
def test_a_shell_script_is_judged_by_the_scripts_that_it_starts(text):
    write("src/bad.py", TF + GONE)
    write("uses_bad.py", "import bad")
    write("scripts/inner.sh", "sh scripts/run.sh\npython src/bad.py")
    write("scripts/run.sh", text)
    assert verdicts("scripts/run.sh") == {"scripts/run.sh": ["src/bad.py"]}


def test_compiled_code_is_explained():
    write("train.py", "import nms, built")
    write("nms.pyx", "cdef int x")
    write("built.so", b"\0")
    messages = [each.message for each in check(["train.py"]).entries[0].blockers]
    assert ["Cython" in messages[0], "another Python" in messages[1]] == [True, True]


def test_a_projects_own_keras_is_not_held_to_the_built_in_ones_names():
    write("train.py", "from keras.layers import interfaces_of_2_0")
    assert blockers("train.py")
    write("keras/__init__.py", "__version__ = '2.0.8'")
    write("keras/backend/tensorflow_backend.py", "")
    assert not blockers("train.py")


@pytest.mark.parametrize(
    ("code", "command"),
    [
        ("import sibling", "tf1compat run pkg/train.py"),
        ("import pkg.sibling", "PYTHONPATH=. tf1compat run pkg/train.py"),
        ("import sys\nsys.path.append('..')\nimport pkg.sibling", "tf1compat run pkg/train.py"),
        ("from . import sibling", "tf1compat run -m pkg.train"),
        ("import pkg.sibling\nopen('data/a')", "(cd pkg && PYTHONPATH=.. tf1compat run train.py)"),
        ("open('../pkg/data/%s' % 'a')", "(cd pkg && tf1compat run train.py)"),
        ("open('data/a'), open('pkg/data/a')", "tf1compat run pkg/train.py"),
    ],
)
def test_the_command_finds_what_is_imported_and_read(code, command):
    write("pkg/data/a", "")
    write("pkg/__init__.py", ""), write("pkg/sibling.py", ""), write("pkg/train.py", code)
    assert check(["pkg/train.py"]).commands == [command]


def test_it_names_missing_packages_and_ends_with_the_commands(capsys):
    write("requirements.txt", "tensorflow-gpu==1.4\ngast==0.2.2\nhickle\n")
    write("my train.py", f"{TF}import hickle, jieba, not_installed_anywhere\nprint(1)")
    write("plot.py", "print(1)")
    assert main(["check", "."]) == 1
    text = capsys.readouterr().out
    assert "tensorflow-gpu==1.4, gast==0.2.2" in text
    assert "Entry my train.py: can run once it can import hickle, jieba, not_installed_anywhere." in text
    commands = ["tf1compat install -r requirements.txt", "tf1compat install jieba", "tf1compat run 'my train.py'"]
    assert [line.strip() for line in text.splitlines()[-3:]] == commands
    main(["check", "--json", os.getcwd()])
    assert [entry["runs"] for entry in json.loads(capsys.readouterr().out)["entries"]] == [False, True]
