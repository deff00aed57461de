"""Prints a line as soon as TensorFlow is ready, then runs one op."""

import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()
print("ready", flush=True)
tf.Session().run(tf.constant(1))
