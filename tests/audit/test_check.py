import json
import os
import subprocess
import sys
import textwrap

import pytest

from tests.harness import ROOT
from tf1compat.audit import Severity, State, check
from tf1compat.cli.main import main
from tf1compat.source import files


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as file:
        file.write(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())


def checked(content, name="a.py"):
    write(name, content)
    return check([name])


def lines(report, severity=Severity.BLOCKER):
    return [finding.line for finding in report.findings if finding.severity is severity]


def notebook(*cells):
    return json.dumps(
        {"cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]}
    ).encode()


def test_names_are_sorted_into_four_kinds():
    report = checked("""
        import numpy as np, scipy.misc, tensorflow as tf
        from keras.layers.core import Dense
        tf.matmul, tf.GraphKeys.LOSSES, np.zeros
        tf.contrib.rnn.LSTMCell, np.int, scipy.misc.imread
        np.linalg.eig
        tf.contrib.tensor_forest.python
    """)
    assert {
        "tensorflow.matmul": State.WORKS,
        "tensorflow.GraphKeys": State.WORKS,
        "numpy.zeros": State.WORKS,
        "keras.layers.core.Dense": State.RESTORED,
        "tensorflow.contrib.rnn.LSTMCell": State.RESTORED,
        "numpy.int": State.RESTORED,
        "scipy.misc.imread": State.RESTORED,
        "numpy.linalg.eig": State.DIFFERENT,
        "tensorflow.contrib.tensor_forest": State.UNAVAILABLE,
    }.items() <= report.names.items()
    assert (lines(report), lines(report, Severity.WARNING)) == ([6], [5])


@pytest.mark.parametrize(
    "code",
    [
        "import tensorflow as t\nt.contrib.ffmpeg.decode_audio()",
        "import tensorflow.compat.v1 as tf\ndef f(): return tf.gone(1, 2)",
        "from tensorflow import contrib as c\nx = c.ffmpeg",
        "import tensorflow as tf; c = tf.contrib\nclass A(c.ffmpeg.B): pass",
        "from tensorflow import *\ncontrib.ffmpeg",
        "from tensorflow.contrib import (rnn,\n ffmpeg)\nffmpeg.decode_audio()",
        "import importlib\nimportlib.import_module('tensorflow.contrib.ffmpeg')",
        "def f():\n    import tensorflow.python.ops.no_such_module",
        "from tensorflow.python.ops import control_flow_ops as c\nc.cond, c.no_such_name",
        "import tensorflow as tf\ntf.Sesion()",
        "import numpy\nnumpy.irr([1])",
        "try:\n    from tensorflow.contrib import ffmpeg\nexcept ImportError:\n    raise SystemExit",
    ],
)
def test_a_blocker_is_found_however_it_is_spelled(code):
    assert lines(checked(code)) == [2]


@pytest.mark.parametrize(
    "code",
    [
        "import tensorflow as tf\ndef f(tf): return tf.mul",
        "from tensorflow import layers\nlayers = []\nlayers.append(1)",
        "import tensorflow as tf\n[tf.mul for tf in ()]\n'tf.mul'  # tf.mul",
        "import tensorflow as tf\ntry: f = tf.image_summary\nexcept: f = tf.summary.image",
        "import tensorflow as tf\nif 'concat_v2' in dir(tf): tf.concat_v2",
        "import tensorflow as tf\nif tf.__version__ < '1': tf.pack",
        "import tensorflow as tf\ntf.mul = tf.multiply\ntf.mul(1, 2)",
        "try: from tensorflow.nn import seq2seq as s\nexcept ImportError: from tensorflow import nn as s\ns.relu",
        "from six.moves import xrange\nxrange(3)",
        "from . import tensorflow\ntensorflow.mul",
        "import tensorflow as tf\nx = " + " + ".join(["tf.ones(1)"] * 500),
    ],
)
def test_no_false_blocker(code):
    report = checked(code)
    assert (lines(report), report.files_checked) == ([], 1)


def test_aliases_are_followed_through_the_projects_modules():
    write("lib/__init__.py", "from .backend import *")
    write("lib/backend.py", "import tensorflow as tf\nfrom lib import *\ncontrib = tf.contrib")
    write("train.py", "from lib import *\nimport lib.backend\ntf.gone\nlib.backend.contrib.ffmpeg\ntf.stack")
    report = check(["."])
    assert [(each.file, each.line) for each in report.findings if each.severity is Severity.BLOCKER] == [
        ("train.py", 3),
        ("train.py", 4),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "print 'a', 1",
        "if 1: print >>f, 'a'",
        "exec 'a'",
        "raise ValueError, 'a'",
        "try: pass\nexcept A, e: pass",
        "x = 1 <> 2",
        "x = `1`",
        "x = ur'a'",
        "x = 10L",
        "x = 0777",
        "f = lambda (a, b): a",
        "def f(a, (b, c)): pass",
        "if 1:\n\tx = 1\n        y = 2",
    ],
)
def test_python_2_is_reported_and_the_names_still_checked(line):
    report = checked(f"import tensorflow as tf\n{line}\ntf.gone")
    assert [finding.kind for finding in report.findings] == ["python 2", "not available"]


def test_a_tensor_used_as_a_value_gets_the_command_that_shows_it():
    report = checked("""
        import csv, numpy as np, tensorflow as tf
        from tensorflow.python.ops import math_ops
        class Model:
            def build(self, x, file):
                errors = []
                for each in x:
                    lg_err = math_ops.abs(each - 1)
                    errors.append(lg_err)
                    csv.writer(file).writerow(errors)
                self.loss = tf.reduce_mean(x) + 1
                print("loss %s" % self.loss)
                file.write(str(lg_err))
                np.savetxt("out", self.loss)
                print(self.loss.shape, tf.trainable_variables(), len(errors))
            def train(self, sess):
                loss = self.loss
                loss = sess.run(loss)
                print(loss, self.loss.eval(), np.mean(loss))
        Model().build()
    """)
    leaks = [finding for finding in report.findings if finding.kind == "tensor as value"]
    assert [(each.line, each.name) for each in leaks] == [
        (9, "lg_err"),
        (11, "self.loss"),
        (12, "lg_err"),
        (13, "self.loss"),
    ]
    assert leaks[0].message.endswith("tf1compat run --watch=lg_err a.py")
    assert {"lg_err", "self.loss"} <= set(report.watch["a.py"])
    assert lines(report) == []


def test_eager_tensors_may_be_printed():
    assert checked("import tensorflow as tf\ntf.enable_eager_execution()\nprint(tf.add(1, 2))").findings == []


def test_a_notebook_is_read_cell_by_cell():
    cells = [
        ("markdown", "tf.gone"),
        ("code", "%matplotlib inline\n!pip install \\\n  x\nimport tensorflow as tf\nif 1:\n  files = !ls\ntf.add?"),
        ("code", "%%bash\nls -l $HOME"),
        ("code", "not python at all"),
        ("code", "%%time\nx = 1\ntf.gone"),
        ("code", "x = (5\n%len('ab'))"),
    ]
    report = checked(notebook(*cells), "a.IPYNB")
    assert [(each.cell, each.line, each.kind) for each in report.findings] == [
        (4, 1, "syntax"),
        (5, 3, "not available"),
    ]


@pytest.mark.parametrize(
    ("prefix", "encoding", "kinds"),
    [
        ("", "utf-8-sig", []),
        ("# coding: gbk", "gbk", []),
        ("", "gbk", ["encoding"]),
        ("", "utf-16", ["encoding"]),
        ("# coding: nonsense", "utf-8", ["encoding"]),
    ],
)
def test_encodings_and_crlf(prefix, encoding, kinds):
    report = checked(f"{prefix}\r\nimport tensorflow as tf\r\nx = '损失'\r\ntf.gone\r\n".encode(encoding))
    assert [finding.kind for finding in report.findings] == [*kinds, "not available"]
    assert report.findings[-1].line == 4


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"], ids=["plain", "bom"])
@pytest.mark.parametrize("line", [1, 2, 3, 40])
def test_a_byte_that_python_cannot_decode_is_a_blocker_at_its_line(start, line):
    report = checked(start + b"# fine\r\n" * (line - 1) + b"#\xe9t\xe9\r\nx = 1\r\n")
    assert [(finding.kind, finding.line) for finding in report.findings] == [("encoding", line)]
    assert lines(report) == [line]


def test_utf16_is_named_as_the_cause():
    assert "cannot read UTF-16" in checked("x = 1\n".encode("utf-16")).findings[0].message


def test_what_cannot_be_read_is_named_and_the_rest_checked():
    write("good.py", "x = 1")
    write("binary.py", bytes(range(256)))
    write("deep.py", "x = 1" + " + 1" * 200_000)
    write("broken.ipynb", "[1]")
    write("venv/pyvenv.cfg", "")
    write("venv/old.py", "print 1")
    with open("huge.py", "wb") as file:
        file.truncate(files.MAX_SCRIPT_BYTES + 1)
    os.mkfifo("pipe.py")
    os.symlink("loop.py", "loop.py")
    os.symlink(".", "again")
    os.symlink("good.py", "twice.py")
    report = check(["."])
    skipped = {finding.file for finding in report.findings if finding.kind == "not checked"}
    assert skipped == {"binary.py", "broken.ipynb", "deep.py", "huge.py", "loop.py", "pipe.py"}
    assert (report.files_checked, lines(report)) == (1, [])


def test_no_conformance_case_or_example_has_a_blocker():
    report = check([str(ROOT / "tests" / "conformance" / "cases"), str(ROOT / "scripts" / "examples")])
    assert report.files_checked > 25
    assert [finding for finding in report.findings if finding.severity is Severity.BLOCKER] == []


def test_the_command(capsys):
    write("好 file.py", "import tensorflow as tf\ntf.contrib.layers\ntf.gone")
    write("fine/line\nbreak.py", "import numpy\nnumpy.linalg.eig")
    assert main(["check", "好 file.py"]) == 1
    *_, blocker, _, verdict = capsys.readouterr().out.splitlines()
    assert blocker.startswith("好 file.py:3: blocker: ")
    assert blocker.endswith("Did you mean tensorflow.ones?")
    assert verdict.startswith("1 blocker and no warnings in 1 file.")
    assert main(["check", "fine"]) == 0
    assert capsys.readouterr().out.startswith("fine/line\\nbreak.py:2: warning: ")
    assert main(["check", ".", "--json", "--nonotes"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert [each["severity"] for each in report["findings"]] == ["warning", "blocker"]
    assert report["names"]["tensorflow.contrib.layers"] == "restored by tf1compat"
    os.mkdir("empty")
    assert [main(["check", *wrong]) for wrong in ([], ["nowhere"], ["empty"], [".", "--jsno"])] == [2] * 4


def test_it_imports_neither_the_project_nor_any_big_library():
    write("a.py", "import tensorflow.python.ops.nn, keras, numpy\nopen('ran', 'w')")
    code = "import sys; from tf1compat.cli.main import main; main(['check', 'a.py']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"tensorflow", "tf_keras", "numpy"}.isdisjoint(modules)
    assert not os.path.exists("ran")
