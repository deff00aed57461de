"""Loops and branches, whole tensors, labels and the record of a run."""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.harness import HALVING, ROOT, approximately, losses, read_curves

CASES = sorted(Path(__file__).with_name("cases").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_cases_with_values_from_the_oracle(project, case):
    assert project.run(case.read_text()).result == approximately(json.loads(case.with_suffix(".json").read_text()))


def described(project, folder="out"):
    return json.loads((project.folder / folder / "run.json").read_text())


def test_a_branch_is_recorded_at_the_steps_that_take_it(project):
    project.watch(
        "inside",
        HALVING,
        """
        def branch():
            inside = x * 10
            return inside
        chosen = tf.cond(x > 1, branch, lambda: x)
        sess = start()
        for value in (1, 2, 1, 3): sess.run([train, chosen], {x: value})
        """,
    )
    assert read_curves(project.folder / "out" / "watch.csv") == {"inside": {2: 20, 4: 30}}


def test_arrays_hold_whole_tensors_and_every_iteration(project):
    project.run(
        HALVING,
        """
        def body(count, row):
            pair = tf.stack([count, x])
            grown = tf.concat([row, [count]], 0)
            return count + 1, grown
        tf.while_loop(lambda count, row: count < 3, body, [0.0, tf.zeros([0])], [x.shape, tf.TensorShape([None])])
        half = tf.cast(tf.fill([2, 2], x), tf.bfloat16, name="a/../../half")
        sess = start()
        for value in range(1, 5): sess.run(train, {x: value})
        """,
        flags=["--arrays=pair,grown,a/../../half", "--watch=loss", "--every=2", "--logdir=out"],
    )
    arrays = project.folder / "out" / "arrays"
    assert sorted(path.name for path in arrays.iterdir()) == ["a", "grown", "pair"]
    assert [path.name for path in sorted((arrays / "pair").iterdir())] == ["000000002.npy", "000000004.npy"]
    assert np.load(arrays / "pair" / "000000004.npy").tolist() == [[0, 4], [1, 4], [2, 4]]
    assert [each.tolist() for each in np.load(arrays / "grown" / "000000002.npz").values()] == [[0], [0, 1], [0, 1, 2]]
    assert np.load(next((arrays / "a").rglob("*2.npy"))).tolist() == [[2, 2], [2, 2]]
    assert read_curves(project.folder / "out" / "watch.csv")["grown/max"] == {2: 2, 4: 2}


def test_an_array_is_kept_when_a_watched_glob_matches_it_too(project):
    steps = "tf.Variable(1.0, name='net/k')\nsess = start()\nsess.run(train, {x: 1})"
    project.watch("net/*", HALVING, steps, flags=["--arrays=net/k"])
    assert [path.parent.name for path in (project.folder / "out").rglob("*.npy")] == ["k"]


def test_arrays_stop_at_their_limit_and_the_curves_go_on(project):
    limit = "from tf1compat.logs import arrays\narrays.MAX_BYTES = 10_000\n"
    steps = "sess = start()\nfor _ in range(4): sess.run(train, {x: 1})"
    outcome = project.run(limit, HALVING, steps, flags=["--arrays=loss", "--logdir=out"])
    assert len(list((project.folder / "out").rglob("*.npy"))) == 2
    assert project.values() == {"loss": losses(4)}
    assert "the arrays stop before step 3" in outcome.stderr


RNN = """
import hashlib, json
import numpy as np
import tensorflow as tf
tf.set_random_seed(3)
class Cell(tf.nn.rnn_cell.BasicRNNCell):
    def call(self, inputs, state):
        gate = tf.nn.dropout(super().call(inputs, state)[0], 0.7)
        return gate, gate
outputs, _ = tf.nn.dynamic_rnn(Cell(4), tf.random_normal([2, 5, 3]), dtype=tf.float32)
train = tf.train.AdamOptimizer(0.1).minimize(tf.reduce_sum(tf.square(outputs)))
sess = tf.Session()
sess.run(tf.global_variables_initializer())
seen = [sess.run([train, outputs])[1] for _ in range(4)]
np.save("outputs.npy", seen)
graph = tf.get_default_graph().as_graph_def().SerializeToString(deterministic=True)
weights = [each.tolist() for each in sess.run(tf.trainable_variables())]
print("RESULT", json.dumps([hashlib.sha256(graph).hexdigest(), weights]))
"""


def test_looking_inside_changes_neither_results_nor_draws_nor_the_graph(project):
    plain = project.run(RNN).result
    flags = ["--arrays=gate", "--watch=effective_lr", "--gradients", "--find_nan", "--every=2", "--logdir=out"]
    assert project.run(RNN, flags=flags).result == plain
    gates = np.load(project.folder / "out" / "arrays" / "gate" / "000000004.npy")
    assert gates.swapaxes(0, 1).tolist() == np.load(project.folder / "outputs.npy")[3].tolist()


def test_a_loop_is_watched_under_keras(project):
    project.watch(
        "doubled",
        """
        import keras, numpy as np
        class Cell(keras.layers.Layer):
            state_size = 1
            def call(self, inputs, states):
                doubled = inputs * 2
                return doubled + states[0], [doubled]
        model = keras.Sequential([keras.layers.RNN(Cell(), input_shape=(3, 1)), keras.layers.Dense(1)])
        model.compile("sgd", "mse")
        model.fit(np.arange(6).reshape(2, 3, 1), np.ones(2), batch_size=1, shuffle=False, verbose=0)
        """,
    )
    assert [2, 8] in [each for name, each in project.values().items() if name.endswith("/mean")]


def test_members_are_labelled_by_variable_or_layer(project):
    project.watch(
        "hidden,size,penalty,lg_err",
        """
        import random
        import numpy as np
        import tensorflow as tf
        from tf1compat import optimizers
        random.seed(1), np.random.seed(2), tf.set_random_seed(3)
        x = data = tf.placeholder(tf.float32, [1, 2])
        for name in ("one", "two"):
            x = hidden = tf.nn.tanh(tf.layers.dense(x, 2, name=name))
        for variable in tf.trainable_variables()[::2]:
            penalty = tf.reduce_sum(tf.abs(variable))
        optimizer = optimizers.SWATSOptimizer()
        gradients = tf.gradients(tf.reduce_sum(x), tf.trainable_variables())
        clipped, _ = tf.clip_by_global_norm(gradients, 1.0)
        for each in clipped:
            size = tf.norm(each)
        train = optimizer.apply_gradients(zip(clipped, tf.trainable_variables()))
        sess = tf.Session()
        sess.run(tf.global_variables_initializer())
        sess.run(train, {data: [[1, 2]]})
        """,
    )
    run = described(project)
    labels = {}
    for name, each in run["curves"].items():
        labels.setdefault(name.partition("/")[0], []).append(each["label"])
    variables = ["one/kernel", "one/bias", "two/kernel", "two/bias"]
    assert labels == {"hidden": ["one", "two"], "size": variables, "penalty": variables[::2], "lg_err": variables}
    assert run["curves"]["size/1"]["source"] == "main.py:15"
    assert run["seeds"] == {"python": [1], "numpy": [2], "tensorflow": [3]}
    assert (run["command"][:2], run["command"][-1]) == (["tf1compat", "run"], "main.py")
    assert run["versions"]["numpy"] == np.__version__
    assert "recording size/0 and 3 more from main.py:15" in run["notes"]
    (events,) = (project.folder / "out").glob("events.*")
    assert b"size/2 (two/kernel)" in events.read_bytes()


def test_an_evaluation_is_drawn_and_tabled_at_its_training_step(project):
    project.watch(
        "loss,score",
        HALVING,
        """
        y = tf.placeholder(tf.float32, [])
        score = y + w
        sess = start()
        for step in range(5):
            if step % 2 == 0:
                for value in (10, 20): sess.run(score, {y: value})
            sess.run(train, {x: 1})
        """,
    )
    assert len(project.values()["score"]) == 6
    project.tf1compat("plot", "out", "--table=table.csv")
    rows = (project.folder / "table.csv").read_text().splitlines()
    assert rows[:4] == ["step,loss,score", "0,,15.0", "1,9.0,", "2,2.25,17.25"]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_workers_of_a_pool_finish_their_logs(project, method):
    outcome = project.watch(
        "loss",
        f"""
        import multiprocessing
        import tensorflow as tf
        def work(start):
            w = tf.Variable(start)
            loss = tf.square(w)
            train = tf.train.GradientDescentOptimizer(0.25).minimize(loss)
            with tf.Session() as sess:
                sess.run(w.initializer), sess.run(train), sess.run(train)
        if __name__ == "__main__":
            with multiprocessing.get_context("{method}").Pool(1) as pool:
                pool.map(work, [2.0])
        """,
    )
    assert project.values() == {"loss": [4, 1]}
    assert (project.folder / "out" / "watch.png").exists()
    assert b"loss" in next((project.folder / "out").glob("events.*")).read_bytes()
    assert "matches no" not in outcome.stderr
    assert "no session ran" not in outcome.stderr


def test_a_recorder_reaches_functions_that_are_defined_later(project):
    project.run(
        HALVING,
        """
        from tf1compat import watch
        def main():
            recorder = watch.Recorder(["below", "nested", "in_cell"], "out")
            def inner():
                nested = x + 2
            inner()
            return recorder
        recorder = main()
        class Model:
            def build(self):
                below = x + 1
        Model().build()
        exec(compile("def later():\\n    in_cell = x + 3\\n", "<cell 2>", "exec"))
        later()
        recorder.run(start(), train, {x: 1})
        """,
    )
    assert project.values() == {"below": [2], "nested": [3], "in_cell": [4]}


def test_suggestions_come_from_the_project(project):
    outcome = project.watch("grads", "import tf_slim\n", HALVING, "gradz = 1\nstart().run(train, {x: 1})")
    assert "Close matches: gradz." in outcome.stderr


def test_matplotlibs_first_use_is_silent(project):
    source = "import logging\nlogging.basicConfig(level=logging.INFO)\nstart().run(train, {x: 1})"
    outcome = project.watch("loss", HALVING, source, env={"MPLCONFIGDIR": str(project.folder / "fresh")})
    assert list((project.folder / "fresh").glob("fontlist*"))
    assert "fontManager" not in outcome.stderr


def test_the_study_and_the_nan_of_the_manual(project):
    examples = ROOT / "scripts" / "examples"
    for rate in ("0.02", "0.005"):
        project.tf1compat(
            "run", "--watch=lg_err", f"--logdir=study/{rate}", examples / "train.py", f"--lr={rate}", "--epochs=12"
        )
    lines = project.tf1compat("plot", "study", "--threshold=1e-2", "--split", "--table=t.xlsx").stdout.splitlines()
    labels = ["dense/kernel", "dense/bias", "dense_1/kernel", "dense_1/bias"]
    assert [line.split()[:3:2] for line in lines[1:-1]] == [
        [f"study/{r}", each] for r in ("0.005", "0.02") for each in labels
    ]
    assert (project.folder / lines[-1]).exists()
    outcome = project.tf1compat("run", "--find_nan", examples / "log_of_softmax.py", status=1)
    assert "log_of_softmax.py:12: at step" in outcome.stderr
