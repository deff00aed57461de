"""Restores tf.contrib.quantize, which rewrites a graph as in Jacob et al., arXiv:1712.05877."""
