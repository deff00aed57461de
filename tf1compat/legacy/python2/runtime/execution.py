"""Running text as Python 2, and the other built-in functions that went away."""

import builtins
import importlib.util
import inspect
import sys
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from tf1compat.legacy.differences.python2 import LOCALS_OF_EXEC
from tf1compat.legacy.python2 import MARK
from tf1compat.legacy.python2.runtime import text
from tf1compat.legacy.python2.translation import compiling


def _run(run: Callable[..., Any], code: Any, path: str, namespace: Any, local_names: Any) -> Any:
    caller = sys._getframe(2)
    if not isinstance(code, CodeType):
        source = text.decode(code.read() if hasattr(code, "read") else code)
        futures = caller.f_globals.get(MARK, frozenset())
        code = compiling.fragment(source, path, run.__name__, frozenset(futures if path == "<string>" else ()))
    if namespace is not None:
        return run(code, namespace, local_names)
    local_names = caller.f_locals
    is_in_function = local_names is not caller.f_globals and caller.f_code.co_flags & inspect.CO_OPTIMIZED
    before = dict(local_names) if is_in_function and run is builtins.exec else None
    result = run(code, caller.f_globals, local_names)
    if before is not None:
        bound = {name: value for name, value in local_names.items() if before.get(name, before) is not value}
        bound.pop(MARK, None)
        # The function reads a name that it does not itself assign from its globals.
        caller.f_globals.update({name: bound[name] for name in bound.keys() & caller.f_code.co_names})
        if not bound.keys().isdisjoint(caller.f_code.co_varnames):
            LOCALS_OF_EXEC.tell()
    return result


def execute(code: Any, namespace: Any = None, local_names: Any = None) -> None:
    if isinstance(code, tuple):
        code, namespace, local_names = (*code, None)[:3]
    _run(builtins.exec, code, "<string>", namespace, local_names)


def eval(source: Any, globals: Any = None, locals: Any = None) -> Any:
    return _run(builtins.eval, source, "<string>", globals, locals)


def input(prompt: Any = "") -> Any:
    return _run(builtins.eval, builtins.input(prompt), "<string>", None, None)


def execfile(filename: str, globals: Any = None, locals: Any = None) -> None:
    with open(filename, "rb") as file:
        source = importlib.util.decode_source(file.read())
    _run(builtins.exec, source, filename, globals, locals)


def import_all(module: str, level: int) -> None:
    """`from module import *` inside a function. The names become globals, which the function then reads."""
    namespace = sys._getframe(1).f_globals
    builtins.exec(f"from {'.' * level}{module} import *", namespace)


def exception(kind: Any, value: Any = None, traceback: Any = None) -> BaseException:
    """For `raise kind, value, traceback`."""
    if isinstance(kind, type) and not isinstance(value, kind):
        value = kind(*(() if value is None else value if isinstance(value, tuple) else (value,)))
    error = kind if isinstance(kind, BaseException) else value
    return error.with_traceback(traceback) if traceback else error


def apply(function: Callable[..., Any], args: Any = (), kwargs: Any = None) -> Any:
    return function(*args, **(kwargs or {}))


def intern(string: str) -> str:
    return sys.intern(string) if type(string) is str else string


def reload(module: ModuleType) -> ModuleType:
    """Scripts reloaded `sys` only to get `setdefaultencoding` back."""
    return module if module is sys else importlib.reload(module)
