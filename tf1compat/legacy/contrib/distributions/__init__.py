"""The commonest of the distributions that only `tf.contrib` had."""
