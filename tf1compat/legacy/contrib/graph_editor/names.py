"""Where the names of `tf.contrib.graph_editor` are."""

from tf1compat.legacy.table import Table, each, modules_in

_EDITOR = "tensorflow.contrib.graph_editor"
_SOURCES = modules_in("tf1compat.legacy.contrib.graph_editor", "selecting walking copying rewiring")

TABLE = Table(modules={_EDITOR: _SOURCES, **each("edit reroute select subgraph transform util", _SOURCES, _EDITOR)})
