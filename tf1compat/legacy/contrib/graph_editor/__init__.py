"""`tf.contrib.graph_editor`: walking, copying and rewiring parts of one graph."""
