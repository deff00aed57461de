"""Shared by the rnn, seq2seq and crf cases: builds a small graph, and records all that a script could see of it."""
import json
import zlib

import numpy as np
import tensorflow as tf
from declared_errors import outcome

tf.logging.set_verbosity(tf.logging.FATAL)
# No code under test uses this bound, so the results show which variables take their scope's initializer.
SCOPE_INITIALIZER = tf.random_uniform_initializer(-0.125, 0.125)
UNOPTIMIZED = tf.ConfigProto(graph_options={"rewrite_options": {"disable_meta_optimizer": True}})
results = {}
_feeds = {}


def numbers(key, shape):
    return np.random.RandomState(zlib.crc32(key.encode())).uniform(-1, 1, shape)


def fed(value, shape=None):
    """A placeholder whose first dimension the graph does not know."""
    value = np.asarray(value)
    value = value.astype(np.int32) if value.dtype == np.int64 else value
    placeholder = tf.placeholder(value.dtype, shape or (None, *value.shape[1:]) if value.ndim else ())
    _feeds[placeholder] = value
    return placeholder


def floats(*shape, known=None, dtype=np.float32):
    """An input of fixed numbers. Gradients are taken for these too."""
    return fed(numbers(str((shape, len(_feeds))), shape).astype(dtype), known)


def values_only(tensors):
    """Leaves outputs out of the gradients, which take far longer to build."""
    return tf.nest.map_structure(tf.stop_gradient, tensors)


def digest(value):
    """Integers in full. Floats as one number that moves with the size, sign and place of every element."""
    value = np.asarray(value)
    if value.dtype.kind != "f":
        return value.tolist()
    finite = np.abs(value) < 1e30
    weights = 1 + np.where(value > 0, numbers("above", value.shape), numbers("below", value.shape)) / 2
    total = float("%.7g" % np.sum(np.abs(np.where(finite, value, 0)) * weights))
    return total if finite.all() else [total, np.flatnonzero(~finite).tolist()]


def _describe(variable):
    """Its name, shape and type, how it starts, and its collections."""
    prefix = variable.op.name + "/Initializer/"
    spread = [
        "%s=%.4g" % (op.name.split("/")[-1], tf.get_static_value(op.outputs[0]))
        for op in variable.graph.get_operations()
        if op.name.startswith(prefix) and op.name.endswith(("/max", "/stddev"))
    ]
    constant = tf.get_static_value(variable.initial_value)
    start = spread if constant is None else ["%.4g" % each for each in np.unique(constant)]
    groups = [key for key in ("trainable_variables", "model_variables") if variable in tf.get_collection(key)]
    shape = "x".join(map(str, variable.shape.as_list()))
    return " ".join([variable.op.name, shape, variable.dtype.base_dtype.name] + start + [key[:5] for key in groups])


def _gradients(outputs, sources):
    real = [each for each in outputs if each.dtype.is_floating and each.op.type != "StopGradient"]
    found = tf.gradients(real, sources, grad_ys=[tf.cos(each + n) for n, each in enumerate(real)])
    # Optimizers treat sparse gradients differently, so the kind counts as well as the values.
    kinds = "".join("-" if each is None else "s" if isinstance(each, tf.IndexedSlices) else "d" for each in found)
    return kinds, [tf.convert_to_tensor(each) for each in found if each is not None]


def probe(name, build, gradients=True):
    """Records the variables that `build` makes, and the shapes, values and gradients of the tensors that it returns."""
    _feeds.clear()
    with tf.Graph().as_default(), tf.variable_scope("", initializer=SCOPE_INITIALIZER):
        outputs = [tf.convert_to_tensor(each) for each in tf.nest.flatten(build())]
        variables = tf.global_variables()
        inputs = [each for each in _feeds if each.dtype.is_floating and each.shape.ndims]
        kinds, slopes = _gradients(outputs, tf.trainable_variables() + inputs) if gradients else ("", [])
        with tf.Session(config=UNOPTIMIZED) as session:
            starts = {each.initializer.inputs[1]: numbers(each.op.name, each.shape.as_list()) for each in variables}
            session.run([each.initializer for each in variables], starts)
            values, slopes = session.run([outputs, slopes], _feeds)
        shapes = [each.shape.as_list() if each.shape.ndims is not None else None for each in outputs]
        results[name] = {
            "variables": [_describe(each) for each in variables],
            "shapes": " ".join("%s%s" % (each.dtype.name, shape) for each, shape in zip(outputs, shapes)),
            "values": [digest(each) for each in values],
            "gradients": [kinds] + [digest(each) for each in slopes],
        }


def fails(name, raises, build):
    """Records that building the graph, or running it, raises an error of the type `raises`."""
    results[name] = outcome(lambda: probe(name, build, gradients=False), raises)


def report():
    print("RESULT", json.dumps(results))
