"""Builds small graphs, and describes each: outputs, variables, collections, gradients and state after an update."""
import json
import numpy as np
import tensorflow as tf
from declared_errors import outcome

results = {}
# Added to every float, so that rounding noise around zero passes a relative comparison.
OFFSET = 0.77
# These hold control-flow contexts and scope counters, which are no part of what a layer promises.
INTERNAL_COLLECTIONS = {"cond_context", "while_context", "variables"}


def wave(*shape):
    """Fixed values without a pattern that a layer could cancel."""
    return np.sin(1.0 + np.arange(np.prod(shape, dtype=int)) ** 1.3).reshape(shape).astype(np.float32)


def given(*shape):
    """An input, with respect to which gradients are taken."""
    tensor = tf.constant(wave(*shape), name="input")
    tf.add_to_collection("inputs", tensor)
    return tensor


def digest(value):
    """A few floats one by one, and many as weighted sums of the positive and of the negative ones."""
    if isinstance(value, tf.SparseTensorValue):
        return [np.asarray(part).astype(str if part.dtype == object else part.dtype).tolist() for part in value]
    value = np.asarray(value)
    if value.dtype.kind != "f":
        return (value.astype(str) if value.dtype.kind in "OS" else value).tolist()
    flat = value.ravel().astype(np.float64)
    if flat.size > 4:
        weights = 1.5 + np.cos(np.arange(flat.size))
        flat = [np.maximum(sign * flat, 0) @ weights for sign in (1, -1)]
    return [round(each + OFFSET, 6) for each in flat]


def names_in(key):
    return " ".join(str(getattr(each, "name", each)) for each in tf.get_collection(key))


def structure():
    keys = [key for key in tf.get_default_graph().collections if isinstance(key, str)]
    found = {key: names_in(key) for key in sorted(set(keys) - INTERNAL_COLLECTIONS - {"inputs", "update_ops", "table_initializer"})}
    found["variables"] = " ".join("%s%s" % (each.op.name, each.shape.as_list()) for each in tf.global_variables())
    found["updates"] = len(tf.get_collection("update_ops"))
    return {key: value for key, value in found.items() if value}


def gradients(outputs):
    floats = [each for each in outputs if isinstance(each, tf.Tensor) and each.dtype.is_floating]
    sources = tf.get_collection("inputs") + tf.trainable_variables()
    if not floats or not sources:
        return []
    total = tf.add_n([tf.reduce_sum(tf.sin(tf.cast(each, tf.float32))) for each in floats])
    return [tf.convert_to_tensor(each) for each in tf.gradients(total, sources) if each is not None]


def start():
    """A session whose trainable variables hold fixed values."""
    config = tf.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    sess = tf.Session(config=config)
    sess.run([tf.global_variables_initializer(), tf.local_variables_initializer(), tf.tables_initializer()])
    trained = tf.trainable_variables()
    values = {each.initializer.inputs[1]: 0.3 + wave(*each.shape.as_list()) for each in trained}
    sess.run([each.initializer for each in trained], values)
    return sess


def describe(build, runs):
    outputs = tf.nest.flatten(build())
    found = structure()
    found["shapes"] = " ".join(str(each.shape.as_list() if each.shape.ndims is not None else None) for each in outputs if isinstance(each, tf.Tensor))
    slopes, penalties = gradients(outputs), tf.get_collection("regularization_losses")
    with start() as sess:
        for _ in range(runs):
            values = sess.run(outputs + slopes + penalties)
        sess.run(tf.get_collection("update_ops"))
        values += sess.run([each for each in tf.global_variables() if each not in tf.trainable_variables()])
    found["values"] = [digest(each) for each in values]
    return found


def record(name, compute, raises=None):
    """Keeps what `compute` returns in a new graph. If it is meant to fail, `raises` is the type of the error."""
    assert name not in results, name
    with tf.Graph().as_default():
        results[name] = outcome(compute, raises)


def probe(name, build, runs=1, raises=None):
    record(name, lambda: describe(build, runs), raises)


def report():
    print("RESULT", json.dumps(results))
