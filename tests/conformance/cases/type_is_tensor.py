"""`type(x) is tf.Tensor` decides whether an input is fed."""
import json
import tensorflow as tf

x = tf.placeholder(tf.float32, [None])


def is_placeholder(t):
    return type(t) is tf.Tensor and len(t.op.inputs) == 0


try:
    doubled = tf.Session().run(x * 2, {t: [1.0] for t in [x] if is_placeholder(t)}).tolist()
except tf.errors.InvalidArgumentError:
    doubled = "placeholder not fed"
print("RESULT", json.dumps({"is": type(x) is tf.Tensor, "doubled": doubled}))
