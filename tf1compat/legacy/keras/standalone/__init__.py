"""`import keras`: standalone Keras 2.2.4, with what 2.3 added, built on tf-keras."""
