"""The parts of `tf.contrib` that moved into TensorFlow or TensorBoard."""
