from tests.harness import HALVING, TODAYS, losses

VERSION = "import tensorflow as tf\nfrom tensorflow import keras\nseen = [tf.__version__[:4], hasattr(tf, 'Session')]\n"


def test_installed_libraries_are_legacy_unless_named_native(project):
    for name in ("old_library", "new_library", "mixed/modern", "mixed/other"):
        project.write(f"site-packages/{name}.py", VERSION)
    outcome = project.run(
        """
        import json, sys
        import new_library, old_library, mixed.modern, mixed.other
        from tensorboard.compat import tf as tensorboards
        from tf_keras.src import backend
        seen = [module.seen for module in (old_library, new_library, mixed.modern, mixed.other)]
        print("RESULT", json.dumps([*seen, [each.__version__[:2] for each in (tensorboards, backend.tf)]]))
        """,
        flags=["--native=new_library,mixed.modern,misspelt"],
        env={"PYTHONPATH": str(project.folder / "site-packages")},
    )
    assert outcome.result == [["1.15", True], [TODAYS, False], [TODAYS, False], ["1.15", True], ["2.", "2."]]
    assert "--native names misspelt" in outcome.stderr


def test_activate_in_a_plain_interpreter_is_lazy_and_quiet(project):
    outcome = project.python(
        """
        import logging, sys, warnings
        import tf1compat
        tf1compat.activate()
        tf1compat.activate()
        assert "tensorflow" not in sys.modules
        import tensorflow as tf
        logging.basicConfig(level=logging.INFO, format="mine: %(message)s")
        hidden = tf.layers.dense(tf.to_float(tf.ones([1, 2])), 2)
        tf.nn.dynamic_rnn(tf.nn.rnn_cell.LSTMCell(2), hidden[None], dtype=tf.float32)
        tf.keras.optimizers.Adam(lr=0.1)
        with tf.Session() as sess:
            sess.run(tf.initialize_all_variables())
        logging.info("by logging")
        tf.logging.warning("by tf.logging")
        warnings.warn("my function is deprecated")
        print(tf.__version__, tf.executing_eagerly())
        """,
        fresh=True,
    )
    assert outcome.stdout == "1.15.5 False\n"
    assert "mine: by logging" in outcome.stderr
    assert "by tf.logging" in outcome.stderr
    assert [line for line in outcome.stderr.splitlines() if "by " not in line and "my function" not in line] == []


def test_the_notice_about_onednn_follows_the_log_level(project):
    # TensorFlow turns oneDNN on by itself only on some CPUs.
    env = {"TF_ENABLE_ONEDNN_OPTS": "1"}
    assert project.run("import tensorflow", env=env).stderr == ""
    assert "I0000" not in project.tf1compat("train", "--steps=1", "--logdir=out", env=env).stderr
    assert "oneDNN" in project.run("import tensorflow", env=env | {"TF_CPP_MIN_LOG_LEVEL": "0"}).stderr


def test_the_reason_is_shown_if_loading_the_runtime_kills_the_process(project):
    outcome = project.python(
        """
        import os, time
        from tf1compat.runtime import noise
        if os.fork() == 0:
            with noise.quiet_runtime():
                os.write(2, b"I0000 00:00 port.cc:1] chatter\\nF0000 00:00 guard.cc:1] no AVX\\n")
                os._exit(1)
        os.wait()
        # The filter outlives the process by a moment.
        for _ in range(600):
            if os.fstat(2).st_size:
                break
            time.sleep(0.05)
        """
    )
    assert outcome.stderr == "F0000 00:00 guard.cc:1] no AVX\n"


def test_deprecations_can_be_shown(project):
    outcome = project.run("import tensorflow as tf; tf.to_float(1)", env={"TF1COMPAT_DEPRECATIONS": "1"})
    assert "to_float" in outcome.stderr


def test_late_activation_warns_and_works(project):
    outcome = project.python(
        """
        import tensorflow as early
        import tf1compat
        early.constant(1) + 1
        tf1compat.activate()
        import tensorflow as tf
        print(tf.__version__, tf.Session().run(tf.constant(2) * 2))
        """
    )
    assert "main.py:4: LateActivationWarning" in outcome.stderr
    assert "`early` is still TensorFlow 2" in outcome.stderr
    assert outcome.stdout == "1.15.5 4\n"


def test_keras_is_2_2_for_legacy_code_only(project):
    project.write("modern.py", "import keras")
    outcome = project.run(
        """
        import importlib, keras.layers.core, modern
        print(keras.__version__, modern.keras.__version__[0], importlib.import_module("keras.layers") is keras.layers)
        """,
        flags=["--native=modern"],
    )
    assert outcome.stdout == "2.2.4 3 True\n"


def test_tensorflow_objects_pickle(project):
    outcome = project.run("""
        import pickle, tensorflow as tf
        things = [tf, tf.nn, tf.float32, tf.TensorShape([2]), tf.train.AdamOptimizer, tf.keras.layers.Dense]
        print([pickle.loads(pickle.dumps(thing)) == thing for thing in things])
        # As 1.15 wrote a reference to a class.
        old = b"ctensorflow.python.keras.layers.wrappers\\nBidirectional\\n."
        print(pickle.loads(old) is tf.keras.layers.Bidirectional)
    """)
    assert outcome.stdout == f"{[True] * 6}\nTrue\n"


def test_children_of_every_start_method_are_legacy_and_watched(project):
    project.write("modern.py", VERSION)
    outcome = project.watch(
        "loss,doubled",
        HALVING,
        """
        import json, multiprocessing, modern
        class Report:
            pass
        def work(queue):
            doubled = 2 * gap
            sess = start()
            for _ in range(2):
                sess.run(train, {x: 1})
            report = Report()
            report.versions = [tf.__version__, modern.seen[0]]
            queue.put(report)
        if __name__ == "__main__":
            versions = []
            for method in ("fork", "spawn", "forkserver"):
                context = multiprocessing.get_context(method)
                queue = context.Queue()
                child = context.Process(target=work, args=(queue,))
                child.start()
                versions.append(queue.get(timeout=120).versions)
                child.join()
            print("RESULT", json.dumps(versions))
        """,
        flags=["--native=modern"],
        fresh=True,
    )
    assert outcome.result == [["1.15.5", TODAYS]] * 3
    for folder in ("out", "out/run-2", "out/run-3"):
        assert project.values(folder) == {"loss": losses(2), "doubled": [6, 3]}
        assert (project.folder / folder / "watch.png").exists()


def test_a_forked_pool_leaves_the_parents_recording_alone(project):
    outcome = project.watch(
        "loss",
        HALVING,
        """
        import multiprocessing, time
        sess = start()
        sess.run(train, {x: 1})
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(abs, [-1, -2]))
        time.sleep(2.5)  # the pool's SIGTERMs must not be taken for ours
        sess.run(train, {x: 1})
        """,
    )
    assert project.values() == {"loss": losses(2)}
    assert outcome.stderr.count("wrote") == 1
