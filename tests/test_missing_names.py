"""A later TensorFlow may lack a private name. Its one feature then goes, with a note, and the script still trains."""

import pytest

from tests.harness import HALVING, losses
from tf1compat.errors import NotRestoredAttributeError
from tf1compat.legacy import names
from tf1compat.patching.features import TURNED_OFF

TRAIN = """
import json
sess = start()
print("RESULT", json.dumps([float(sess.run([loss, train], {x: 1})[0]) for _ in range(3)]))
"""
LOSING_NAMES = """
import tf1compat, wrapt

def lose(module, name):
    wrapt.register_post_import_hook(lambda loaded: delattr(loaded, name), module)

lose("tensorflow.python.ops.math_grad", "_XLogyGrad")
lose("tensorflow.python.client.pywrap_tf_session", "TF_SessionMakeCallable")
lose("tensorflow.python.ops.script_ops", "_py_funcs")
tf1compat.activate()
"""


def test_each_missing_name_is_told_and_the_script_trains(project):
    outcome = project.python(LOSING_NAMES, HALVING, TRAIN, may_lack_names=True)
    assert outcome.result == losses(3)
    notes = [line for line in outcome.stderr.splitlines() if TURNED_OFF in line]
    for feature, name in [
        ("the faster Session.run", "TF_SessionMakeCallable"),
        ("the faster thread pool", "_py_funcs"),
        ("edge cases", "_XLogyGrad"),
    ]:
        assert any(feature in note and name in note and "main.py:" in note for note in notes), notes


def test_a_script_trains_with_every_private_target_gone(project):
    code = """
        import tf1compat
        from tf1compat.patching import attributes

        def locate(target, present=attributes._locate):
            if target.startswith(("tensorflow.python", "tf_keras")):
                raise AttributeError(target)
            return present(target)

        attributes._locate = locate
        tf1compat.activate()
        import tensorflow as tf
        tf.set_random_seed(1)
        tf.layers.dense(tf.ones([1, 1]), 1)
        """
    outcome = project.python(code, HALVING, TRAIN, may_lack_names=True)
    assert outcome.result == losses(3)
    assert outcome.stderr.count(TURNED_OFF) > 100


def test_a_restored_name_explains_what_it_lacks(monkeypatch):
    monkeypatch.setitem(names.TABLE.moved, "tensorflow.old", {"function": "os:_gone"})
    with pytest.raises(NotRestoredAttributeError, match=r"tensorflow\.old\.function needs .*_gone.*Upgrade tf1compat"):
        names.supplied("tensorflow.old", "function")
