"""`tf.keras` and `tensorflow.python.keras` as one Keras, on tf-keras."""
