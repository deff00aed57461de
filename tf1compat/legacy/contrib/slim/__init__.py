"""Connects tf.contrib.slim, losses and metrics to the tf-slim package, which has their code."""
