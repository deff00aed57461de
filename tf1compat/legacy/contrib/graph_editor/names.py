"""Where the names of `tf.contrib.graph_editor` are."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, Table

_EDITOR = "tensorflow.contrib.graph_editor"
_SOURCES = tuple(f"{__package__}.{module}" for module in ("selecting", "walking", "copying", "rewiring"))
_MODULES = ("edit", "reroute", "select", "subgraph", "transform", "util")

TABLE = Table(
    modules=dict.fromkeys((_EDITOR, *(f"{_EDITOR}.{module}" for module in _MODULES)), _SOURCES),
    not_restored={
        "tensorflow.contrib.graph_editor.?*": (
            "a part of the graph editor that remaps whole subgraphs",
            f"copy_with_input_replacements or reroute_ts, or {OLD_ENVIRONMENT}",
        )
    },
)
