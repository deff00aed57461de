"""`tf.contrib`, which TensorFlow 2 dropped."""
