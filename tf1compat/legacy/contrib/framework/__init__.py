"""Restores the parts of tf.contrib.framework that tf-slim lacks."""
