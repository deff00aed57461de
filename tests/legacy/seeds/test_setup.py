"""When the rules apply, and what they leave alone."""

from tests.harness import approximately

OP_TYPES = """
    import json, sys
    import tensorflow.compat.v1 as tf

    def op_types():
        with tf.Graph().as_default() as graph:
            x = tf.placeholder(tf.float32, [None, 4])
            tf.gradients(tf.reduce_mean(x * tf.random_uniform([4]), 0), x)
        return [op.type for op in graph.get_operations()]

    def loaded():
        return [name for name in ("tf1compat.legacy.seeds.functions", "tf_keras", "tf_slim") if name in sys.modules]
"""


def test_unseeded_graphs_are_todays_and_load_nothing(project):
    plain = project.python(OP_TYPES, 'print("RESULT", json.dumps(op_types()))').result
    result = project.run(
        OP_TYPES,
        """
        result = {"unseeded": op_types(), "loaded": loaded()}
        tf.set_random_seed(1)
        result["beside a seeded graph"], result["loaded then"] = op_types(), loaded()
        print("RESULT", json.dumps(result))
        """,
    ).result
    assert result["unseeded"] == result["beside a seeded graph"] == plain
    assert "tf1compat.legacy.seeds.functions" not in result["loaded"]
    assert set(result["loaded then"]) - set(result["loaded"]) == {"tf1compat.legacy.seeds.functions"}


def test_a_seed_changes_neither_signatures_nor_refusals(project):
    result = project.run("""
        import inspect, json
        import tensorflow as tf

        def observe():
            x = tf.ones([2, 2])
            refusals = []
            for call in (
                lambda: tf.nn.dropout(x, rate=1.0),
                lambda: tf.nn.dropout([1, 2], rate=0.5),
                lambda: tf.norm(x, axis=[0, 0]),
                lambda: tf.norm(x, axis=[0]),
                lambda: tf.tensordot(x, x, 3),
                lambda: tf.tensordot(x, x, [[0], [0, 1]]),
                lambda: tf.split(x),
            ):
                try:
                    call()
                except (TypeError, ValueError) as error:
                    refusals.append(type(error).__name__)
            functions = (tf.split, tf.nn.moments, tf.keras.layers.Dropout.call)
            return refusals, [str(inspect.signature(function)) for function in functions]

        before = observe()
        tf.get_default_graph().seed = 1
        print("RESULT", json.dumps([before, observe()]))
    """).result
    assert result[0] == result[1]
    assert len(result[0][0]) == 7


def test_watching_keeps_the_numbers(project):
    script = """
        import json
        import tensorflow as tf
        tf.set_random_seed(1)
        w = tf.Variable(tf.random_normal([4]))
        loss = tf.reduce_sum(tf.nn.dropout(w, 0.5) ** 2)
        train = tf.train.GradientDescentOptimizer(0.1).minimize(loss)
        with tf.Session() as sess:
            sess.run(w.initializer)
            losses = [float(sess.run([train, loss])[1]) for _ in range(3)]
            print("RESULT", json.dumps([losses, float(sess.run(tf.random_normal([])))]))
    """
    watched = project.watch("loss,w", script).result
    assert watched == project.run(script).result
    assert project.values()["loss"] == approximately(watched[0])
