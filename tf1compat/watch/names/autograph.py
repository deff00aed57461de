"""Keeps probes in functions that AutoGraph converts, such as a custom Keras layer's `call` or a loss."""

from collections.abc import Callable
from typing import Any

import gast

from tf1compat.patching import patch
from tf1compat.source import parsing
from tf1compat.watch.names import capture
from tf1compat.watch.names.rewriting import PROBES_NAME, Rewriter

_Parse = Callable[..., tuple[Any, str]]


def install() -> Callable[[], None]:
    """Returns a function that undoes it."""
    return patch(
        "tensorflow.python.autograph.pyct.parser:parse_entity",
        "AutoGraph rereads the source, which has no probes",
        _probing,
    )


def _probing(parse: _Parse) -> _Parse:
    def parse_entity(entity: Any, future_features: tuple[str, ...]) -> tuple[Any, str]:
        node, source = parse(entity, future_features)
        if not isinstance(node, gast.FunctionDef) or PROBES_NAME not in getattr(entity, "__globals__", ()):
            return node, source
        code = entity.__code__
        scope = [part for part in entity.__qualname__.split(".")[:-1] if part != "<locals>"]
        # AutoGraph puts one line before the function for each `__future__` import.
        rewriter = Rewriter(code.co_filename, capture.selectors, scope, code.co_firstlineno - len(future_features))
        probed = rewriter.visit(parsing.parse(source).body[-1])
        return gast.ast_to_gast(probed) if rewriter.probe_count else node, source

    return parse_entity
