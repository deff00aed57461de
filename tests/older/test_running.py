"""Python 2 and older releases, as a user of `run` meets them."""

import re

from tests.audit.test_check import notebook
from tests.harness import HALVING, ROOT, losses


def notes(outcome):
    return re.findall(r"^tf1compat: (\S+): (\w+ \w+ \w+)", outcome.stderr, re.MULTILINE)


def test_a_project_is_translated_whole_with_one_note_and_its_files_stay(project):
    sources = {
        "pkg/__init__.py": "from half import half\nimport new",
        "pkg/half.py": "def half(n): return n / 2",
        "pkg/new.py": "def half(n: int): return n / 2",
        "true.py": "from __future__ import division\nhalf = lambda n: n / 2",
        "main.py": "import pkg, true\nprint 'RESULT', [pkg.half(7), pkg.new.half(7), true.half(7)]",
    }
    paths = {project.write(name, text): text for name, text in sources.items()}
    for _ in ("translated", "from the cache"):
        outcome = project.tf1compat("run", "--strict", "main.py")
        assert outcome.result == [3, 3.5, 3.5]
        assert notes(outcome) == [("main.py:2", "This project is")]
    assert all(path.read_text() == text for path, text in paths.items())
    assert not list(project.folder.rglob("half*.pyc"))


def test_an_edit_is_seen_by_the_next_run_and_flags_overrule(project):
    project.write("helper.py", "")
    code = "import helper\nprint('RESULT %s' % (7 / 2))"
    assert [project.run(code).result, project.run(code, flags=["--python2"]).result] == [3.5, 3]
    project.write("helper.py", "xrange")
    assert project.tf1compat("run", "main.py").result == 3
    assert "pass --python2" in project.tf1compat("run", "--nopython2", "main.py", status=1).stderr
    assert "no release of TensorFlow" in project.tf1compat("run", "--tensorflow=2.1", "main.py", status=2).stderr


def test_errors_show_the_users_own_lines(project):
    stderr = project.run("def f(a):\n\tprint 'x', 1 / a\nf(0)", status=1).stderr
    assert re.search(r"line 2, in f\n +print 'x', 1 / a\nZeroDivisionError", stderr)
    stderr = project.run("print 'fine'\nprint 'a' +* 2", status=1).stderr
    assert re.search(r"line 2\n +print 'a' \+\* 2\n +\^+\nSyntaxError", stderr)


def test_its_tensors_can_be_watched(project):
    project.watch("loss", HALVING, "sess = start()\nfor i in xrange(7 / 2): print sess.run(train, {x: 1})")
    assert project.values() == {"loss": losses(3)}


def test_what_cannot_be_kept_is_told_at_its_line(project):
    outcome = project.run("""
        words, ids = {"b": 1, "a": 2}, {0: 1, 1: 2}
        print sorted(words), sum(words.values()), "a" in words.keys(), ids.keys(), {k: 0 for k in words}["a"]
        for word in words: pass
        sorted([object(), object()])
        def f():
            x = 1
            exec "x = 2"
        f()
    """)
    assert [place for place, _ in notes(outcome)[1:]] == ["main.py:3", "main.py:4", "main.py:7"]


def test_an_installed_package_is_translated_only_if_it_needs_it(project):
    project.write("site-packages/old/__init__.py", "print 'loaded'\nfrom half import value")
    project.write("site-packages/old/half.py", "value = 7 / 2")
    project.write("site-packages/new/__init__.py", "try: xrange\nexcept NameError: value = 7 / 2")
    code = "import sys\nsys.path.append('site-packages')\nimport old, new\nprint 'RESULT', [old.value, new.value]"
    assert project.run(code).result == [3, 3.5]


def test_notebooks_shell_scripts_and_spawned_workers(project):
    cells = ("half = lambda n: n / 2\nprint 'a'", "%matplotlib inline\n%time x = 7 / 2\nprint 'RESULT', [half(7), x]")
    (project.folder / "a.ipynb").write_bytes(notebook(*(("code", cell) for cell in cells)))
    assert project.tf1compat("run", "a.ipynb").result == [3, 3]
    project.write(
        "work.py",
        """
        import multiprocessing
        def half(n): return n / 2
        if __name__ == "__main__":
            print("RESULT %s" % multiprocessing.get_context("spawn").Pool(1).map(half, [7]))
        """,
    )
    project.write("run.sh", "python2 work.py")
    assert project.tf1compat("run", "run.sh").result == [3]


def test_a_checkpoint_with_the_cell_names_of_0_12_restores_on_1_15_and_gives_the_same_values(project):
    model = """
        import json, sys, numpy as np, tensorflow as tf
        cells = tf.nn.rnn_cell
        stack = lambda: cells.MultiRNNCell([cells.BasicLSTMCell(2), cells.GRUCell(2), cells.LSTMCell(3, num_proj=2)])
        x = tf.constant(np.linspace(-1, 1, 6).reshape(1, 2, 3), tf.float32)
        y = tf.nn.bidirectional_dynamic_rnn(stack(), stack(), x, dtype=tf.float32)[0]
        tf.train.AdamOptimizer().minimize(tf.reduce_sum(y))
        sess = tf.Session()
        sess.run(tf.global_variables_initializer())
        getattr(tf.train.Saver(tf.trainable_variables()), sys.argv[1])(sess, "./model")
        print("RESULT", json.dumps(np.round(np.float64(sess.run(y)), 5).tolist()))
    """
    project.write("model.py", model)
    saved = project.tf1compat("run", "--tensorflow=0.12", "model.py", "save")
    restored = project.tf1compat("run", "model.py", "restore")
    assert restored.result == saved.result
    assert re.search(r"model.py:9: .*basic_lstm_cell/\w+ gets BiRNN.*Linear", restored.stderr)


def test_an_older_release_tells_of_its_draws_and_has_the_numpy_of_its_time(project):
    code = (
        "import numpy as np, tensorflow as tf\ntf.pack, tf.set_random_seed(1)\nprint('RESULT', [4, 5][np.array([1])])"
    )
    outcome = project.run(code, fresh=True)
    assert outcome.result == 5
    assert notes(outcome) == [("main.py:2", "This project gets"), ("main.py:2", "A seed gives")]


def test_the_restored_libraries_work_under_each_kind_of_older_release(project):
    code = """
        import json, tensorflow as tf
        slim, x = tf.contrib.slim, tf.ones([2, 4, 4, 1])
        net = slim.fully_connected(slim.flatten(slim.conv2d(x, 2, 3, normalizer_fn=slim.batch_norm)), 3)
        loss = tf.reduce_sum(tf.contrib.distributions.Poisson(1.0).log_prob(tf.layers.dense(net, 1) ** 2))
        step = slim.learning.create_train_op(loss, tf.train.AdamOptimizer())
        import keras
        model = keras.Sequential([keras.layers.LSTM(1, input_shape=(2, 1))])
        sess = tf.Session()
        sess.run(tf.global_variables_initializer())
        print("RESULT", json.dumps([tf.__version__, bool(sess.run(step) < 0), model.predict([[[[0], [0]]]]).tolist()]))
    """
    for release in ("0.12.1", "1.8.0"):
        assert project.run(code, flags=[f"--tensorflow={release}"], fresh=True).result == [release, True, [[0]]]


def test_keras_1_runs_from_the_path_and_the_built_in_one_says_how_to_get_it(project):
    code = """
        import keras, numpy as np
        from keras import initializations
        model = keras.models.Sequential([keras.layers.Dense(1, input_dim=1, init="zero", bias=False)])
        model.compile(keras.optimizers.SGD(0.25), "mse")
        print("RESULT", [float(model.train_on_batch(np.ones((1, 1)), np.array([3]))) for _ in range(3)])
    """
    assert "tf1compat install keras==1.2.2" in project.run(code, status=1).stderr
    real = ROOT / ".venv" / "old-keras" / "1.2.2"
    if real.exists():
        assert project.run(code, env={"PYTHONPATH": str(real)}).result == losses(3)


def test_every_row_of_the_older_releases_resolves(project):
    code = """
        import importlib, json
        from tf1compat.legacy.older.names import TABLES
        rows = [
            (owner, name)
            for table in TABLES
            for column in (table.moved, table.signatures, table.adapted)
            for owner in column
            for name in column[owner]
            if ":" not in owner
        ]
        modules = [importlib.import_module(name) for table in TABLES for name in (*table.modules, *table.aliases)]
        absent = [row for row in rows if getattr(importlib.import_module(row[0]), row[1], None) is None]
        print("RESULT", json.dumps([len(rows) > 150, len(modules) > 30, absent]))
    """
    assert project.run(code, flags=["--tensorflow=0.10"]).result == [True, True, []]


def test_a_lambda_that_python_2_code_saved_loads_in_python_3_code(project):
    project.run("""
        import keras
        keras.Sequential([keras.layers.Lambda(lambda x: x / (5 / 2), input_shape=(1,))]).save("model.h5")
        print "saved"
    """)
    assert (
        project.run("import keras\nprint('RESULT', keras.models.load_model('model.h5').predict([8])[0, 0])").result == 4
    )
