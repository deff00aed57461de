"""Restores tf.contrib.model_pruning: the gradual pruning of Zhu and Gupta, arXiv:1710.01878."""
