"""The feature columns of `contrib.layers`, which came before `tf.feature_column` and also work in it."""
