import pytest

from tests.harness import HALVING, gaps, losses

ONE_STEP = "start().run(train, {x: 1})\n"


def test_a_name_means_its_last_value_and_each_value_of_a_loop(project):
    project.watch(
        "last,each,branchy,siblings,per_call,total,item,unpacked,walrus,recursed",
        HALVING,
        """
        last = x + 1
        last += 1
        last = last * 10
        for k in (1, 2):
            each = x * k
            each = each + 100
            if k == 1:
                branchy = x + 5
            else:
                branchy = x + 6
        for k in (1,):
            siblings = x + 7
        while k < 2:
            siblings, k = x + 8, k + 1
        def layer(k):
            per_call = x * k
            per_call = per_call * 2
        layer(1), layer(2)
        total = x
        for k in (1, 2):
            total += k
        total = total / 2
        for item in (x + 20, x + 21):
            pass
        _, (unpacked, *_) = None, (x + 30, None)
        print(walrus := x + 40)
        def descend(depth):
            recursed = x
            if depth:
                descend(depth - 1)
            recursed = recursed + 50 + depth
        descend(1)
        last = 3.5
        """,
        ONE_STEP,
    )
    assert {name: values[0] for name, values in project.values().items()} == {
        **{"last": 30, "each/0": 101, "each/1": 102, "branchy/0": 6, "branchy/1": 7, "siblings/0": 8, "siblings/1": 9},
        **{"per_call/0": 2, "per_call/1": 4, "total": 2, "item/0": 21, "item/1": 22, "unpacked": 31, "walrus": 41},
        **{"recursed/0": 51, "recursed/1": 52},
    }


def test_attributes_and_narrowing(project):
    project.write(
        "lib/net.py",
        """
        "A docstring."
        from __future__ import division
        class Net:
            def __init__(self, x):
                "Another."
                self.cost = x + 1
                self.__hidden = x + 9
                self.regularize()
            def regularize(self):
                self.cost += 10
        def first(x, argument=None):
            err = x + 2
            return sorted(locals())
        def second(x):
            err = x + 3
        """,
    )
    outcome = project.watch(
        "self.cost,cost,Net.__hidden,first.err,main.py:err,lib/net.py:second.err,net.py:err,argument",
        HALVING,
        """
        from lib import net
        nets = [net.Net(x), net.Net(x * 2)]
        err = x + 4
        print(net.first(x, x + 5), net.__doc__, net.Net.__init__.__doc__)
        net.second(x)
        """,
        ONE_STEP,
    )
    assert {name: values[0] for name, values in project.values().items()} == {
        **{
            "self.cost/0": 12,
            "self.cost/1": 13,
            "cost/0": 12,
            "cost/1": 13,
            "Net.__hidden/0": 10,
            "Net.__hidden/1": 11,
        },
        **{"first.err": 3, "main.py:err": 5, "lib/net.py:second.err": 4, "net.py:err/0": 3, "net.py:err/1": 4},
        "argument": 6,
    }
    assert outcome.stdout == "['argument', 'err', 'x'] A docstring. Another.\n"
    assert not list(project.folder.rglob("net.*.pyc")), "probed code must stay out of the bytecode cache"


def test_lists_and_dicts_of_tensors(project):
    project.watch(
        "grown,built,table",
        HALVING,
        """
        grown = []
        for k in (1, 2):
            grown.append(x * k)
        built = [x * k for k in (3, 4)]
        table = {"a": (x * 5, None), "b": 7}
        """,
        ONE_STEP,
    )
    assert project.values() == {"grown/0": [1], "grown/1": [2], "built/0": [3], "built/1": [4], "table": [5]}


def test_graph_names_and_globs(project):
    project.watch(
        "w:0,block_?/*,bias,parts:1",
        HALVING,
        """
        for k, resource in ((1, False), (2, True)):
            with tf.variable_scope("block_%d" % k, use_resource=resource):
                tf.reduce_max(tf.get_variable("kernel", [], initializer=tf.constant_initializer(k)) * x, name="max")
        tf.Variable([1.0, 3.0], name="head/bias")
        tf.split(tf.stack([x, x * 8]), 2, name="parts")
        """,
        ONE_STEP,
    )
    values = {name: values[0] for name, values in project.values().items() if "Rank" not in name}
    assert values == {
        **{"w": 1.5, "parts:1": 8, "head/bias/mean": 2, "head/bias/std": 1, "head/bias/min": 1, "head/bias/max": 3},
        **{f"block_{k}/{name}": k for k in (1, 2) for name in ("kernel", "mul", "max:0")},
    }


def test_locals_of_autograph_converted_layers_and_losses(project):
    outcome = project.watch(
        "tripled,residual,Scale.call.part",
        """
        from __future__ import division, print_function
        import numpy as np, tensorflow as tf
        class Scale(tf.keras.layers.Layer):
            def call(self, inputs):
                tripled = inputs
                tripled = tripled * 3
                for k in (1, 2):
                    part = inputs * k
                return tripled
        def my_loss(truth, guess):
            residual = truth - guess
            return tf.square(residual)
        model = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="ones", input_shape=(1,)), Scale()])
        model.compile(tf.keras.optimizers.SGD(0.0), my_loss)
        model.fit(np.array([[2.0]]), np.array([[7.0]]), epochs=2, verbose=0)
        """,
    )
    expected = {"tripled": [6, 6], "residual": [1, 1], "Scale.call.part/0": [2, 2], "Scale.call.part/1": [4, 4]}
    assert project.values() == expected
    assert "recording tripled from main.py:6" in outcome.stderr


def test_local_of_an_installed_library_under_dash_m(project):
    project.write("site-packages/old/net.py", HALVING)
    project.write("site-packages/old/__init__.py", "")
    project.write("tool.py", "from old.net import *\nhalf = gap / 2\n", ONE_STEP)
    path = str(project.folder / "site-packages")
    project.tf1compat("run", "--watch=net.py:gap,tool.py:half", "--logdir=out", "-m", "tool", env={"PYTHONPATH": path})
    assert project.values() == {"net.py:gap": gaps(1), "tool.py:half": [1.5]}


def test_each_graph_gets_its_own_curve_and_can_be_freed(project):
    outcome = project.watch(
        "loss",
        """
        import gc, weakref, tensorflow as tf
        def fold(target):
            with tf.Graph().as_default() as graph, tf.Session() as sess:
                loss = tf.square(target - tf.Variable(0.0))
                train = tf.train.GradientDescentOptimizer(0.25).minimize(loss)
                sess.run(tf.global_variables_initializer())
                sess.run(train), sess.run(train)
            return weakref.ref(graph)
        graphs = [fold(target) for target in (3.0, 6.0, 12.0)]
        gc.collect(), gc.collect()
        print([graph() is None for graph in graphs])
        """,
    )
    assert project.values() == {"loss": losses(2), "loss/1": [36, 9], "loss/2": [144, 36]}
    assert outcome.stdout == "[True, True, True]\n"


def test_unmatched_names_are_reported_before_training_goes_on(project):
    outcome = project.watch(
        "los,GradientDecent*,rate,train,unreached,gap",
        HALVING,
        """
        import sys
        rate = 0.25
        def never_called():
            unreached = x + 1
        sess = start()
        sess.run(train, {x: 1})
        print("AFTER THE FIRST STEP", file=sys.stderr)
        sess.run(train, {x: 1})
        """,
    )
    for notes in outcome.stderr.split("AFTER THE FIRST STEP"):
        assert "los matches no tensor. Close matches: loss" in notes
        assert "GradientDecent* matches no tensor. Close matches: GradientDescent" in notes
        assert "rate holds a value of type float at main.py:" in notes
        assert "train holds a value of type Operation" in notes
        assert "unreached matches no tensor. The code that assigns it has not run." in notes
    assert project.values() == {"gap": gaps(2)}


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("loss = 1", "did not import tensorflow"),
        ("import tensorflow as tf; tf.enable_eager_execution(); loss = tf.constant(1.0)", "holds an eager tensor"),
        ("import tensorflow as tf; loss = tf.constant(1.0)", "no session ran"),
    ],
)
def test_a_run_with_nothing_to_record_says_why_and_leaves_no_folder(project, source, note):
    assert note in project.watch("loss", source, fresh="import" not in source).stderr
    assert not (project.folder / "out").exists()


def test_a_name_with_too_many_tensors_is_cut_off(project):
    outcome = project.watch(
        "many",
        HALVING,
        """
        from tf1compat.watch.names.bindings import MAX_TENSORS
        many = tf.unstack(tf.fill([MAX_TENSORS + 1], x))
        """,
        ONE_STEP,
    )
    assert len(project.values()) == 2000
    assert "many matches more than 2000 tensors" in outcome.stderr
