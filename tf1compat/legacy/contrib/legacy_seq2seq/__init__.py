"""`tf.contrib.legacy_seq2seq`: models that are unrolled in Python over lists of steps."""
