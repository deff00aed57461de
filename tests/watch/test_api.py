"""The recorder, the hook and the callback, on plain `tf.compat.v1` with no activation."""

from tests.harness import HALVING, gaps, losses

PLAIN = HALVING.replace("import tensorflow as tf", "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()")
IMPORT = "from tf1compat import errors, watch\n"


def test_recorder_records_only_its_own_runs_and_leaves_nothing_behind(project):
    project.python(
        PLAIN,
        """
        import builtins, os, sys
        def state():
            return [builtins.__import__, tf.Session._do_run, tf.Session.make_callable, *sys.meta_path, {**os.environ}]
        before = state()
        from tf1compat.watch import Recorder, WatchCallback, WatchHook
        assert state() == before
        sess = start()
        with Recorder({"cost": loss, "both": [gap, w]}, "out") as recorder, Recorder("gap", "other") as other:
            assert recorder.run(sess, [train, x], {x: 1}) == [None, 1]
            with recorder.recording(), other.recording():
                train.run({x: 1})
            sess.run(train, {x: 1})
        assert state() == before
        assert recorder.folder.name == "out"
        """,
    )
    assert project.values() == {"cost": losses(2), "both/0": gaps(2), "both/1": [1.5, 2.25]}
    assert project.values("other") == {"gap": [1.5]}


def test_recorder_finds_python_names_in_loaded_and_running_code(project):
    project.write(
        "library.py", "class Net:\n    def build(self, x):\n        inner = x + 1\n        self.out = inner + 1\n"
    )
    project.python(
        IMPORT,
        PLAIN,
        """
        import library
        early = library.Net()
        early.build(x * 10)
        def main():
            recorder = watch.Recorder(["inner", "early.out", "later", "loss"], "out")
            library.Net().build(x)
            later = x + 4
            recorder.run(start(), train, {x: 1})
        main()
        """,
    )
    assert project.values() == {"inner": [2], "early.out": [12], "later": [5], "loss": [9]}


def test_hook_sees_other_hooks_feeds_and_serves_two_sessions(project):
    project.python(
        IMPORT,
        PLAIN,
        """
        import os
        hook = watch.WatchHook(["loss"], "out")
        for _ in range(2):
            with tf.train.MonitoredTrainingSession(hooks=[hook, tf.train.FeedFnHook(lambda: {x: 1})]) as sess:
                sess.run(train), sess.run(train)
            assert os.path.exists("out/watch.png")
        """,
    )
    assert project.values() == {"loss": losses(2) * 2}


KERAS = """
import numpy as np
from tensorflow.python.keras import backend as K, optimizers
class Halver(optimizers.Optimizer):
    def get_updates(self, loss, params):
        size = K.abs(self.get_gradients(loss, params)[0]) / 2
        return [K.update_add(params[0], size / 2)]
model = tf.keras.Sequential([tf.keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=(1,))])
model.compile(Halver(), "mse")
def fit(*callbacks):
    model.fit(np.ones((1, 1)), np.full((1, 1), 3), epochs=2, verbose=0, callbacks=list(callbacks))
"""
ACTIVATE = "import tf1compat\ntf1compat.activate()\nimport tensorflow as tf\n"


def test_callback_reaches_a_local_of_get_updates_over_two_fits(project):
    project.python(
        ACTIVATE, IMPORT, KERAS, "callback = watch.WatchCallback('size', 'out')\nfit(callback), fit(callback)"
    )
    assert project.values() == {"size": gaps(4)}


def test_callback_joins_a_model_that_was_already_fitted(project):
    project.python(ACTIVATE, IMPORT, KERAS, "fit()\nfit(watch.WatchCallback({'loss': model.total_loss}, 'out'))")
    assert project.values() == {"loss": losses(4)[2:]}


def test_wrong_use_is_refused(project):
    outcome = project.python(
        IMPORT,
        """
        import tensorflow as tf
        closed = watch.Recorder("loss")
        closed.close()
        eager_model = tf.keras.Sequential([tf.keras.layers.Dense(1)])
        for attempt in (
            lambda: watch.Recorder([]),
            lambda: watch.Recorder([tf.constant(1)]),
            lambda: watch.Recorder({"a": tf.constant(1)}),
            lambda: watch.Recorder({"=A1": 1}),
            lambda: watch.Recorder("loss", every=0),
            lambda: closed.run(None, None),
            lambda: watch.WatchCallback("loss").set_model(eager_model),
        ):
            try:
                attempt()
            except errors.UsageError as error:
                print(error)
        """,
    )
    causes = ["nothing to watch", "{label: tensor}", "eager tensor", "formula", "at least 1", "closed", "graph-mode"]
    assert all(cause in line for cause, line in zip(causes, outcome.stdout.splitlines(), strict=True))
