"""`tf.contrib.training`, less the train and evaluation loops that tf-slim has."""
