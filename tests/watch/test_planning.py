"""Which runs record a tensor, and that recording changes nothing."""

import pytest

from tests.harness import HALVING, gaps, losses

LOOPS = {
    "Session.run": "for _ in range(3): assert sess.run({'a': [train, x]}, {'x:0': 1}) == {'a': [None, 1]}",
    "Operation.run": "for _ in range(3): train.run({x: 1})",
    "Tensor.eval": """
with tf.control_dependencies([train]): after = x + 1
for _ in range(3): assert after.eval({x: 1}) == 2
""",
    "make_callable": "step = sess.make_callable(train, [x])\nfor _ in range(3): step(1)",
    "traced": "for _ in range(3): sess.run(train, {x: 1}, tf.RunOptions(trace_level=3), tf.RunMetadata())",
    "threads": """
from concurrent.futures import ThreadPoolExecutor
for _ in range(3): ThreadPoolExecutor().submit(sess.run, train, {x: 1}).result()
""",
    "MonitoredSession": """
tf.train.create_global_step()
with tf.train.MonitoredTrainingSession(checkpoint_dir="saved") as monitored:
    for _ in range(3): monitored.run(train, {x: 1})
""",
}


@pytest.mark.parametrize("loop", LOOPS)
def test_every_way_of_running_a_step_is_recorded(project, loop):
    project.watch("loss,gap,w,x", HALVING, "sess = start()\n", LOOPS[loop])
    assert project.values() == {"loss": losses(3), "gap": gaps(3), "w": [1.5, 2.25, 2.625], "x": [1, 1, 1]}


def test_callable_without_feeds_and_a_hand_written_update(project):
    project.watch(
        "counter,advance,squared",
        """
        import tensorflow as tf
        counter = tf.Variable(0, trainable=False, use_resource=True)
        advance = counter.assign_add(1)
        squared = tf.square(advance)
        sess = tf.Session()
        sess.run(counter.initializer)
        step = sess.make_callable(advance)
        assert [step(), step()] == [1, 2]
        """,
    )
    assert project.values() == {"counter": [1, 2], "advance": [1, 2], "squared": [1, 4]}


def test_evaluation_is_kept_apart(project):
    outcome = project.watch(
        "loss,w,test_only",
        HALVING,
        """
        held_out = tf.placeholder(tf.float32, [], name="held_out")
        test_only = held_out + 1
        mean, update_mean = tf.metrics.mean(loss)
        saver = tf.train.Saver()
        sess = start()
        sess.run(tf.local_variables_initializer())
        sess.run(loss, {x: 10})
        for step in range(3):
            sess.run(train, {x: 1})
            saver.restore(sess, saver.save(sess, "./model"))
            sess.run([update_mean, test_only], {x: 10, held_out: step})
        """,
    )
    assert project.values() == {"loss": losses(3), "w": [1.5, 2.25, 2.625], "test_only": [1, 2, 3]}
    assert project.values("out/eval")["loss"] == [(30 - w) ** 2 for w in (0, 1.5, 2.25, 2.625)]
    assert "needs the placeholder held_out" in outcome.stderr


def test_keras_validation_and_evaluate_are_kept_apart(project):
    project.watch(
        "error",
        """
        import numpy as np, tensorflow as tf
        def squared(truth, guess):
            error = tf.reduce_sum(truth - guess)
            return tf.square(error)
        layer = tf.keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=(1,))
        model = tf.keras.Sequential([layer])
        model.compile(tf.keras.optimizers.SGD(0.25), squared, metrics=["mae"])
        one = np.ones((1, 1))
        model.evaluate(one, 100 * one, verbose=0)
        model.fit(one, 3 * one, epochs=2, validation_data=(one, 100 * one), verbose=0)
        model.predict(one)
        model.fit(tf.data.Dataset.from_tensors((one, 3 * one)).repeat(), steps_per_epoch=2, verbose=0)
        """,
    )
    assert project.values() == {"error": gaps(4)}
    assert project.values("out/eval") == {"error": [100, 98.5, 99.25 - 1.5]}


def test_a_script_that_does_not_train_is_recorded(project):
    outcome = project.watch("gap,gpa", HALVING, "start()\nfor value in range(100): gap.eval({x: value})")
    assert project.values() == {"gap": list(range(0, 300, 3))}
    assert "so far, gpa matches no tensor" in outcome.stderr


def test_each_loss_goes_with_its_own_training_op(project):
    project.watch(
        "loss,other_loss,w,v",
        HALVING,
        """
        v = tf.Variable(0.0)
        other_loss = tf.square(6.0 * x - v)
        other_train = tf.train.GradientDescentOptimizer(0.25).minimize(other_loss)
        clip = w.assign(tf.minimum(w, 100.0))
        sess = start()
        for op in (train, clip, train, clip, other_train):
            sess.run(op, {x: 1})
        """,
    )
    assert project.values() == {"loss": losses(2), "w": [1.5, 2.25], "other_loss": [36], "v": [3]}


def test_accumulation_counts_as_training(project):
    project.watch(
        "loss",
        HALVING,
        """
        total = tf.Variable(0.0, trainable=False)
        accumulate = total.assign_add(tf.gradients(loss, w)[0])
        sess = start()
        for value in (1, 2):
            sess.run(accumulate, {x: value})
            sess.run(loss, {x: 100})
        """,
    )
    assert project.values() == {"loss": [9, 36]}


def test_update_inside_a_v2_cond_counts_as_training(project):
    project.watch(
        "w",
        """
        import tensorflow as tf
        tf.enable_control_flow_v2()
        w = tf.Variable(0.0, use_resource=True)
        optimizer = tf.train.GradientDescentOptimizer(0.25)
        pairs = optimizer.compute_gradients(tf.square(3 - w))
        train = tf.cond(tf.is_finite(pairs[0][0]), lambda: optimizer.apply_gradients(pairs), tf.no_op)
        sess = tf.Session()
        sess.run(w.initializer)
        sess.run(train), sess.run(train)
        """,
    )
    assert project.values() == {"w": [1.5, 2.25]}


def test_watching_takes_no_batch_draws_no_number_and_runs_no_update(project):
    source = """
        import json, tensorflow as tf
        tf.set_random_seed(1)
        batch = tf.data.Dataset.range(100).make_one_shot_iterator().get_next()
        other_batch = tf.data.Dataset.range(100).make_one_shot_iterator().get_next()
        queue = tf.FIFOQueue(10, tf.float32, shapes=[()])
        dequeued, noise = queue.dequeue(), tf.random_normal([])
        counter = tf.Variable(0, trainable=False)
        bumped = counter.assign_add(1)
        calls = []
        called = tf.py_func(lambda: calls.append(1) or 1, [], tf.int64, stateful=False)
        w = tf.Variable(tf.ones([4]))
        dropped = tf.nn.dropout(w * tf.to_float(batch), keep_prob=0.5)
        diagnostic = tf.reduce_sum(dropped) + tf.to_float(batch)
        train = tf.train.AdamOptimizer(0.1).minimize(tf.reduce_sum(tf.square(dropped)))
        fill = queue.enqueue_many([[1.0, 2.0, 3.0]])
        with tf.Session() as sess:
            sess.run([tf.global_variables_initializer(), fill])
            for _ in range(5):
                sess.run(train)
            state = sess.run([w, batch, other_batch, dequeued, noise, counter])
        print("RESULT", json.dumps([[each.tolist() for each in state], calls, tf.get_default_graph().version]))
    """
    outcome = project.watch("batch,other_batch,dequeued,noise,bumped,called,diagnostic,w", source)
    assert outcome.result == project.run(source).result
    values = project.values()
    assert values["batch"] == [0, 1, 2, 3, 4]
    assert len(values["diagnostic"]) == len(values["w/mean"]) == 5
    for name in ("other_batch", "dequeued", "noise", "bumped", "called"):
        assert f"cannot record {name} " in outcome.stderr


def test_a_diagnostic_that_fails_on_some_batches_does_not_end_the_training(project):
    outcome = project.watch(
        "fragile,total",
        """
        import tensorflow as tf
        x = tf.placeholder(tf.float32, [None])
        total = tf.reduce_sum(x)
        fragile = tf.reshape(x, [2])[1]
        train = tf.train.GradientDescentOptimizer(0.1).minimize(total * tf.Variable(1.0))
        sess = tf.Session()
        sess.run(tf.global_variables_initializer())
        for batch in ([1, 2], [3], [4, 5]):
            sess.run(train, {x: batch})
        """,
    )
    assert project.values() == {"fragile": [2, 5], "total": [3, 3, 9]}
    assert "cannot record fragile" in outcome.stderr
    assert "requested shape has 2" in outcome.stderr


CONTROL_FLOW = """
def branch():
    in_cond = tf.identity(gap * 2, name="in_cond")
    nested = tf.identity(tf.cond(x > 0, lambda: in_cond, lambda: x), name="nested")
    return nested
def body(i, total):
    in_loop = tf.identity(total + gap, name="in_loop")
    return i + 1, tf.cond(i > 0, lambda: in_loop, lambda: in_loop)
picked = tf.identity(tf.cond(x > 5, branch, lambda: gap), name="picked")
looped = tf.identity(tf.while_loop(lambda i, total: i < 2, body, [0, 0.0])[1], name="looped")
"""
REIMPORT = """
import tensorflow as tf
tf.import_graph_def(tf.GraphDef.FromString(open("graph.pb", "rb").read()), name="")
sess = tf.Session()
sess.run("w/Assign")
sess.run("GradientDescent", {"x:0": 1})
"""


@pytest.mark.parametrize("is_imported", [False, True])
def test_control_flow_results_are_recorded_and_so_are_its_insides(project, is_imported):
    source = [HALVING, CONTROL_FLOW, "start().run(train, {x: 1})\n"]
    if is_imported:
        project.run(*source, "tf.train.write_graph(tf.get_default_graph(), '.', 'graph.pb', as_text=False)")
        source = [REIMPORT]
    outcome = project.watch("in_cond,nested,in_loop,picked,looped", *source)
    values = {name.removeprefix("while/"): each for name, each in project.values().items()}
    in_loop = {"in_loop/mean": [4.5], "in_loop/std": [1.5], "in_loop/min": [3], "in_loop/max": [6]}
    assert values == {"picked": [3], "looped": [6], **in_loop}
    assert outcome.stderr.count("no run took its branch") == 2


def test_strings_and_function_bodies_are_refused(project):
    outcome = project.watch(
        "text,in_map",
        HALVING,
        """
        text = tf.as_string(x)
        def parse(number):
            in_map = number + 1
            return in_map
        tf.data.Dataset.range(3).map(parse)
        start().run(train, {x: 1})
        """,
    )
    assert "its type is string" in outcome.stderr
    assert "inside a function graph" in outcome.stderr


def test_every_nth_step(project):
    project.watch("loss", HALVING, "start()\nfor _ in range(7): train.run({x: 1})", flags=["--every=3"])
    expected = f"step,name,value\n3,loss,{losses(3)[-1]}\n6,loss,{losses(6)[-1]}\n"
    assert (project.folder / "out" / "watch.csv").read_text() == expected


def test_an_unreadable_variable_is_refused_and_the_others_are_recorded(project):
    outcome = project.watch("unset,w", HALVING, "start()\nunset = tf.Variable(1.0)\ntrain.run({x: 1})")
    assert project.values() == {"w": [1.5]}
    assert "reading it fails: Attempting to use uninitialized value" in outcome.stderr


def test_statistics_of_a_tensor_that_only_evaluation_computes_reach_the_main_csv(project):
    project.watch("pair", HALVING, "pair = tf.stack([gap, x])\nstart()\npair.eval({x: 1})")
    assert project.values() == {"pair/mean": [2], "pair/std": [1], "pair/min": [1], "pair/max": [3]}
