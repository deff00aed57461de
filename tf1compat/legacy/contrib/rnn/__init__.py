"""Restores tf.contrib.rnn. Its cells derive from those of tf.nn.rnn_cell, and keep the variable names of 1.15."""
