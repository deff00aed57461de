"""The parts of `tf.contrib` that serve training: training, opt and learn."""
