"""Restores tf.contrib.seq2seq. Scripts subclass much of it, so the private names that they use are kept too."""
