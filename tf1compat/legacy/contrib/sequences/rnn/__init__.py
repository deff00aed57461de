"""`tf.contrib.rnn`. Its cells derive from those of `tf.nn.rnn_cell`, and keep the variable names of 1.15."""

from tf1compat.legacy.contrib.sequences.rnn import block_gradients

# On first use of any part, since scripts touch `tf.contrib.rnn` before they import a graph that has these ops.
block_gradients.register()
