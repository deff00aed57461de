"""`tf.estimator`, on tensorflow-estimator."""
