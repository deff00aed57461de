"""Restores tf.contrib.training. Its training and evaluation loops come from tf-slim."""
