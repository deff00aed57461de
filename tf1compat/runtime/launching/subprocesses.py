"""Follows the commands that a script starts: under `exec` they keep our hook, and otherwise the user is told."""

import functools
import inspect
import os
import re
import sys
from collections.abc import Callable
from typing import Any

from tf1compat import origins
from tf1compat.legacy.differences import core
from tf1compat.patching import patch
from tf1compat.runtime.launching import environment

_REASON = "a Python that a script starts is activated, or the user is told that it is not"
_STARTS_PYTHON = re.compile(r"(?:^|[\s/;&|(\"'])i?python[\d.]*[\"']?(?:\s|$)|^\S+\.py(?:\s|$)")
_NEEDS_NO_ACTIVATION = re.compile(r"-m\s*(?:pip|venv|tf1compat)\b|(?:^|[\s/])tf1compat\s|\s(?:--version|-V)\s*$")


def install() -> None:
    patch("subprocess:Popen.__init__", _REASON, _following_popen)
    for function in ("system", "execv", "execve"):
        patch(f"os:{function}", _REASON, functools.partial(_following, position=int(function != "system")))


def _following_popen(initialize: Callable[..., None]) -> Callable[..., None]:
    signature = inspect.signature(initialize)

    @functools.wraps(initialize)
    def __init__(*arguments: Any, **keywords: Any) -> None:
        try:
            given = signature.bind(*arguments, **keywords)
        except TypeError:
            return initialize(*arguments, **keywords)
        _notice(given.arguments["args"])
        if environment.is_extended() and (variables := given.arguments.get("env")) is not None:
            variables = {os.fsdecode(name): os.fsdecode(value) for name, value in variables.items()}
            given.arguments["env"] = variables | environment.with_hook(variables)
        return initialize(*given.args, **given.kwargs)

    return __init__


def _following(start: Callable[..., Any], position: int) -> Callable[..., Any]:
    @functools.wraps(start)
    def following(*arguments: Any, **keywords: Any) -> Any:
        _notice(arguments[position] if len(arguments) > position else "")
        return start(*arguments, **keywords)

    return following


def _notice(command: Any) -> None:
    if environment.is_extended():
        # The script may have set PYTHONPATH anew.
        os.environ.update(environment.with_hook(os.environ))
        return
    words = command if isinstance(command, list | tuple) else [command]
    text = " ".join(os.fsdecode(word) for word in words if isinstance(word, str | bytes | os.PathLike))
    starts_python = _STARTS_PYTHON.search(text) or _is_shell_script_with_python(text)
    if starts_python and not _NEEDS_NO_ACTIVATION.search(text) and origins.is_legacy_caller(sys._getframe(2)):
        core.PYTHON_SUBPROCESS.tell()


def _is_shell_script_with_python(command: str) -> bool:
    from tf1compat.source import files

    try:
        scripts = (word for word in command.split()[:2] if files.is_shell_script(word))
        return any(_STARTS_PYTHON.search(files.read_text(script)) for script in scripts)
    except (files.Unreadable, ValueError):
        return False
