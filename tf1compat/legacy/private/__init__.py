"""The modules of `tensorflow.python` that scripts import."""
