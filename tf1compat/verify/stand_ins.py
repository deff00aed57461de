"""What the recorder needs of wrapt and the standard library, for a reference that is too old to have it.

`lowering.py` hands these to the recorder's files alone, so the script still sees its Python as it is.
"""

import collections
import importlib
import io
import os as _os
import re
import sys
from typing import Any, Callable, Dict, Iterator, List, Tuple

builtins: Any = importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__")


class _Extended(object):
    """A module, with some more names. Assignments go to the module."""

    def __init__(self, name: str, **added: Any) -> None:
        vars(self).update(added, _module=importlib.import_module(name))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._module, name, value)


class _Namespace(object):
    def __init__(self, **members: Any) -> None:
        vars(self).update(members)


def record(name: str, fields: str, defaults: Tuple[Any, ...]) -> Any:
    kind: Any = collections.namedtuple(name, fields)  # type: ignore[misc]
    kind.__new__.__defaults__ = defaults
    return kind


def open(file: Any, mode: str, encoding: Any = None, closefd: bool = True) -> Any:
    return io.open(file, mode, closefd=False) if not closefd else builtins.open(file, mode)


def _lru_cache(maxsize: None) -> Callable[..., Any]:
    def cache(function: Callable[..., Any]) -> Callable[..., Any]:
        known: Dict[Any, Any] = {}
        return lambda *key: known[key] if key in known else known.setdefault(key, function(*key))

    return cache


class _Suppress(object):
    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: Any, *_: Any) -> bool:
        return kind is not None and issubclass(kind, self._kind)


def _pure_path(path: str) -> Any:
    parts = path.split(_os.sep)
    return _Namespace(parents=[_os.sep.join(parts[:count]) or _os.sep for count in range(1, len(parts))])


def _lexer(line: str, **_: Any) -> Any:
    """With spaces around the shell's operators, the old lexer parts them from the words."""
    lexer: Any = importlib.import_module("shlex").shlex(re.sub(r"(&>|[;&|()<>]+)", r" \1 ", line), posix=True)
    lexer.whitespace_split = True
    return lexer


def _copy(source: str, target: str, follow_symlinks: bool) -> None:
    if _os.path.islink(source):
        _os.symlink(_os.readlink(source), target)
    else:
        shutil._module.copy2(source, target)


def _as_str(path: Any) -> str:
    return path if isinstance(path, str) else path.decode() if isinstance(path, bytes) else path.encode("utf-8")


def _wrap_function_wrapper(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    plain = vars(owner)[name] if name in vars(owner) else getattr(owner, name)

    def call(*arguments: Any, **keywords: Any) -> Any:
        if isinstance(owner, type):
            return wrapper(plain.__get__(arguments[0]), arguments[0], arguments[1:], keywords)
        return wrapper(plain, None, arguments, keywords)

    setattr(owner, name, call)


_waiting: List[Tuple[str, Callable[..., Any]]] = []
_import = builtins.__import__


def _import_and_notify(name: str, *arguments: Any, **keywords: Any) -> Any:
    absent = [each for each in _waiting if each[0] not in sys.modules]
    module = _import(name, *arguments, **keywords)
    # Only an import that began before a module existed can have seen it to its end.
    for each in absent:
        if each in _waiting and sys.modules.get(each[0]) is not None:
            _waiting.remove(each)
            each[1](sys.modules[each[0]])
    return module


def _register_post_import_hook(hook: Callable[..., Any], name: str) -> None:
    builtins.__import__ = _import_and_notify
    if name in sys.modules:
        hook(sys.modules[name])
    else:
        _waiting.append((name, hook))


def _zip_longest(*iterables: Any) -> Iterator[Any]:
    todays = itertools._module
    return (getattr(todays, "zip_longest", None) or todays.izip_longest)(*iterables)


contextlib = _Extended("contextlib", suppress=_Suppress)
functools = _Extended("functools", lru_cache=_lru_cache, update_wrapper=lambda wrapper, _: wrapper)
glob = _Extended("glob", escape=lambda path: re.sub(r"([*?[])", r"[\1]", path))
itertools = _Extended("itertools", zip_longest=_zip_longest)
# On Python 2, `unicode` is the other kind of path.
os = _Extended("os", PathLike=type(b"".decode()), fsdecode=_as_str)
pathlib = _Namespace(PurePath=_pure_path)
shlex = _Namespace(shlex=_lexer)
shutil: Any = _Extended("shutil", copy2=_copy)
wrapt = _Namespace(wrap_function_wrapper=_wrap_function_wrapper, register_post_import_hook=_register_post_import_hook)
