"""Positional arguments, result names and variable behaviour that changed after TensorFlow 1.15."""
import json
import tensorflow as tf

x = tf.constant([[1.0, 3.0, 2.0]])
named = [
    tf.nn.top_k(x, 2, True, "top").values,
    tf.scatter_nd([[1]], [5.0], [2], "scattered"),
    tf.tensor_scatter_add(x, [[0, 1]], [5.0], "added"),
    tf.tensor_scatter_nd_sub(x, [[0, 1]], [5.0], "subtracted"),
    tf.numpy_function(abs, [-x], tf.float32, "absolute"),
    tf.random_uniform([2], seed=1, name="z"),
    tf.random.uniform([2], 0, 2, tf.float32, 1, "z"),
    tf.random_uniform([2], -1, 1, seed=1, name="z"),
    tf.linspace(0.0, 1.0, 3, name="steps"),
    tf.tensordot(x, tf.transpose(x), 1, name="dot"),
]
jpeg = tf.image.adjust_jpeg_quality(tf.zeros([8, 8, 3]), 50, "jpeg")


def refusal(loss, labels):
    try:
        loss(x, labels)
    except ValueError as error:
        return "labels=" in str(error)


one_hot = tf.constant([[0.0, 1.0, 0.0]])
losses = [
    (tf.nn.sigmoid_cross_entropy_with_logits, one_hot),
    (tf.nn.softmax_cross_entropy_with_logits, one_hot),
    (tf.nn.sparse_softmax_cross_entropy_with_logits, [1]),
]
after_sentinel = [loss(None, labels, x) for loss, labels in losses]

copied = tf.Variable(tf.Variable([2.0], use_resource=True).initialized_value() * 2)


def regularized(value):
    with tf.variable_scope("layer", regularizer=tf.nn.l2_loss, reuse=tf.AUTO_REUSE):
        tf.get_variable("free", [], regularizer=lambda variable: None)
        return value * tf.get_variable("w", [], initializer=tf.constant_initializer(3))


tf.map_fn(regularized, x)
regularized(x)
penalties = tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)
saved = tf.train.export_meta_graph().collection_def[tf.GraphKeys.REGULARIZATION_LOSSES].node_list.value

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    print("RESULT", json.dumps({
        "named": {tensor.name: sess.run(tensor).tolist() for tensor in named},
        "jpeg": sess.run(jpeg).shape,
        "refused": [refusal(loss, labels) for loss, labels in losses],
        "after_sentinel": [value.tolist() for value in sess.run(after_sentinel)],
        "copied": sess.run(copied).tolist(),
        "penalties": [float(value) for value in sess.run(penalties)],
        "saved": list(saved),
    }))
