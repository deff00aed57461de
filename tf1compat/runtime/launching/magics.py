"""Gives IPython the magic of Colab's that old notebooks start with, and has their cells transformed like files."""

import functools
from collections.abc import Callable
from types import ModuleType
from typing import Any

import wrapt

from tf1compat.errors import UsageError
from tf1compat.legacy import release
from tf1compat.patching import patch
from tf1compat.source import cells

_SHELLS = "IPython.core.interactiveshell"


def install() -> None:
    wrapt.register_post_import_hook(_prepare_shells, _SHELLS)


def tensorflow_version(line: str) -> None:
    """Selects TensorFlow 1, as on Colab."""
    wanted = line.partition("#")[0].strip()
    if not wanted:
        print(f"TensorFlow 1.x is selected: tf1compat gives {release.current}.")
    elif wanted.partition(".")[0] != "1":
        raise UsageError(f"%tensorflow_version {wanted}: tf1compat gives TensorFlow 1.x. Run this notebook without it.")


def _prepare_shells(module: ModuleType) -> None:
    def adding_ours(init_magics: Callable[[Any], None]) -> Callable[[Any], None]:
        @functools.wraps(init_magics)
        def with_ours(shell: Any) -> None:
            init_magics(shell)
            _prepare(shell)

        return with_ours

    patch(f"{_SHELLS}:InteractiveShell.init_magics", "old notebooks select TensorFlow with a magic", adding_ours)
    if module.InteractiveShell.initialized():
        _prepare(module.InteractiveShell.instance())


def _prepare(shell: Any) -> None:
    shell.register_magic_function(tensorflow_version)
    cells.install()
