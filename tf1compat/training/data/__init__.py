"""Finds and reads the examples to train on. Imports no TensorFlow, so a bad file is refused at once."""
