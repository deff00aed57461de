"""Restores tf.contrib.learn, the forerunner of tf.estimator."""
