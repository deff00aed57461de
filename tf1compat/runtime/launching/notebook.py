"""Runs the cells of a notebook from first to last, in this process, with IPython."""

import functools
import inspect
import os
import sys
import tempfile
from collections.abc import Sequence
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tf1compat.errors import UsageError
from tf1compat.runtime import script, startup, tracebacks
from tf1compat.source import files


class _Compiler(CachingCompiler):
    """Has tracebacks and notes name the notebook and the cell."""

    cell_name = ""
    _has_named = False

    def begin(self, name: str) -> None:
        self.cell_name, self._has_named = name, False

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        if self._has_named:  # code that a magic such as %%time runs
            return super().get_code_name(raw_code, transformed_code, number)
        self._has_named = True
        return self.cell_name


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib` asks for an event loop, and a run without a window needs none."""

    def system(self, command: str) -> None:
        """`!command` has our own input and output, as in a script."""
        sys.stdout.flush()
        self.system_raw(command)

    def showtraceback(self, *arguments: Any, **keywords: Any) -> None:
        """The error ends the run, and the interpreter shows it then."""

    showsyntaxerror = showindentationerror = showtraceback


def load(path: str, *arguments: str) -> script.Program:
    try:
        cells = files.read_cells(path)
    except files.Unreadable as cause:
        raise UsageError(f"cannot run {path}: {cause}.") from None
    path = os.path.abspath(path)
    sys.argv = [path, *arguments]
    # As under Jupyter.
    os.chdir(os.path.dirname(path))
    script.set_first_path(os.getcwd(), always=True)
    startup.when_done(tracebacks.clean_op_errors)
    return functools.partial(_run, path, cells)


def _run(path: str, cells: Sequence[str]) -> None:
    # A folder of its own keeps the user's history and settings out of the run, and the run out of them.
    with tempfile.TemporaryDirectory(prefix="tf1compat-ipython-") as folder:
        config = Config(HistoryManager={"enabled": False})
        shell = _Shell.instance(config=config, ipython_dir=folder, compiler_class=_Compiler, colors="nocolor")
        for kind in (InteractiveShell, CachingCompiler):
            tracebacks.hide_file(inspect.getfile(kind))
        for number, cell in enumerate(cells, 1):
            if cell.strip():
                shell.compile.begin(f"{path}[cell {number}]")
                shell.run_cell(cell, store_history=True).raise_error()
