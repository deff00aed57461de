"""Restores the optimizers of tf.contrib.opt."""
