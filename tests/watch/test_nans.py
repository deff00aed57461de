"""`--find_nan`. Each script marks the line at fault with `# HERE`."""

import re

import pytest

from tests.harness import HALVING, losses

START = """
import numpy as np
import tensorflow as tf
x = tf.placeholder(tf.float32, [None], name="x")
w = tf.get_variable("w", initializer=[1.0, 1.0], use_resource=RESOURCE)
def fit(loss, feeds, optimizer=tf.train.GradientDescentOptimizer(0.0)):
    train = optimizer.minimize(loss)
    sess = tf.Session()
    sess.run([tf.global_variables_initializer(), tf.tables_initializer()])
    for feed in feeds:
        try:
            sess.run(train, {x: feed})
        except BaseException:
            print("caught")
        print("step")
"""
GOOD = "[[1, 2]] * 2"


def find(project, *parts, resource=False, status=1):
    outcome = project.run(START.replace("RESOURCE", str(resource)), *parts, flags=["--find_nan"], status=status)
    assert "caught" not in outcome.stdout
    return outcome


def headline(project, outcome):
    """The report's first line, after the place, which must be the marked one."""
    lines = (project.folder / "main.py").read_text().splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if "# HERE" in line]
    found = re.search(rf"^tf1compat: main\.py:{number}: (.*)", outcome.stderr, re.MULTILINE)
    assert found, outcome.stderr
    return found[1]


FAULTS = {
    "the first inf, and not the NaN that it becomes": (
        f"logs = tf.log(w * x)  # HERE\nfit(tf.reduce_sum(logs * x), {GOOD} + [[0, 2], [1, 2]])",
        r"at step 3, Log \(op Log\) made an inf that reached the loss",
        ["input mul:0: shape [2], from 0 to 2, 1 zero", "Mul (op mul_1) then made a NaN"],
    ),
    "a gradient": (
        f"root = tf.sqrt(tf.square(w * x))  # HERE\nfit(tf.reduce_sum(root), {GOOD} + [[0, 2]])",
        r"at step 3, the gradient of Sqrt \(SqrtGrad .* reached the variable w",
        [],
    ),
    "the branch of a where that is not chosen": (
        f"root = tf.pow(w * x, 0.5)  # HERE\nfit(tf.reduce_sum(tf.where(x > 0, root, x)), {GOOD} + [[-1, 2]])",
        r"at step 3, the gradient of Pow .* made a NaN that reached the variable w",
        ["1 negative"],
    ),
    "a loop": (
        f"""
        def body(total, each):
            return total + tf.sqrt(each * w[0])  # HERE
        fit(tf.reduce_sum(tf.scan(body, x, 0.0)), {GOOD} + [[1, 2, -3, 4]])
        """,
        r"at step 3, Sqrt .* in pass 3 of 4 through its loop, made a NaN",
        [": -3"],
    ),
    "a gradient in a loop": (
        f"""
        def body(total, each):
            return total + tf.sqrt(tf.square(each * w[0]))  # HERE
        fit(tf.reduce_sum(tf.scan(body, x, 0.0)), {GOOD} + [[1, 0, 3]])
        """,
        r"at step 3, the gradient of Sqrt .* reached the variable w",
        [],
    ),
    "a branch": (
        f"""
        def risky():
            return tf.reduce_sum(w / (x - 7))  # HERE
        fit(tf.cond(x[0] > 5, risky, lambda: tf.reduce_sum(w * x)), {GOOD} + [[6, 1], [7, 1]])
        """,
        r"at step 4, RealDiv",
        [],
    ),
    "a rare draw inside a loop": (
        """
        def body(total, each):
            return total + tf.log(tf.floor(tf.random_uniform([]) + 0.995) * w[0] * each)  # HERE
        fit(tf.reduce_sum(tf.scan(body, x, 0.0)), [[1, 2, 3]] * 10000)
        """,
        r"at step \d+, Log .* made an inf",
        [],
    ),
    "a batch from an iterator, through a table": (
        """
        handle = tf.placeholder_with_default(
            tf.data.Dataset.from_tensor_slices(["a", "a", "b", "a"]).make_one_shot_iterator().string_handle(), [])
        word = tf.data.Iterator.from_string_handle(handle, tf.string, []).get_next()
        number = tf.contrib.lookup.index_table_from_tensor(["b", "a"]).lookup(word)
        logs = tf.log(tf.cast(number, tf.float32) * w)  # HERE
        fit(tf.reduce_sum(logs), [[1]] * 4)
        """,
        r"at step 3, Log",
        [],
    ),
    "a py_func": (
        """
        values = iter([1.0, np.nan])
        read = tf.py_func(lambda: np.float32(next(values)), [], tf.float32)  # HERE
        fit(tf.reduce_sum(read * w), [[1]] * 2)
        """,
        r"at step 2, PyFunc .* gave a NaN",
        [],
    ),
    "the data": (
        f"x = tf.placeholder(tf.float32, [2], name='data')  # HERE\nfit(tf.reduce_sum(w * x), {GOOD} + [[1, np.nan]])",
        r"at step 3, the value fed to data held a NaN",
        ["1 NaN"],
    ),
    "a mask that leaves nothing": (
        """
        masked = tf.where(x > 0, w * x, tf.constant([-np.inf] * 2))
        weights = tf.nn.softmax(masked)  # HERE
        fit(weights[0], [[1, -1], [-1, 1], [-1, -1]])
        """,
        r"at step 3, Softmax",
        ["the inf in its input comes from Const"],
    ),
    "a fault beside a mask": (
        f"""
        weights = tf.nn.softmax(w * x + tf.constant([0, -np.inf]))
        root = tf.sqrt(x)  # HERE
        fit(tf.reduce_sum(weights * root), {GOOD} + [[1, -1]])
        """,
        r"at step 3, Sqrt",
        [],
    ),
    "the update itself": (
        """
        train = tf.train.AdamOptimizer(epsilon=0.0).minimize(tf.reduce_sum(w * x))  # HERE
        sess = tf.Session()
        sess.run(tf.global_variables_initializer())
        sess.run(train, {x: [0, 1]})
        """,
        r"at step 1, (Resource)?ApplyAdam .* made a NaN that reached the variable w",
        [],
    ),
    "an initial value": (
        f"v = tf.Variable(tf.log(-1.0), name='v')  # HERE\nfit(tf.reduce_sum(w * x * v), {GOOD})",
        r"at step 1, the variable v already held a NaN",
        [],
    ),
    "a rate far too high": (
        """
        loss = tf.reduce_sum(tf.square(w * x))  # HERE
        fit(loss, [[1, 1]] * 100, tf.train.GradientDescentOptimizer(5000.5))
        """,
        r"at step 6, Square \(op Square\) made an inf",
        ["all -1e+20"],
    ),
    "a check of the script's own": (
        f"logs = tf.log(w * x)  # HERE\nfit(tf.reduce_sum(tf.check_numerics(logs, 'no') ** 2), {GOOD} + [[-1, 2]])",
        r"at step 3, Log",
        [],
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_report_names_the_step_the_op_and_its_line(project, fault):
    source, pattern, details = FAULTS[fault]
    for resource in (False, True):
        outcome = find(project, source, resource=resource)
        assert re.match(pattern, headline(project, outcome)), outcome.stderr
        assert all(detail in outcome.stderr for detail in details), outcome.stderr
        assert outcome.stdout.count("step") == int(re.search(r"at step (\d+)", outcome.stderr)[1]) - 1


def test_masks_and_deliberate_infinities_are_no_alarm(project):
    outcome = find(
        project,
        f"""
        best = tf.Variable([np.inf, np.inf], trainable=False)
        weights = tf.nn.softmax(w * x + tf.constant([0, -np.inf]))
        with tf.control_dependencies([best.assign(tf.minimum(best, [1, np.inf]))]):
            loss = tf.reduce_sum(weights * x)
        fit(loss, {GOOD})
        """,
        status=0,
    )
    assert (outcome.stdout, outcome.stderr) == ("step\nstep\n", "")
    assert [path.name for path in project.folder.iterdir()] == ["main.py"]


@pytest.mark.parametrize("keras", ["import keras", "from tensorflow import keras"])
def test_under_keras(project, keras):
    outcome = find(
        project,
        f"""
        {keras}
        K = keras.backend
        def loss(true, predicted):
            return K.mean(K.log(true) * predicted)  # HERE
        model = keras.Sequential([keras.layers.LSTM(2, dropout=0.3, input_shape=(3, 2)), keras.layers.Dense(1)])
        model.compile("adam", loss)
        model.fit(np.ones((4, 3, 2)), np.array([1, 2, -1, 1]), batch_size=1, shuffle=False, verbose=0)
        """,
    )
    assert headline(project, outcome).startswith("at step 3, Log")


def test_under_an_estimator(project):
    outcome = find(
        project,
        """
        def model_fn(features, labels, mode):
            loss = tf.reduce_sum(tf.layers.dense(tf.sqrt(features), 1))  # HERE
            train = tf.train.AdagradOptimizer(0.1).minimize(loss, tf.train.get_global_step())
            return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train)
        tf.estimator.Estimator(model_fn, "model").train(lambda: tf.data.Dataset.from_tensor_slices([[[1.0]], [[-1.0]]]))
        """,
    )
    assert headline(project, outcome).startswith("at step 2, Sqrt")


def test_the_log_has_the_last_step_and_the_python_api_raises(project):
    steps = "sess = start()\nfor value in (1, 1, float('nan')): RUN\n"
    project.watch("loss", HALVING, steps.replace("RUN", "sess.run(train, {x: value})"), flags=["--find_nan"], status=1)
    assert project.values()["loss"] == pytest.approx([*losses(2), float("nan")], nan_ok=True)
    assert (project.folder / "out" / "watch.png").exists()
    outcome = project.run(
        HALVING,
        "from tf1compat import watch\nrecorder = watch.Recorder(find_nan=True)\n",
        steps.replace("RUN", "recorder.run(sess, train, {x: value})"),
        status=1,
    )
    assert "NotFiniteError: main.py:2: at step 3, the value fed to x" in outcome.stderr
