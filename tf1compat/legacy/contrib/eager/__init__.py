"""Restores the parts of tf.contrib.eager (`tfe`) that core TensorFlow did not take over."""
