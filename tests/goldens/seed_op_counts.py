"""How far each expression in seed_op_counts.txt, and its gradient, moves the op count that seeds random ops.

Unlike its neighbours, this also runs under tf1compat, with the name of a JSON file of [expression, setting] pairs.
"""

import json
import os
import re
import sys

import numpy as np
import tensorflow as tf
from tensorflow.python.ops import lookup_ops  # noqa: F401
from tensorflow.python.training import moving_averages  # noqa: F401

BATCH = -1
SHAPES = {
    "s": [],
    "b": [4],
    "w": [4, 4],
    "k": [3, 3, 4, 4],
    "x": [BATCH, 4],
    "y": [BATCH, 4],
    "col": [BATCH, 1],
    "seq": [BATCH, 3, 4],
    "img": [BATCH, 6, 6, 4],
    "rgb": [BATCH, 12, 12, 3],
    "ids": [BATCH],
    "n": [],
    "flag": [],
}
TYPES = {"ids": "int32", "n": "int32", "flag": "bool"}
# Setting -> the batch size, where it is known.
BATCH_SIZES = {"static": 2, "variables": 2}


def settings(expression):
    """The settings that can make a difference to an expression."""
    names = SHAPES.keys() & re.findall(r"\w+", expression)
    found = ["static"]
    if re.search(r"var\(|[vV]ariable|layers|cell|slim|column\.|train\(", expression):
        found.append("resource")
    if any(BATCH in SHAPES[name] for name in names):
        found.append("dynamic")
        if not re.search(r"data\.|L\.|K\.|slim|column\.", expression):
            found += ["unknown", "variables"] + ([] if "rnn(" in expression else ["loop"])
    return found


def make_input(name, setting):
    dtype = TYPES.get(name, "float32")
    shape = [BATCH_SIZES.get(setting) if size == BATCH else size for size in SHAPES[name]]
    if setting == "variables" and dtype == "float32":
        return tf.Variable(np.ones(shape, dtype))
    if setting == "unknown" and name in ("x", "y", "col", "s"):
        shape = None
    elif setting == "unknown" and name in ("seq", "img", "rgb"):
        shape = [None] * (len(shape) - 1) + shape[-1:]
    return tf.placeholder(dtype, shape)


def var(initializer=None):
    return tf.get_variable("v%d" % len(tf.global_variables()), [4, 4], initializer=initializer)


def train(optimizer, **options):
    """One dense and one sparse update."""
    rows = tf.IndexedSlices(tf.ones([1, 4]), tf.constant([0]), tf.constant([4, 4]))
    return optimizer.apply_gradients([(tf.ones([4, 4]), var()), (rows, var())], **options)


def sparse():
    indices, values = tf.placeholder(tf.int64, [None, 2]), tf.placeholder(tf.float32, [None])
    return tf.SparseTensor(indices, values, tf.placeholder(tf.int64, [2]))


def rows():
    return tf.IndexedSlices(
        tf.placeholder(tf.float32, [None, 4]), tf.placeholder(tf.int32, [None]), tf.constant([4, 4])
    )


def text():
    return tf.placeholder(tf.string, [None])


def penalty(output, source):
    """A gradient that is itself differentiated, as in a gradient penalty."""
    return tf.convert_to_tensor(tf.gradients(output, source)[0])


def taped(compute, source):
    with tf.GradientTape() as tape:
        tape.watch(source)
        result = compute()
    return tape.gradient(result, source)


def mapped(augment):
    """Has `Dataset.map` trace a function of an image of any size, and then a draw."""
    images = data.from_tensors(tf.placeholder(tf.float32, [None, None, 3]))
    return images.map(lambda image: (augment(image), tf.random_normal([])))


def canned(estimator, values, labels):
    tf.train.create_global_step()
    return estimator.model_fn({"a": values}, labels, "train", estimator.config).train_op


def features(values, feature_column):
    return tf.feature_column.input_layer({"a": values}, [feature_column])


# Short names for the expressions, which also see the functions above.
L, K = tf.keras.layers, tf.keras.backend
cell, column, data, slim = tf.nn.rnn_cell, tf.feature_column, tf.data.Dataset, tf.contrib.slim


def floats_in(value):
    if isinstance(value, (list, tuple)):
        return [tensor for each in value for tensor in floats_in(each)]
    return [value] if isinstance(value, tf.Tensor) and value.dtype.is_floating else []


def build(expression, setting, inputs):
    def evaluate(values):
        return floats_in(eval(expression, dict(globals(), **dict(zip(inputs, values)))))

    def total(values):
        return tf.add_n([tf.nn.l2_loss(tf.to_float(each)) for each in evaluate(values)] or [tf.constant(0.0)])

    values = list(inputs.values())
    if setting == "loop":
        return tf.while_loop(lambda t, _: t < 1, lambda _, carried: [total(carried), carried], [0.0, values])[:1]
    return evaluate(values)


def measure(expression, setting):
    """The count after the expression, the count after its gradient, and the seeds of its random ops."""
    scope = tf.VariableScope(reuse=False, use_resource=setting == "resource")
    with tf.Graph().as_default() as graph, tf.variable_scope(scope, auxiliary_name_scope=False):
        tf.set_random_seed(1)
        np.random.seed(1)
        names = sorted(SHAPES.keys() & re.findall(r"\w+", expression))
        outputs = build(expression, setting, {name: make_input(name, setting) for name in names})
        counts = [tf.get_seed(None)[1]]
        fed = [op.outputs[0] for op in graph.get_operations() if op.type == "Placeholder"]
        sources = floats_in(fed) + tf.trainable_variables()
        if outputs and sources:
            upstream = [tf.placeholder(each.dtype.base_dtype, each.shape) for each in outputs]
            tf.gradients(outputs, sources, upstream, gate_gradients=True)  # As `minimize` does.
            counts.append(tf.get_seed(None)[1])
        seeds = [op.get_attr("seed2") for op in graph.get_operations() if "seed2" in op.node_def.attr]
        return counts + seeds + (seeds_in_functions(graph) if "mapped(" in expression else [])


def seeds_in_functions(graph):
    nodes = [node for function in graph.as_graph_def().library.function for node in function.node_def]
    return sorted({node.attr["seed2"].i for node in nodes if "seed2" in node.attr})


def all_pairs():
    with open(os.path.splitext(__file__)[0] + ".txt") as lines:
        expressions = [line.partition("#")[0].strip() for line in lines]
    return [(expression, setting) for expression in expressions if expression for setting in settings(expression)]


def main():
    tf.logging.set_verbosity(tf.logging.ERROR)
    if sys.argv[1:]:
        with open(sys.argv[1]) as chosen:
            pairs = json.load(chosen)
    else:
        pairs = all_pairs()
    results = {}
    for expression, setting in pairs:
        try:
            counts = measure(expression, setting)
        except (AttributeError, LookupError, SystemError, TypeError, ValueError):
            continue  # It does not suit this setting, or has no gradient.
        results.setdefault(expression, {})[setting] = " ".join(map(str, counts))
    print("RESULT", json.dumps(results))


if __name__ == "__main__":
    main()
