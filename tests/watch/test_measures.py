"""`--gradients`, `effective_lr` and the logs of Keras. Expected values are from formulas, or the script's own."""

import json
import math

import pytest

from tests.harness import approximately, read_curves

# The gradient of `a` is [3, 4] and that of `b` is [12], whatever their values.
LINEAR = """
import numpy as np
import tensorflow as tf
x = tf.placeholder(tf.float32, [2])
a, b = tf.get_variable("a", initializer=[6.0, 8.0]), tf.get_variable("b", initializer=[2.0], use_resource=True)
def build(): return tf.reduce_sum(a * x) + 12 * tf.reduce_sum(b)
loss = build()
def fit(train, steps=2):
    sess = tf.Session()
    sess.run(tf.global_variables_initializer())
    for _ in range(steps): sess.run(train, {x: [3, 4]})
"""
SGD = "tf.train.GradientDescentOptimizer(0.1)"
UPDATES = {
    "minimize": f"fit({SGD}.minimize(loss))",
    "by hand": "fit([v.assign(v - 0.1 * g) for v, g in zip([a, b], tf.gradients(loss, [a, b], name='mine'))])",
    "in a cond": f"""
        pairs = {SGD}.compute_gradients(loss)
        fit(tf.cond(x[0] > 0, lambda: {SGD}.apply_gradients(pairs), tf.no_op))
        """,
    "towers": f"""
        towers = zip(tf.gradients(build() * 1.5, [a, b]), tf.gradients(build() * 0.5, [a, b]))
        fit({SGD}.apply_gradients(zip([tf.reduce_mean(tf.stack(each), 0) for each in towers], [a, b])))
        """,
    "fed": f"fit({SGD}.apply_gradients([(x, a), (tf.constant([12.0]), b)]))",
}


@pytest.mark.parametrize("update", UPDATES)
def test_gradient_norms_and_update_ratios(project, update):
    outcome = project.run(LINEAR, UPDATES[update], flags=["--gradients", "--logdir=out"])
    expected = {"grad_norm/a": [5.0, 5.0], "grad_norm/b": [12.0, 12.0]}
    expected |= {"update_ratio/a": [0.5 / 10, 0.5 / 9.5], "update_ratio/b": [1.2 / 2, 1.2 / 0.8]}
    assert project.values() == approximately(expected)
    assert "no gradient" not in outcome.stderr


@pytest.mark.parametrize(
    "train",
    [
        "tf.train.AdamOptimizer().apply_gradients("
        "zip(tf.clip_by_global_norm(tf.gradients(loss, [a, b]), 1)[0], [a, b]))",
        "optimizers.SWATSOptimizer().minimize(loss)",
        "optimizers.RangerOptimizer().minimize(loss)",
    ],
)
def test_the_norm_is_that_of_the_gradient_as_computed(project, train):
    source = f"from tf1compat import optimizers\nfit({train}, 4)"
    project.run(LINEAR, source, flags=["--gradients", "--every=2", "--logdir=out"])
    curves = read_curves(project.folder / "out" / "watch.csv")
    assert sorted(curves) == ["grad_norm/a", "grad_norm/b", "update_ratio/a", "update_ratio/b"]
    assert (curves["grad_norm/a"], curves["grad_norm/b"]) == ({2: 5, 4: 5}, {2: 12, 4: 12})


def test_a_row_that_is_looked_up_twice_counts_as_one(project):
    project.run(
        LINEAR,
        """
        steps = []
        for kind in (tf.train.GradientDescentOptimizer, tf.train.AdamOptimizer, tf.train.AdagradOptimizer):
            for resource in (False, True):
                table = tf.get_variable("t%d" % len(steps), initializer=tf.ones([3, 2]), use_resource=resource)
                steps.append(kind(0.1).minimize(tf.reduce_sum(tf.nn.embedding_lookup(table, [0, 0, 2]) * x)))
        fit(steps, 1)
        """,
        flags=["--gradients", "--watch=effective_lr", "--logdir=out"],
    )
    values = project.values()
    assert [each for name, each in values.items() if "grad_norm" in name] == approximately([[math.hypot(10, 5)]] * 6)
    adam = 0.1 * math.sqrt(0.001) / 0.1
    rates = [each[0] for name, each in values.items() if "effective_lr" in name]
    assert rates == approximately([0.1, 0.1, adam, adam, 0.1, 0.1])


def test_variables_without_a_gradient_are_named_with_the_cause(project):
    outcome = project.run(
        LINEAR,
        """
        cut, spare, left, dead = (tf.Variable(1.0, name=name) for name in ("cut", "spare", "left", "dead"))
        rate = tf.Variable(0.1, name="rate")
        stopped = tf.stop_gradient(2 * (cut - tf.floor(cut) + 1))
        total = loss * stopped * left + tf.nn.relu(-dead)
        fit(tf.train.GradientDescentOptimizer(rate).minimize(total, var_list=[a, b, cut, spare, dead]))
        """,
        flags=["--gradients"],
    )
    said = [line for line in outcome.stderr.splitlines() if "gradient" in line]
    assert said == [
        "tf1compat: main.py:13: trainable variables that get no gradient: cut; "
        "it stops at StopGradient (op StopGradient).",
        "tf1compat: main.py:11: trainable variables that get no gradient: spare; no loss depends on them.",
        "tf1compat: main.py:11: trainable variables that get no gradient: left; "
        "the optimizers built so far leave them out.",
        "tf1compat: variables whose gradient is exactly zero at their first step: dead.",
    ]


def test_a_first_step_larger_than_the_weights_is_pointed_out(project):
    outcome = project.run(LINEAR, "fit(tf.train.GradientDescentOptimizer(100.0).minimize(loss))", flags=["--gradients"])
    assert "moved most variables by 50 times their size or more" in outcome.stderr


KERASES = ["import keras", "from tensorflow import keras"]
MODEL = """
import json
import numpy as np
data, labels = np.random.RandomState(0).normal(size=(8, 3)), np.arange(8) % 2
def build(optimizer, *middle):
    model = keras.Sequential([keras.layers.Dense(2, input_dim=3, name="first"), *middle])
    model.add(keras.layers.Dense(1, activation="sigmoid", name="last"))
    model.compile(optimizer, "binary_crossentropy", ["accuracy"])
    return model
"""


@pytest.mark.parametrize("keras", KERASES)
def test_gradients_under_keras_leave_out_the_optimizers_state(project, keras):
    outcome = project.run(
        f"{keras}\n",
        MODEL,
        """
        model = build(keras.optimizers.Adam(clipnorm=0.01), keras.layers.BatchNormalization(name="norm"))
        weights, K = model.trainable_weights, keras.backend
        fed = [*model._feed_inputs, *model._feed_targets, *getattr(model, "_feed_sample_weights", [])]
        fed = [each for each in fed if each is not None]
        gradients = K.function([*fed, K.learning_phase()], K.gradients(model.total_loss, weights))
        found = gradients([data, labels[:, None], np.ones(8)][: len(fed)] + [True])
        model.train_on_batch(data, labels)
        norms = {"grad_norm/" + w.op.name: [float(np.linalg.norm(g))] for w, g in zip(weights, found)}
        print("RESULT", json.dumps(norms))
        """,
        flags=["--gradients", "--logdir=out"],
    )
    assert {name: each for name, each in project.values().items() if "grad_norm" in name} == approximately(
        outcome.result
    )
    assert sorted(name[13:] for name in project.values() if "update" in name) == [
        "first/kernel",
        "last/kernel",
        "norm/gamma",
    ]
    assert "no gradient" not in outcome.stderr


def test_gradients_go_on_across_an_estimators_graphs(project):
    project.run(
        """
        import tensorflow as tf
        def model_fn(features, labels, mode):
            loss = features * tf.get_variable("w", initializer=4.0)
            train = tf.train.GradientDescentOptimizer(0.5).minimize(loss, tf.train.get_global_step())
            return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train)
        estimator = tf.estimator.Estimator(model_fn, "model")
        for _ in range(2):
            estimator.train(lambda: tf.data.Dataset.from_tensors(2.0))
        """,
        flags=["--gradients", "--watch=effective_lr", "--logdir=out"],
    )
    assert project.values() == {"grad_norm/w": [2, 2], "update_ratio/w": [1 / 4, 1 / 3], "effective_lr": [0.5, 0.5]}


def adam(step):
    return math.sqrt(1 - 0.999**step) / (1 - 0.9**step)


def rates(project):
    return [each for name, each in project.values().items() if name.startswith("effective_lr")]


def test_effective_lr_of_tf_train(project):
    project.watch(
        "effective_lr",
        LINEAR,
        """
        step = tf.train.create_global_step()
        rate = 0.5 / tf.cast(step.assign_add(1), tf.float32)
        kinds = [getattr(tf.train, name + "Optimizer") for name in
                 "GradientDescent Adagrad Adadelta RMSProp Ftrl ProximalAdagrad ProximalGradientDescent Adam".split()]
        optimizers = [kind(rate) for kind in kinds] + [tf.train.MomentumOptimizer(rate, 0.9)]
        fit([each.minimize(loss) for each in optimizers], 3)
        """,
    )
    plain = [0.5 / step for step in (1, 2, 3)]
    assert rates(project) == approximately([*[plain] * 7, [0.5 / step * adam(step) for step in (1, 2, 3)], plain])


@pytest.mark.parametrize(
    "keras", [*KERASES, "from tensorflow import keras\nimport tensorflow.python.keras.optimizers as old"]
)
def test_effective_lr_of_keras(project, keras):
    project.watch(
        "effective_lr",
        f"{keras}\n",
        MODEL,
        """
        of = globals().get("old", keras.optimizers)
        for optimizer in (of.SGD(0.5, 0.9), of.SGD(0.5, 0.9, nesterov=True), of.RMSprop(0.5), of.Adagrad(0.5),
                          of.Adadelta(0.5), of.Nadam(0.5), of.Adam(0.5), of.Adamax(0.5)):
            build(optimizer).fit(data, labels, batch_size=4, verbose=0)
        """,
    )
    # Keras 2.2.4 corrects its first step as step 2.
    steps = (2, 3) if keras == "import keras" else (1, 2)
    corrected = [[0.5 * adam(step) for step in steps], [0.5 / (1 - 0.9**step) for step in steps]]
    assert rates(project) == approximately([[0.5, 0.5]] * 6 + corrected)


def test_the_locals_of_stock_optimizers(project):
    source = "build(keras.optimizers.Adam(0.5, decay=1.0)).fit(data, labels, batch_size=4, verbose=0)"
    project.watch("lr_t", "from tensorflow import keras\n", MODEL, source, fresh=True)
    # In 1.15's tf.keras, `lr_t` is the rate after its decay.
    assert project.values() == {"lr_t": [0.5, 0.25]}
    project.run("import keras\n", MODEL, source, flags=["--watch=m_t", "--logdir=standalone"])
    curves = json.loads((project.folder / "standalone" / "run.json").read_text())["curves"]
    assert [each["label"] for each in curves.values()] == ["first/kernel", "first/bias", "last/kernel", "last/bias"]


@pytest.mark.parametrize("keras", KERASES)
def test_the_logs_of_keras_line_up_with_the_training(project, keras):
    outcome = project.watch(
        "acc,val_*,extra,val_los",
        f"{keras}\n",
        MODEL,
        """
        seen = {"acc": []}
        hooks = keras.callbacks.LambdaCallback(
            on_batch_end=lambda batch, logs: seen["acc"].append(float(logs["acc"])),
            on_epoch_end=lambda epoch, logs: logs.update(extra=epoch * 10))
        fitted = build("adagrad").fit(data, labels, 2, 3, 0, [hooks], validation_data=(data[:5], labels[:5]))
        seen.update((key, list(map(float, fitted.history[key]))) for key in ("val_loss", "val_acc", "extra"))
        print("RESULT", json.dumps(seen))
        """,
    )
    curves = read_curves(project.folder / "out" / "watch.csv")
    assert {name: list(each.values()) for name, each in curves.items()} == approximately(outcome.result)
    assert (list(curves["acc"]), list(curves["val_loss"])) == (list(range(1, 13)), [4, 8, 12])
    assert json.loads((project.folder / "out" / "run.json").read_text())["steps_per_epoch"] == 4
    assert "val_los matches no tensor. Close matches: val_loss" in outcome.stderr


def test_the_callback_hears_logs_and_misses_validation_aloud(project):
    outcome = project.run(
        "import keras\nfrom tf1compat import watch\n",
        MODEL,
        """
        build("sgd").fit(data, labels, 4, 2, 0, [watch.WatchCallback("val_loss", "out", gradients=True)], 0.5)
        build("sgd").fit(data, labels, 4, 2, 0, [watch.WatchCallback("accuracy,val_acc", "other")])
        """,
    )
    curves = read_curves(project.folder / "out" / "watch.csv")
    assert list(curves["val_loss"]) == list(curves["grad_norm/last/bias"]) == [1, 2]
    assert len(project.values("other")["accuracy"]) == 4
    assert "nothing was recorded for val_acc" in outcome.stderr
