"""Restores tf.contrib.legacy_seq2seq, whose models are unrolled in Python over a list of time steps."""
