"""The `freeze_graph` tool, with the old name of one argument."""

import functools
from collections.abc import Callable
from typing import Any

from tensorflow.python.tools import freeze_graph as tool


def _accepting_blacklist(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def renamed(*args: Any, **kwargs: Any) -> Any:
        if "variable_names_blacklist" in kwargs:
            kwargs["variable_names_denylist"] = kwargs.pop("variable_names_blacklist")
        return function(*args, **kwargs)

    return renamed


freeze_graph = _accepting_blacklist(tool.freeze_graph)
freeze_graph_with_def_protos = _accepting_blacklist(tool.freeze_graph_with_def_protos)
