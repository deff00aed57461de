"""Whichever import comes first, a new process ends up in the same state."""

import itertools
import json

import pytest

from tests.harness import approximately

FIRST_IMPORTS = {
    "tensorflow": "import tensorflow",
    "optimizers": "from tf1compat import optimizers",
    "keras optimizer": "from tf1compat.optimizers import RAdam",
    "recorder": "from tf1compat.watch import Recorder",
    "keras": "import keras",
    "tf_keras": "import tf_keras",
    "native": "import modern",
    "native keras": "import modern_keras",
    "tf_slim": "import tf_slim",
    "estimator": "import tensorflow_estimator",
}
# The first import decides who loads TensorFlow, and the second who finds it loaded. Each takes each place, and the
# ones that load tf-keras or our own modules, which the set-up uses, also meet in both orders.
ORDERS = [
    *itertools.pairwise([*FIRST_IMPORTS, "tensorflow"]),
    ("tf_keras", "keras"),
    ("tf_keras", "recorder"),
    ("native", "optimizers"),
]

# What every order must give: 1.15's API, mode, seeds and Keras for the script, and today's API for native code.
USE_EVERYTHING = """
    import json, keras, modern, tensorflow as tf
    from tf1compat import optimizers
    with tf.Graph().as_default():
        tf.set_random_seed(1)
        tf.split(tf.ones([2]), 2)
        seed = tf.get_seed(None)[1]
    w = tf.Variable(1.0)
    loss = w * w
    step = optimizers.RAdamOptimizer(0.1).minimize(loss)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        sess.run(step)
        moved = float(sess.run(w))
    lstm = tf.keras.layers.LSTM(1)
    print("RESULT", json.dumps({
        "versions": [tf.__version__, keras.__version__, modern.tf.__version__[:2]],
        "eager": [tf.executing_eagerly(), modern.tf.executing_eagerly()],
        "keras": [hasattr(tf.keras.Sequential, "predict_classes"), lstm.recurrent_activation.__name__],
        "slim": tf.contrib.slim.flatten(tf.ones([1, 2, 3])).shape.as_list(),
        "estimator": tf.estimator.ModeKeys.TRAIN,
        "seed": seed,
        "moved": moved,
    }))
"""
# From TensorFlow 1.15.5 and Keras 2.2.4. RAdam's first step is plain momentum: 1 - 0.1 * 2.
EXPECTED = {
    "versions": ["1.15.5", "2.2.4", "2."],
    "eager": [False, False],
    "keras": [True, "hard_sigmoid"],
    "slim": [1, 6],
    "estimator": "train",
    "seed": 4,
    "moved": 0.8,
}
NATIVE = "--native=modern,modern_keras"


@pytest.fixture(autouse=True)
def native_modules(project):
    project.write("modern.py", "import tensorflow as tf")
    project.write("modern_keras.py", "import keras\nassert keras.__version__.startswith('3.')")


@pytest.mark.parametrize("order", ORDERS, ids=", ".join)
def test_a_script_may_import_in_any_order(project, order):
    imports = "".join(f"{FIRST_IMPORTS[each]}\n" for each in order)
    outcome = project.watch("loss", imports, USE_EVERYTHING, flags=[NATIVE], fresh=True)
    assert outcome.result == approximately(EXPECTED)
    assert project.values() == {"loss": [1.0]}
    assert [line for line in outcome.stderr.splitlines() if not line.startswith("tf1compat: ")] == []


@pytest.mark.parametrize("is_activated_first", [True, False])
@pytest.mark.parametrize("first", ["optimizers", "tf_keras"])
def test_a_program_may_activate_before_or_after_its_first_import(project, first, is_activated_first):
    lines = ["import tf1compat; tf1compat.activate('modern')\n", f"{FIRST_IMPORTS[first]}\n"]
    outcome = project.python(*(lines if is_activated_first else reversed(lines)), USE_EVERYTHING)
    assert outcome.result == approximately(EXPECTED)


def test_a_module_may_be_in_a_package_that_imports_ours_first(project):
    project.write("package/__init__.py", FIRST_IMPORTS["optimizers"])
    project.write("package/train.py", USE_EVERYTHING)
    outcome = project.tf1compat("run", NATIVE, "-m", "package.train", fresh=True)
    assert outcome.result == approximately(EXPECTED)


def test_an_import_that_bypasses_the_import_functions_may_come_first(project):
    outcome = project.python(
        """
        from importlib import import_module
        import tf1compat
        tf1compat.activate("modern")
        import_module("tensorflow")
        """,
        USE_EVERYTHING,
    )
    assert outcome.result == approximately(EXPECTED)


def test_threads_may_make_the_first_imports_together(project):
    statements = [FIRST_IMPORTS[each] for each in ("tensorflow", "native", "keras")]
    outcome = project.run(
        f"""
        from concurrent.futures import ThreadPoolExecutor
        def attempt(statement):
            exec(statement, globals())
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(attempt, {json.dumps(statements)}))
        assert tensorflow.__version__ == "1.15.5"
        """,
        USE_EVERYTHING,
        flags=[NATIVE],
        fresh=True,
    )
    assert outcome.result == approximately(EXPECTED)


def test_a_tool_of_tensorflow_runs_as_a_module(project):
    project.run("""
        import tensorflow as tf
        tf.Variable([1.5, 2.5], name="weights")
        with tf.Session() as sess:
            sess.run(tf.global_variables_initializer())
            tf.train.Saver().save(sess, "./model")
    """)
    tool = "tensorflow.python.tools.inspect_checkpoint"
    outcome = project.tf1compat("run", "-m", tool, "--file_name=./model", "--tensor_name=weights", fresh=True)
    assert "[1.5 2.5]" in outcome.stdout


def test_text_that_a_native_module_executes_is_native(project):
    project.write(
        "modern.py",
        """
        def version():
            wrappers = {"__name__": "0a1b2c"}
            exec("import tensorflow", wrappers)
            return wrappers["tensorflow"].__version__[:2]
        """,
    )
    project.write("old.py", (project.folder / "modern.py").read_text())
    assert project.run("import modern, old; print(modern.version(), old.version())", flags=[NATIVE]).stdout == "2. 1.\n"
