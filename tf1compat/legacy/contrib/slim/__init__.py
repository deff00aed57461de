"""The parts of `tf.contrib` that tf-slim carries on: layers, slim, framework, losses and metrics."""
