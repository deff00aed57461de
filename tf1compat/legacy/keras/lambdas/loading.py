"""Stands between Keras and a saved function, so that only this Python's own bytecode ever runs."""

import base64
import binascii
import importlib
import marshal
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.keras.lambdas import instructions, translation, unmarshalling
from tf1compat.source.python2_syntax import PREFIX

REASON = "a saved Lambda may hold the bytecode of another Python"


def load(func_load: Callable[..., Any], code: Any, defaults: Any = None, closure: Any = None, globs: Any = None) -> Any:
    if isinstance(code, list | tuple):
        code, defaults, closure = code
    try:
        code = _for_this_python(code)
    except ValueError as error:
        raise NotRestoredError(
            f"A Lambda layer in this file holds the bytecode of another Python, which cannot be translated: {error}. "
            "Build the model from its code, and call load_weights."
        ) from None
    return func_load(code, defaults and tuple(defaults), closure, globs)


def _for_this_python(encoded: str) -> str:
    try:
        raw, is_base64 = binascii.a2b_base64(encoded), True
    except ValueError:  # Keras took the bytes for characters until 2.1
        raw, is_base64 = encoded.encode("raw_unicode_escape"), False
    if PREFIX.encode() in raw:  # a script that was translated from Python 2 saved it
        importlib.import_module("tf1compat.legacy.python2.setup").add_helpers()
    code = unmarshalling.read(raw)
    if instructions.can_be_from(code, sys.version_info[:2]):
        return encoded
    raw = marshal.dumps(_translated(code))
    return base64.b64encode(raw).decode() if is_base64 else raw.decode("latin-1")


def _translated(code: unmarshalling.Code) -> CodeType:
    cause = "it is damaged, or not from Python 3.5 to 3.13"
    for version in code.layout.value:
        if instructions.can_be_from(code, version):
            try:
                lines = translation.function_source(code, version, "function")
                outer = f"def outer({', '.join(map(translation.identifier, code.free_variables))}):"
                module = compile("\n ".join([outer, *lines]), "<saved Lambda>", "exec")
                return _inner_code(_inner_code(module)).replace(co_name=code.name)
            except translation.Untranslatable as error:
                cause = f"it has {error}"
            except (ValueError, LookupError, TypeError, SyntaxError, StopIteration, RuntimeError):
                continue
    raise ValueError(cause)


def _inner_code(code: CodeType) -> CodeType:
    return next(constant for constant in code.co_consts if isinstance(constant, CodeType))
