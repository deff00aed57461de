"""Where the names of `tf.contrib.legacy_seq2seq` are."""

from tf1compat.legacy.table import Table, each, modules_in

_SOURCES = modules_in("tf1compat.legacy.contrib.legacy_seq2seq", "decoders models losses")

TABLE = Table(modules=each("legacy_seq2seq legacy_seq2seq.python.ops.seq2seq", _SOURCES, "tensorflow.contrib"))
