"""Restores tf.contrib, which TensorFlow 2 dropped. Each module or package here has the name that it had in 1.15."""
