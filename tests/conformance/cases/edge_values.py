"""Values and gradients at NaNs, zeros, ties and thresholds, and the seed of the draw that follows each."""
import json

import numpy as np
import tensorflow as tf

from declared_errors import outcomes

PROBES = """
tf.maximum(fed([1, nan, 3, nan, 2]), fed([nan, 2, 4, nan, 2]))
tf.minimum(fed([[1], [nan]]), fed([nan, 0, 2]), name="least")
tf.maximum(1e-3, fed([nan, 2]))
tf.maximum(fed([1, 2]), np.array([nan, 3]))
tf.maximum(fed([1, 2]), tf.Variable([nan, 3]))
tf.minimum(fed([1, 2]), tf.Variable([nan, 0], use_resource=True))
leaky(fed([nan, -1, 1]))
tf.clip_by_value(fed([5, -5, nan]), fed([nan, nan, 0]), fed([1, nan, 1]))
tf.reduce_max(fed([[1, nan, 2], [nan, nan, nan]]), 1)
tf.reduce_min(fed([[1, nan, 2], [3, nan, nan]]), [-2], keepdims=True)
tf.reduce_max(fed([nan, 1], [None]))
tf.reduce_max(fed([nan], [None]))
tf.reduce_max(fed([[nan, 1]], None))
tf.reduce_max(fed([[nan], [1]]), 1)
tf.reduce_max(fed([[1]]), 2)  # raises ValueError
tf.sign(fed([nan, -2, 0]))
masked(tf.abs(fed([1, 2]) - [nan, 3]))
straight_through(fed([nan, -2]))
looped(lambda x, y: tf.maximum(x, y) + tf.reduce_max(tf.nn.relu(x)) + tf.abs(x), fed([1, 2]), fed([nan, 3]))
looped(lambda x, y: tf.cumprod(x) + tf.reduce_min(y) + tf.nn.elu(x), fed([1, 2]), fed([nan, 3], [None]))
branched(lambda x, y: tf.minimum(x, y) + tf.reduce_max(y), fed([1, 2]), fed([nan, 3]))
tf.norm(fed([0, 0]))
tf.cumprod(fed([2, 0, 3]), exclusive=True)
tf.math.xlogy(fed([0, 2]), fed([3, 3]))
tf.dynamic_stitch([[0, 1], [1]], [fed([1, 2]), fed([3])])
tf.gradients(tf.nn.elu(fed([0, -1])), list(feeds))[0]
tf.nn.dropout(fed([nan, nan, nan, 1]), 0.5, seed=1)
tf.linspace(fed(0), fed(1), 3)
tf.cast(fed([-1, 256, 300.5]), tf.uint8)
tf.reduce_mean(fed([[1, 2]]), [1, -1])
tf.cholesky(fed([[4, 2], [2, 3]]), name="factor")
tf.cholesky(fed([[1, 2], [2, 1]]))  # raises InvalidArgumentError
tf.nn.fused_batch_norm(fed([[[[0], [1e-3]]]]), [1.0], [0.0], epsilon=1e-9)[0]
moving_variance(fed(np.arange(4).reshape(1, 1, 2, 2, 1)))
tf.image.per_image_standardization(tf.cast(fed([[[1], [2], [6]]]), tf.float64))
tf.image.non_max_suppression(BOXES, [0.9, 0.8, 0.7], 3, 0.5)
tf.image.non_max_suppression(BOXES, [0.9, 0.8, 0.7], 3, 0.0)
tf.image.non_max_suppression(BOXES, [0.9, 0.8, 0.7], 3, tf.constant(0.5))
tf.image.non_max_suppression(BOXES, [0.9, 0.8, 0.7], 3, tf.constant(0.0))
tf.image.non_max_suppression_padded(BOXES, [0.9, 0.8, 0.7], 3, pad_to_max_output_size=True)[0]
tf.image.non_max_suppression_with_scores(BOXES, [0.9, 0.8, 0.7], 3)[1]
tf.image.non_max_suppression_overlaps([[1, 0.5], [0.5, 1]], [0.9, 0.8], 2)
"""
BOXES = [[0, 0, 1, 1], [0, 0, 1, 0.5], [2, 2, 3, 3]]
nan = np.nan
feeds = {}


def fed(value, shape="static"):
    placeholder = tf.placeholder(tf.float32, np.shape(value) if shape == "static" else shape)
    feeds[placeholder] = value
    return placeholder


def leaky(x):
    return tf.maximum(x, 0.2 * x)


def masked(losses):
    return tf.where(tf.is_nan(losses), tf.zeros_like(losses), losses)


def straight_through(x):
    with x.graph.gradient_override_map({"Sign": "Identity"}):
        return tf.sign(x)


def looped(step, x, y):
    return tf.while_loop(lambda i, x: i < 2, lambda i, x: (i + 1, tf.reshape(step(x, y), [2])), (0, x))[1]


def branched(step, x, y):
    return tf.cond(x[0] > 0, lambda: step(x, y), lambda: x)


def moving_variance(x):
    tf.layers.batch_normalization(x, training=True, momentum=0.5)
    with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
        return tf.global_variables()[-1].read_value()


def evaluate(expression, seed):
    feeds.clear()
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(seed)
        value = eval(expression)
        gradients = tf.gradients(value, list(feeds)) if feeds and value.dtype.is_floating else []
        op_count = tf.random.get_seed(None)[1]
        sess.run(tf.global_variables_initializer())
        arrays = sess.run([value] + [tf.convert_to_tensor(each) for each in gradients if each is not None], feeds)
    name = value.name if "name=" in expression else None
    return [name, value.dtype.name, op_count] + [np.ravel(each).tolist() for each in arrays]


print("RESULT", json.dumps([outcomes(PROBES, lambda each: evaluate(each, seed)) for seed in (None, 1)]))
