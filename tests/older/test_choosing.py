"""Which Python and which TensorFlow a project gets, and that code which runs as it is keeps its results."""

import pytest

from tests.audit.test_check import in_a_folder, notebook, write  # noqa: F401
from tf1compat.audit import Severity, check
from tf1compat.audit.project import era_of

TF = "import tensorflow as tf\n"


def era(code, **others):
    for name, text in {"train": code, **others}.items():
        write(name.replace("__", "/", 1) + ".py", text)
    found = era_of("train.py")[0]
    return bool(found.python_2), found.release


@pytest.mark.parametrize(
    "code",
    [
        "print 'a'",
        "import sys\nprint >>sys.stderr, 'a'",
        "if 1:\n\tx = 1\n        y = 2",
        "x = 'C:\\users'",
        "import cPickle",
        "import sys\nsys.maxint",
        "from itertools import izip",
        "def main(_):\n for i in xrange(3): pass\nif __name__ == '__main__': run()",
        "class Model:\n def train(self): xrange(3)\nif flag: Model().train()",
        "try:\n for key in {}.iterkeys(): pass\nexcept KeyboardInterrupt: pass",
        "import random\norder = range(3)\nrandom.shuffle(order)",
        "first = zip([1], [2])[0]",
    ],
)
def test_what_only_python_2_can_run_is_evidence(code):
    assert era(code) == (True, "1.15.5")


@pytest.mark.parametrize(
    "code",
    [
        "print('a', 1 / 2)",
        "try: xrange\nexcept NameError: xrange = range",
        "import sys\nif sys.version_info[0] < 3: import cPickle",
        "import six\ntext = unicode if six.PY2 else str",
        "try: import cPickle as pickle\nexcept ImportError: import pickle",
        "from six.moves import xrange\nxrange(3)",
        "from helpers import *\nxrange(3)",
        "import builtins\nbuiltins.xrange = range\nxrange(3)",
        "def unused(): xrange(3)",
        "def plot(): xrange(3)\nif flag: plot()",
        "class Table:\n def iteritems(self): pass\nTable().iteritems()",
        "import pandas\npandas.Series().iteritems()",
        "if flag: import old",
        f"{TF}stack = tf.pack if hasattr(tf, 'pack') else tf.stack",
        f"{TF}try: tf.scalar_summary\nexcept AttributeError: pass",
        f"{TF}def build(histograms):\n if histograms: tf.histogram_summary('a', 1)\nbuild(False)",
        f"{TF}tf.concat([a, b], 1), tf.split(x, 2, 1)",
        f"{TF}tf.flags.DEFINE_integer('size', 1, '')\ntf.flags.FLAGS.size = 2\nprint(tf.flags.FLAGS.__flags)",
    ],
)
def test_code_that_runs_as_it_is_stays_as_it_is(code):
    assert era(code, helpers="xrange = range", old="print 1") == (False, "1.15.5")


@pytest.mark.parametrize(
    ("code", "release"),
    [
        ("tf.pack([])", "0.12.1"),
        ("tf.concat(axis, [a, b])", "0.12.1"),
        ("tf.nn.sigmoid_cross_entropy_with_logits(a, b)", "0.12.1"),
        ("tf.image.per_image_whitening(a)", "0.11.0"),
        ("tf.pack([])\nmodel.initial_state.eval()", "0.10.0"),
        ("tf.contrib.distributions.Normal(mu=0, sigma=1)", "1.0.1"),
        ("tf.contrib.rnn.core_rnn_cell.GRUCell(1)", "1.0.1"),
        ("def f(a, b): pass\ntf.contrib.legacy_seq2seq.sequence_loss(softmax_loss_function=f)", "1.0.1"),
        ("tf.flags.DEFINE_integer('size', 1, '')\ntf.flags.FLAGS.other = 2", "1.4.1"),
        ("tf.flags.FLAGS._parse_flags()", "1.4.1"),
        ("tf.contrib.data.Dataset", "1.6.0"),
        ("if hasattr(model.output, '__len__') and len(model.output) > 1: pass", "1.14.0"),
    ],
)
def test_what_1_15_refuses_gives_the_release(code, release):
    assert era(TF + code) == (False, release)


@pytest.mark.parametrize(
    ("pin", "code", "release"),
    [
        ("tensorflow-gpu==1.4.0", "tf.stack", "1.4.0"),
        ("tensorflow<1.9", "tf.stack", "1.8.0"),
        ("tensorflow==1.12", "tf.pack", "0.12.1"),
        ("tensorflow>=1.0", "tf.stack", "1.15.5"),
        ("tensorflow==2.3.0", "tf.stack", "1.15.5"),
        ("tensorflow==1.2.0", "tf.data.Dataset", "1.15.5"),
        ("tensorflow==0.12.1", "tf.concat([a, b], 1)", "1.15.5"),
        ("tensorflow==1.4.0", "from absl import flags", "1.15.5"),
        ("tensorflow==1.4.0", "FLAGS.flag_values_dict()", "1.15.5"),
    ],
)
def test_a_pin_gives_the_release_unless_the_code_has_outgrown_it(pin, code, release):
    write("requirements.txt", pin)
    assert era(TF + code) == (False, release)


def test_check_tells_what_will_be_translated_and_what_cannot_be():
    write("pkg/__init__.py", "import sibling")
    write("pkg/sibling.py", f"{TF}print 'a'\ntf.pack\nprint 'b'")
    write("train.py", "import pkg\nprint(1)")
    write("mixed.py", "print(f'{xrange(3)}')")
    write("broken.py", "print 'a'\nx = (1 +\n")
    write("rare.py", "if flag: xrange(3)")
    report = check(["."])
    said = {(each.file, each.severity): each.message for each in report.findings}
    assert said["pkg/__init__.py", Severity.NOTE].endswith("of sibling is of Python 2, and will be translated.")
    assert said["pkg/sibling.py", Severity.NOTE] == "tf.pack is of TensorFlow before 1.0, and will be restored."
    assert "also has syntax of Python 3" in said["mixed.py", Severity.BLOCKER]
    assert "syntax error" in said["broken.py", Severity.BLOCKER]
    assert said["rare.py", Severity.WARNING].endswith("needs --python2.")
    entry = next(each for each in report.entries if each.file == "train.py")
    assert (entry.python2, entry.tensorflow, entry.blockers) == (True, "0.12.1", [])
