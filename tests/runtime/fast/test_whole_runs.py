"""What the choice of kernels and threads may change, and what it must not. tests/conformance has each rule's values."""

import platform
import sys

import pytest

from tests.harness import approximately
from tf1compat import versions
from tf1compat.legacy.differences.core import EAGER_ONEDNN

pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="elsewhere the stock kernels are used"
)

TRAINING = """
import hashlib, json, os
import numpy as np, tensorflow as tf
tf.set_random_seed(1)
random = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 8, 8, 3])
features = tf.nn.conv2d(x, tf.Variable(tf.random_normal([3, 3, 3, 8], stddev=0.1)), [1] * 4, "SAME")
pooled = tf.nn.lrn(tf.nn.max_pool(tf.nn.relu(features), [1, 2, 2, 1], [1, 2, 2, 1], "SAME"))
noise = tf.random_uniform([])
dropped = tf.nn.dropout(tf.transpose(pooled, [0, 2, 1, 3]), 0.9)
loss = tf.reduce_mean(tf.nn.softmax(dropped) ** 2 + features[:, :4, :4] ** 2)
wide = tf.reduce_sum(tf.tile(x, [64, 1, 1, 1]))
train = tf.train.AdamOptimizer().minimize(loss)
tf.py_func(abs, [x], tf.float32)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
steps = [sess.run([loss, noise, train], {x: random.rand(200, 8, 8, 3)})[:2] for _ in range(80)]
from tensorflow.python.framework import ops, test_util
saved = hashlib.md5(str(tf.train.export_meta_graph().graph_def).encode()).hexdigest()
print("RESULT", json.dumps({
    "losses": [float(each) for each, _ in steps],
    "exact": [[float(each) for _, each in steps], saved, ops.uid()],
    "onednn": [test_util.IsMklEnabled(), os.getenv("TF_ENABLE_ONEDNN_OPTS")],
}))
"""

# The numbers of the pools that runs ask for, from now on.
POOLS = """
import numpy as np, tensorflow as tf
from tensorflow.python.client import pywrap_tf_session
def pool_of(session, fetch, feeds=None, **options):
    asked, call = [], session._call_tf_sessionrun
    def noting(buffer, *rest):
        asked.append(tf.RunOptions.FromString(pywrap_tf_session.TF_GetBuffer(buffer)).inter_op_thread_pool)
        return call(buffer, *rest)
    session._call_tf_sessionrun = noting
    session.run(fetch, feeds, **options)
    del session._call_tf_sessionrun
    return asked[0]
x = tf.placeholder(tf.float32, [None])
total = tf.reduce_sum(x)
small, large = {x: np.ones(8)}, {x: np.ones(2**18)}
"""


def test_results_repeat_exactly_and_differ_from_nofast_by_rounding_only(project):
    fast = project.run(TRAINING, fresh=True).result
    stock = project.run(TRAINING, flags=["--nofast"], fresh=True).result
    is_sound = not versions.installed_release().has_faulty_onednn
    assert (fast["onednn"], stock["onednn"]) == ([is_sound, None], [False, None])
    assert fast["exact"] == stock["exact"]
    assert fast["losses"] == approximately(stock["losses"])
    # The watched tensor is large, which must not change how the script's own ops are executed.
    assert project.watch("wide", TRAINING).result["losses"] == fast["losses"]


def test_the_scripts_own_environment_wins(project):
    first = "import os; os.environ.update(TF_ENABLE_ONEDNN_OPTS='0', TF_NUM_INTRAOP_THREADS='2')\n"
    last = """
    from tensorflow.python.framework import test_util
    assert not test_util.IsMklEnabled() and pool_of(tf.Session(), total, small) == 0
    """
    project.run(first, POOLS, last, fresh=True)


def test_eager_code_gets_the_stock_kernels_or_a_note(project):
    project.write("model.py", "import tensorflow as tf\ndef start():\n    tf.enable_eager_execution()\n")
    script = """
    import json, model, numpy as np, tensorflow as tf
    model.start()
    pooled = [tf.nn.max_pool(tf.ones([1, 2, 2, 1]), 2, 2, "SAME"), tf.nn.max_pool(tf.ones([1] * 4), 1, 1, "SAME")]
    print("RESULT", json.dumps(np.isnan(tf.nn.softmax([[np.nan, 1, 2]])).tolist()))
    """
    outcome = project.run(script, fresh=True)
    assert (outcome.result, outcome.stderr) == ([[True] * 3], "")
    told = project.run(script, env={"TF_ENABLE_ONEDNN_OPTS": "1"}, fresh=True).stderr
    assert told == f"tf1compat: main.py:3: {EAGER_ONEDNN.message}\n"


def test_small_runs_are_serial_until_the_script_chooses_its_threads(project):
    project.run(
        POOLS,
        """
        session = tf.Session()
        assert [pool_of(session, total, each) for each in (small, large, small)] == [1, 0, 1]
        assert pool_of(session, total, small, options=tf.RunOptions(timeout_in_ms=60000)) == 1
        assert pool_of(session, total, small, options=tf.RunOptions(inter_op_thread_pool=-1)) == -1
        assert not session._config.session_inter_op_thread_pool
        assert pool_of(tf.Session(config=tf.ConfigProto(intra_op_parallelism_threads=2)), total, small) == 0
        assert pool_of(tf.Session(), total, small) == 0
        """,
    )


def test_a_serial_run_has_the_same_bits_on_the_pool_and_inline(project):
    project.run(
        """
        import numpy as np, tensorflow as tf
        from tf1compat.runtime.fast import scheduling
        x = tf.placeholder(tf.float32, [2**11, 2**6])
        sums, fed = [tf.reduce_sum(x), tf.reduce_sum(x, 0)], {x: np.random.RandomState(0).randn(2**11, 2**6)}
        session = tf.Session()
        results = [session.run(sums, fed) for _ in range(2 * (scheduling.WARM_UP + scheduling.TRIAL))]
        assert len({np.hstack(each).tobytes() for each in results}) == 1
        """
    )


def test_a_signal_during_the_rewriting_of_a_graph_reaches_the_script(project):
    project.run(
        """
        import os, signal, time, tensorflow as tf
        from tf1compat.runtime.fast.rewriting import rules
        apply = rules.apply
        def interrupted(graph_def):
            rules.apply = apply
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.05)
            apply(graph_def)
        rules.apply = interrupted
        x = tf.placeholder(tf.float32, [1, 1, 1, 2])
        y, session = tf.gradients(tf.nn.lrn(x), x)[0] * 2, tf.Session()  # this has a rule even without oneDNN
        try:
            session.run(y, {x: [[[[0, 0]]]]})
        except KeyboardInterrupt:
            assert session.run(y, {x: [[[[0, 0]]]]}).ravel().tolist() == [2, 2]
        else:
            raise AssertionError("the interrupt was lost")
        """
    )


@pytest.mark.parametrize("keras", ["keras", "tensorflow.keras"])
def test_keras_trains_as_without_the_fast_path(project, keras):
    script = f"""
    import json, numpy as np, tensorflow as tf, {keras} as keras
    np.random.seed(0)
    tf.set_random_seed(0)
    layers = keras.layers
    model = keras.models.Sequential([layers.Dense(4, input_shape=(3,)), layers.Dropout(0.1), layers.Softmax()])
    x, y, seen = np.random.rand(70, 3), np.random.randint(4, size=70), []
    def keep(_, logs): seen.append([(name, type(value).__name__, float(value)) for name, value in logs.items()])
    note = keras.callbacks.LambdaCallback(on_batch_end=keep)
    for metrics in [], ["acc"]:
        model.compile("adam", "sparse_categorical_crossentropy", metrics)
        model.fit(x, y, batch_size=4, epochs=5, verbose=0, callbacks=[note], validation_split=0.1)
    predicted = model.predict(x[:2]).tolist()
    with tf.Session() as other:
        other.run(tf.global_variables_initializer())
        elsewhere = model.predict(x[:2]).tolist()
    print("RESULT", json.dumps([seen, predicted, elsewhere, model.predict(x[:2]).tolist()]))
    """
    assert project.run(script).result == approximately(project.run(script, flags=["--nofast"]).result)
