"""Curves that are no one tensor of the script: gradient norms, effective rates and the logs of Keras."""
