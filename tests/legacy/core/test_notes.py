"""Each difference of the public API is told at the script's line, and only once values reach it."""

import re

from tf1compat.legacy.differences import core

# Each line with a comment builds something that one of the runs at the end takes into the named difference.
SCRIPT = """
import sys, numpy as np, tensorflow as tf
x = tf.placeholder(tf.float32, [2])
with tf.Graph().as_default() as old:
    tf.placeholder(tf.float32, [2], name="x")
saved = old.as_graph_def()
saved.node.add(name="most", op="Sign", input=["x"]).attr["T"].type = tf.float32.as_datatype_enum
ids, weights = (tf.SparseTensor([[0, 0], [1, 0]], values, [2, 1]) for values in ([0, 0], x))
images = np.ones((2, 2, 1), "uint8" if sys.argv[1] == "reached" else "float32")
limit = np.inf if sys.argv[1] == "reached" else 5
volume = tf.ones([1, 1, 1, 8 if sys.argv[1] == "reached" else 6, 1])
tf.nn.max_pool3d(volume, 1, 4, "SAME")  # SHIFTED_WINDOWS
tf.nn.avg_pool3d(volume, 1, 4, "VALID")
tf.nn.conv3d(volume, np.ones([1] * 5, "float32"), [1, 1, 1, 4, 1], "SAME")  # SHIFTED_WINDOWS
tf.extract_volume_patches(volume, [1, 1, 1, 3, 1], [1, 1, 1, 4, 1], "SAME")
tf.import_graph_def(tf.graph_util.extract_sub_graph(volume.graph.as_graph_def(), ["Conv3D"]))  # SHIFTED_WINDOWS
saturated = [
    tf.log(tf.sigmoid(x) + 1e-8),  # SATURATED_LOGARITHM
    tf.gradients(tf.log(1 - tf.tanh(x / 2) ** 2 + 1e-6), x),  # SATURATED_LOGARITHM
    tf.log(tf.sigmoid(x) + 0.01),
    tf.log(tf.sigmoid(x) + 1e-8) * [0, 1],
    tf.map_fn(lambda each: tf.log(tf.sigmoid(each)), x),
    tf.clip_by_norm([3.0], x[0]),  # UNUSUAL_CLIPPING_LIMIT
    tf.clip_by_global_norm([x], limit),  # UNUSUAL_CLIPPING_LIMIT
    tf.image.per_image_standardization(images),  # STANDARDIZED_INTEGERS
]
never_run = tf.log(tf.sigmoid(x))
zeros = [
    tf.nn.weighted_moments(x, [0], x),  # WEIGHTS_SUM_TO_ZERO
    tf.nn.embedding_lookup_sparse(tf.ones([1, 1]), ids, weights, combiner="mean"),  # WEIGHTS_SUM_TO_ZERO
    tf.image.non_max_suppression([[0.0, 0, 1, 1]] * 2, x, 2),  # TIED_BOXES
]
imported = tf.import_graph_def(saved, {"x": x}, ["most:0"])  # IMPORTED_NAN
with tf.Session() as sess:
    tf.get_default_graph().finalize()
    for fetches, value in ((saturated, [-15, 1]), (zeros, [0, 0]), (imported, [np.nan, 1])):
        sess.run(fetches, {x: [1, 2]})
        for _ in range(2 * (sys.argv[1] == "reached")):
            sess.run(fetches, {x: value})
"""


def notes_of(project, argument):
    project.write("main.py", SCRIPT)
    stderr = project.tf1compat("run", "main.py", argument).stderr
    return sorted(line for line in stderr.splitlines() if line.startswith("tf1compat: "))


def test_each_noted_difference_is_told_once_at_its_line(project):
    lines = enumerate(SCRIPT.strip().splitlines(), 1)
    rows = {number: getattr(core, match[1]) for number, line in lines if (match := re.search(r"# (\w+)$", line))}
    tested_elsewhere = {core.EAGER_ONEDNN, core.NO_GPU, core.PYTHON_SUBPROCESS}
    assert set(rows.values()) == {row for row in core.DIFFERENCES if row.noted} - tested_elsewhere
    expected = [f"tf1compat: main.py:{number}: {row.message}" for number, row in rows.items()]
    assert notes_of(project, "reached") == sorted(expected)


def test_ordinary_values_get_no_note(project):
    assert notes_of(project, "ordinary") == []


def test_each_error_gets_its_rows_advice(project):
    hints = project.run("""
        import importlib, json, sys, tensorflow as tf
        from tf1compat.runtime.hints import hint_for
        x = tf.ones([2])
        hints = []
        def with_nccl():
            with tf.Graph().as_default() as graph:
                tf.raw_ops.NcclAllReduce(input=[1.0], reduction="sum", num_devices=1, shared_name="a", name="sum")
            return graph
        for fail in (
            lambda: tf.Session(graph=with_nccl()).run("sum:0"),
            lambda: tf.math.reduce_variance([1, 2]),
            lambda: tf.gradients(tf.bincount([0, 1], x), x),
            lambda: tf.Session().run("l2_normalize/Square_9:0"),
            lambda: sys.modules["tensorflow"].Session,
            lambda: importlib.reload(tf),
            lambda: tf.Session().run("mistyped:0"),
            lambda: tf.Sesion,
        ):
            try:
                fail()
            except Exception as error:
                hints.append(hint_for(error))
        print("RESULT", json.dumps(hints))
    """).result
    assert hints == [row.message for row in core.DIFFERENCES if row.error] + [None, None]
