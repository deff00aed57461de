"""Who gets the fast path, and what is built on `Session` keeps working with it."""

from tests.harness import HALVING, losses

# TensorFlow's own `_run` makes one of these at every call.
IS_FAST = """
from unittest import mock
def is_fast():
    import tensorflow as tf
    from tensorflow.python.client import session
    with mock.patch.object(session, "_FetchHandler", wraps=session._FetchHandler) as handler:
        assert tf.Session().run(tf.constant(1)) == 1
    return not handler.called
"""


def test_the_script_and_its_children_get_it(project):
    project.run(
        IS_FAST,
        """
        import multiprocessing
        if __name__ == "__main__":
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                assert is_fast() and pool.apply(is_fast)
        """,
    )


def test_nofast_reaches_children_and_outlasts_a_later_activate(project):
    project.run(
        IS_FAST,
        """
        import multiprocessing, tf1compat
        from tf1compat.runtime.fast import switch
        def is_on():
            return switch.is_on
        if __name__ == "__main__":
            tf1compat.activate()
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                assert not is_fast() and not pool.apply(is_on)
        """,
        flags=["--nofast"],
    )


def test_activate_turns_it_on_and_can_turn_it_off(project):
    project.python(
        IS_FAST,
        """
        import tf1compat
        tf1compat.activate()
        assert is_fast()
        tf1compat.activate(fast=False)
        assert not is_fast()
        """,
    )


def test_a_recorder_made_before_tensorflow_is_imported_sees_the_runs(project):
    project.run(
        "from tf1compat import watch\nwatch.Recorder(['loss'], 'out').record_all_runs()\n",
        HALVING,
        "sess = start()\nfor _ in range(3): train.run({x: 1})",
    )
    assert project.values() == {"loss": losses(3)}


def test_subclasses_and_wrappers_train_as_before(project):
    outcome = project.run(
        HALVING,
        """
        import glob, json
        from tensorflow.python import debug

        class Counting(tf.Session):
            runs = 0
            def _do_run(self, *arguments):
                Counting.runs += 1
                return super()._do_run(*arguments)

        def initialized(session):
            session.run(tf.global_variables_initializer())
            return session

        makers = {
            "subclass": lambda: initialized(Counting()),
            "interactive": start,
            "debugger": lambda: initialized(debug.DumpingDebugWrapperSession(tf.Session(), "dumps")),
            "keras": lambda: initialized(tf.keras.backend.get_session()),
            "monitored": tf.train.MonitoredSession,
        }
        curves = {}
        for name, make in makers.items():
            session = make()
            curves[name] = [float(session.run([train, loss], {x: 1})[1]) for _ in range(3)]
        assert Counting.runs == 4 and len(glob.glob("dumps/run_*")) == 4
        print("RESULT", json.dumps(list(curves.values())))
        """,
    )
    assert outcome.result == [losses(3)] * 5
