"""Restores the most used distributions of tf.contrib.distributions that tf.distributions lacks."""
