"""Restores the parts of tf.contrib.graph_editor that select, walk, copy and rewire ops within one graph."""
