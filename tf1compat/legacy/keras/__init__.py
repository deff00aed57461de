"""`tf.keras`, `tensorflow.python.keras` and standalone Keras, all on tf-keras."""
