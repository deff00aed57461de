"""Inputs on which oneDNN's kernels part from the stock ones, and the ops that the fast path rewrites."""

import json

import numpy as np
import tensorflow as tf

RANDOM = np.random.RandomState(0)
WITH_NAN = np.reshape([np.nan, 1, 2, 3], (1, 2, 2, 1))
EMPTY = np.zeros((0, 4, 4, 2))
IMAGES = RANDOM.normal(size=(2, 3, 2, 7))
WIDE = RANDOM.normal(size=(2, 10000)).astype('float32')


def described(array):
    return {"shape": list(array.shape), "values": [x if np.isfinite(x) else str(x) for x in array.ravel().tolist()]}


def with_gradient(function, value, config=None):
    with tf.Graph().as_default(), tf.Session(config=config) as session:
        x = tf.placeholder(tf.float32, [None, *np.shape(value)[1:]])
        y = tf.identity(function(x))
        (gradient,) = tf.gradients(y, x, tf.cumsum(tf.ones_like(y), axis=-1))
        # Alone too, since an op is only fused with its neighbour if nothing else needs it.
        return [described(each) for each in (session.run(y, {x: value}), session.run(gradient, {x: value}))]


def convolved(x, channels=3):
    return tf.nn.conv2d(x, tf.ones([1, 1, int(x.shape[-1]), channels]), [1] * 4, "SAME")


def pooled(x):
    return tf.nn.max_pool(x, [1, 2, 2, 1], [1, 2, 2, 1], "SAME")


def in_loop(function):
    return lambda x: tf.while_loop(lambda i, _: i < 2, lambda i, y: (i + 1, function(y)), (0, x))[1]


def in_branch(function, is_taken):
    return lambda x: tf.cond(tf.equal(tf.size(x) > 0, is_taken), lambda: function(x), lambda: x)


def block(x):
    swapped = tf.transpose(tf.transpose(x, [0, 2, 1, 3]) * [[1], [2], [3]], [0, 2, 1, 3])
    features = tf.nn.max_pool(convolved(swapped / 9, 7) + x, [1, 2, 2, 1], [1] * 4, "SAME")
    return tf.nn.softmax(tf.nn.lrn(features, 2, 1.5, 0.3, 0.75))


CASES = {
    "relu after a convolution": (lambda x: tf.nn.relu(tf.nn.bias_add(convolved(x), [0.5] * 3)), WITH_NAN),
    "relu6 after a product": (lambda x: tf.nn.relu6(tf.nn.xw_plus_b(x, [[2.0, 3.0]], [0.5, 1])), [[np.nan], [1]]),
    "softmax": (tf.nn.softmax, [[np.nan, 1, 2], [np.inf, 1, 2], [-np.inf, 0, 0], [0, -1, -200]]),
    "softmax of nothing": (tf.nn.softmax, np.zeros((0, 3))),
    "log of a softmax": (lambda x: tf.log(tf.nn.softmax(x) * 1) + 0 * tf.stop_gradient(x), [[0, -1, -20]]),
    "empty convolution": (convolved, EMPTY),
    "empty 3-D convolution": (lambda x: tf.nn.conv3d(x[:, None], tf.ones([1, 2, 2, 2, 3]), [1] * 5, "SAME"), EMPTY),
    "empty depthwise": (lambda x: tf.nn.depthwise_conv2d(x, tf.ones([2, 2, 2, 3]), [1] * 4, "SAME"), EMPTY),
    "empty pool": (pooled, EMPTY),
    "empty lrn": (tf.nn.lrn, EMPTY),
    "pool": (pooled, IMAGES),
    "ties in a 3-D pool": (lambda x: tf.nn.max_pool3d(x, [1, 1, 2, 2, 1], [1] * 5, "VALID"), np.ones((1, 1, 2, 2, 1))),
    "padded channels": (
        lambda x: tf.nn.conv2d(tf.pad(x, [[0, 0], [1, 0], [0, 1], [0, 1]]), tf.ones([2, 2, 8, 1]), [1] * 4, "VALID"),
        IMAGES,
    ),
    "lrn": (tf.nn.lrn, IMAGES),
    "lrn of one channel each": (lambda x: tf.nn.lrn(x, 0, 2, 0.5, 1), IMAGES),
    "lrn wider than the depth": (lambda x: tf.nn.lrn(x, 20, 1, 1e-2, 0.75), IMAGES),
    "transposed rows": (lambda x: tf.transpose(x, [2, 0, 1, 3]), IMAGES),
    "transposed columns": (lambda x: tf.transpose(x, [0, 3, 1, 2]), IMAGES),
    "beside a large constant": (lambda x: tf.nn.softmax(tf.matmul(x, tf.to_float(WIDE))[:, -3:]), [[0.1, 0.2]]),
    "all in a loop": (in_loop(block), IMAGES),
    "all in a branch": (in_branch(block, True), IMAGES),
    "all in an untaken branch": (in_branch(block, False), IMAGES),
}


def both_gradients(convolve, image_shape, filter_shape, strides, padding):
    with tf.Graph().as_default(), tf.Session() as session:
        values = [RANDOM.randint(-3, 4, shape) for shape in (image_shape, filter_shape)]
        inputs = [tf.placeholder(tf.float32, [None] * len(image_shape)), tf.placeholder(tf.float32, filter_shape)]
        y = convolve(*inputs, strides=[1, *strides, 1], padding=padding)
        return list(map(described, session.run(tf.gradients(y**2, inputs), dict(zip(inputs, values)))))


# Filters that are wide, or taller than the image, and images of few channels.
CONVOLUTIONS = [
    *((tf.nn.conv2d, (2, 3, 16, 1), (2, 14, 1, 2), (1, 1), padding) for padding in ("SAME", "VALID")),
    *((tf.nn.conv2d, (2, 4, 3, 2), (5, 4, 2, 2), strides, "SAME") for strides in ((1, 1), (2, 2), (3, 1), (5, 5))),
    *((tf.nn.conv2d, (2, 4, width, channels), (2, width, channels, 2), (1, 2), "VALID") for width, channels in ((15, 1), (3, 2))),
    (tf.nn.conv2d, (0, 2, 2, 1), (3, 3, 1, 2), (1, 1), "SAME"),
    *((tf.nn.conv2d, (1, 5, 5, channels), (2, 2, channels, 2), (2, 2), "VALID") for channels in (3, 4)),
    *((tf.nn.depthwise_conv2d_native, (1, height, 3, 2), (3, 3, 2, many), (2, 2), "SAME") for height, many in ((2, 2), (4, 1))),
    *((tf.nn.conv3d, (1, 2, height, 3, 1), (2, 3, 2, 1, 2), (1, 1, 1), "SAME") for height in (2, 3)),
    # Without a rule, some of these corrupt the heap.
    *((tf.nn.conv2d, (2, 2, 28, channels), (1, 1, channels, 32), (2, 2), "SAME") for channels in (1, 4, 8)),
    (tf.nn.conv3d, (1, 8, 2, 2, 1), (9, 2, 2, 1, 16), (2, 1, 1), "SAME"),
]


def filter_gradient_in_a_function():
    with tf.Graph().as_default(), tf.Session() as session:
        images, gradient = (np.float32(RANDOM.randint(-3, 4, shape)) for shape in ((2, 7, 28, 4), (2, 4, 10, 32)))
        # A project that spells out this name gets no oneDNN.
        traced = getattr(tf, "function")  # noqa: B009
        function = traced(lambda x: tf.nn.conv2d_backprop_filter(x, [1, 1, 4, 32], gradient, [1, 2, 3, 1], "SAME"))
        return described(session.run(function(images)))


results = {name: with_gradient(*case) for name, case in CASES.items()}
unoptimized = tf.ConfigProto(graph_options={"rewrite_options": {"disable_meta_optimizer": True}})
for name in ("softmax", "log of a softmax", "empty convolution", "empty pool", "ties in a 3-D pool", "all in a loop"):
    results[name + ", not optimized"] = with_gradient(*CASES[name], config=unoptimized)
results["convolutions"] = [both_gradients(*each) for each in CONVOLUTIONS]
print("RESULT", json.dumps({**results, "in a function": filter_gradient_in_a_function()}))
