"""Restores the feature columns of tf.contrib.layers. They also work in tf.feature_column."""
