"""`exec`, shell scripts, notebooks, and the processes that a script starts."""

import json
import os
import signal
import sys
import textwrap

import pytest

from tests.harness import HALVING, losses

STEPS = "sess = start()\nfor _ in range(3): sess.run(train, {x: 1})\n"
# Tells an activated Python from a plain one without loading TensorFlow.
PROBE = """
import sys, time
print(sys.argv[1], hasattr(time, "clock"), __name__, flush=True)
"""


def notebook(*cells):
    code = [{"cell_type": "code", "source": textwrap.dedent(cell), "metadata": {}, "outputs": []} for cell in cells]
    code = [cell | {"execution_count": None} for cell in code]
    text = {"cell_type": "markdown", "source": "# Title", "metadata": {}}
    return json.dumps({"cells": [text, *code], "metadata": {}, "nbformat": 4, "nbformat_minor": 2})


def test_every_python_of_a_command_is_activated(project):
    project.write("probe.py", PROBE)
    project.write("tool", "#!/usr/bin/env python\n", PROBE).chmod(0o755)
    project.write(
        "parent.py",
        """
        import os, subprocess, sys
        subprocess.run([sys.executable, "probe.py", "child"], env={"PYTHONPATH": "."}, check=True)
        os.environ["PYTHONPATH"] = "."
        os.system(sys.executable + " probe.py system")
        """,
    )
    project.write(
        "run.sh",
        """
        set -e
        python probe.py python
        PYTHONPATH=. python3 -u -W ignore probe.py python3
        python -um probe module
        python -c "$(cat probe.py)" text
        python - stdin < probe.py
        ./tool shebang
        python parent.py
        exit 7
        """,
    )
    before = sorted(os.listdir(project.folder))
    outcome = project.tf1compat("exec", "bash", "run.sh", status=7, env={"PYTHONDONTWRITEBYTECODE": "1"})
    ways = ["python", "python3", "module", "text", "stdin", "shebang", "child", "system"]
    assert outcome.stdout.splitlines() == [f"{way} True __main__" for way in ways]
    assert outcome.stderr == ""
    assert sorted(os.listdir(project.folder)) == before


def test_a_shell_script_is_watched_wherever_it_goes(project):
    project.write("src/train.py", HALVING, STEPS)
    (project.folder / "run.sh").write_bytes(
        b'\xef\xbb\xbf#!/bin/bash\r\ncd "$(dirname "$0")/$1"\r\npython train.py\r\n'
    )
    project.tf1compat("run", "--watch=loss", "--logdir=out", "run.sh", "src", fresh=True)
    assert project.values() == {"loss": losses(3)}
    assert json.loads((project.folder / "out" / "run.json").read_text())["command"][:2] == ["tf1compat", "run"]


def test_an_error_shows_only_the_scripts_frames(project):
    project.write("main.py", "1 / 0")
    outcome = project.tf1compat("exec", "python", "main.py", status=1)
    assert outcome.stderr.count("File ") == 1 and "main.py" in outcome.stderr


@pytest.mark.parametrize("flags", [[], ["--strict"]])
def test_a_signal_reaches_the_command(project, flags):
    waits = "import time; print('READY', flush=True); time.sleep(60)"
    project.tf1compat("exec", *flags, "python", "-c", waits, signal_when_ready=signal.SIGTERM, status=-signal.SIGTERM)


def test_a_closed_pipe_ends_a_command_as_usual(project):
    assert project.tf1compat("exec", "sh", "-c", "yes | head -1").stderr == ""


def test_strict_ends_the_whole_command(project):
    project.write("main.py", "from tf1compat import notes\nprint('before')\nnotes.note('It differs.')")
    outcome = project.tf1compat("exec", "--strict", "sh", "-c", "python main.py; echo after", status=1)
    assert outcome.stdout == "before\n"
    assert "main.py:3: It differs." in outcome.stderr


def test_pip_and_the_users_own_sitecustomize_still_work(project):
    project.write("site/sitecustomize.py", "print('customized')")
    outcome = project.tf1compat("exec", "pip", "--version", env={"PYTHONPATH": str(project.folder / "site")})
    assert outcome.stdout.count("customized") == 2 and sys.prefix in outcome.stdout


def test_another_python_says_that_it_is_not_activated(project):
    project.write("tensorflow.py", "")
    script = "print('no note yet', file=__import__('sys').stderr); import tensorflow"
    other = os.path.join(sys.base_prefix, "bin", "python3")
    if sys.prefix == sys.base_prefix:
        pytest.skip("needs a virtual environment")
    lines = project.tf1compat("exec", other, "-c", script).stderr.splitlines()
    assert lines[0] == "no note yet" and "neither activated nor watched" in lines[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["exec"], "name the command"),
        (["exec", "no-such-command"], "there is no such command"),
        (["exec", "main.py"], "type: tf1compat run main.py"),
        (["exec", "--watch=", "true"], "empty"),
        (["run", "absent.sh"], "cannot open the script absent.sh"),
        (["run", "broken.ipynb"], "not a Python notebook"),
    ],
)
def test_a_wrong_call_names_its_cause(project, arguments, cause):
    project.write("main.py", "")
    project.write("broken.ipynb", "{")
    assert cause in project.tf1compat(*arguments, status=2, fresh=True).stderr


def test_a_notebook_runs_with_its_magics_and_is_not_changed(project):
    project.write("book/probe.py", PROBE)
    cells = notebook(
        "%tensorflow_version 1.x\n%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.show()",
        HALVING,
        "%%time\n" + STEPS,
        "name = 'shell'\n!python probe.py $name",
        "import numpy as np\npart = np.eye(2)[[slice(0, 1), slice(0, 1)]]\nprint(tf.__version__, part.shape)",
    )
    path = project.write("book/study.ipynb", cells)
    outcome = project.tf1compat("run", "--watch=loss", "--logdir=out", "book/study.ipynb", fresh=True)
    assert "shell True __main__\n1.15.5 (1, 1)\n" in outcome.stdout
    assert project.values() == {"loss": losses(3)}
    assert path.read_text() == cells


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        ("x = 1\nx / 0", 'n.ipynb[cell 3]", line 2'),
        ("def f(:", "SyntaxError"),
        ("%tensorflow_version 2.x", "tf1compat gives TensorFlow 1.x"),
    ],
)
def test_a_notebook_ends_at_its_first_error(project, cell, told):
    project.write("n.ipynb", notebook("print('first')", cell, "print('never')"))
    outcome = project.tf1compat("run", "n.ipynb", status=1)
    assert outcome.stdout == "first\n"
    assert told in outcome.stderr and "IPython" not in outcome.stderr


def test_a_kernel_is_activated_and_watched(project):
    project.write("n.ipynb", notebook("%tensorflow_version 1.x", HALVING, STEPS))
    env = {"IPYTHONDIR": str(project.folder / "ipython"), "JUPYTER_DATA_DIR": str(project.folder / "jupyter")}
    project.tf1compat("exec", "--watch=loss", "--logdir=out", "jupyter", "execute", "n.ipynb", env=env)
    assert project.values() == {"loss": losses(3)}


def test_joblibs_workers_are_activated_and_watched(project):
    outcome = project.watch(
        "gap",
        """
        import joblib, tensorflow as tf
        def work():
            w = tf.Variable(0.0)
            gap = 3.0 - w
            train = tf.train.GradientDescentOptimizer(0.25).minimize(gap ** 2)
            with tf.Session() as sess:
                sess.run(w.initializer)
                sess.run(train), sess.run(train)
            return tf.__version__
        print(joblib.Parallel(2)([joblib.delayed(work)()]))
        """,
    )
    assert outcome.stdout == "['1.15.5']\n"
    assert project.values() == {"gap": [3, 1.5]}


def test_under_run_a_python_subprocess_gets_a_note(project):
    project.write("inner.sh", "python3 -c pass")
    outcome = project.run(
        """
        import os, subprocess, sys
        subprocess.run(["echo", "a", "pythonic", "word"])
        subprocess.run([sys.executable, "--version"])
        subprocess.run([sys.executable, "-c", "pass"])
        os.system("cd . && python3 -c pass")
        subprocess.call("sh inner.sh", shell=True)
        """
    )
    notes = outcome.stderr.splitlines()
    assert [note.split(":")[2] for note in notes] == ["4", "5", "6"]
    assert all("tf1compat exec" in note for note in notes)
