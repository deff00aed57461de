"""Python 2's `str`, which was both text and bytes.

ASCII text is a plain `str`. Other text is an `Encoded`, and data with control bytes is a `Bytes`. A library takes the
one for text and the other for bytes, while translated code sees the bytes of both, and can mix them with any string.
"""

import builtins
import codecs
import functools
import re
import sys
from collections.abc import Callable
from typing import Any

from tf1compat.legacy.differences.python2 import UNDECODED_TEXT
from tf1compat.legacy.python2 import MARK

STRINGS = (str, bytes)
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_ESCAPED_BYTES = range(0xDC80, 0xDD00)
_BYTE_CODECS = ("base64", "bz2", "hex", "quopri", "uu", "zlib")
_METHODS = (
    "__add__ __contains__ __len__ __mul__ __rmul__ capitalize center count endswith find index isalnum isalpha isdigit "
    "islower isspace isupper ljust lower lstrip partition replace rfind rindex rjust rpartition rsplit rstrip split "
    "splitlines startswith strip swapcase title upper zfill"
)


def raw(value: Any) -> Any:
    """The bytes of a string, also inside a list or tuple. Anything else stays."""
    if isinstance(value, str):
        return str.encode(value, "utf-8", "surrogateescape")
    if type(value) in (list, tuple):
        return type(value)(map(raw, value))
    return memoryview(value).tobytes() if isinstance(value, Bytes) else value


def as_text(data: bytes) -> str:
    text = bytes.decode(data, "utf-8", "surrogateescape")
    return text if text.isascii() else Encoded(text)


def as_string(data: bytes) -> Any:
    return Bytes(data) if _CONTROL_BYTE.search(data) else as_text(data)


def fetched(value: Any) -> Any:
    """What a call gave, with a Python 2 string for each `bytes` in it. The same object if there is none."""
    kind = type(value)
    if kind is bytes:
        return as_string(value)
    if isinstance(value, list | tuple | dict):
        members = list(value.values() if isinstance(value, dict) else value)
        changed = list(map(fetched, members))
        if all(old is new for old, new in zip(members, changed, strict=True)):
            return value
        if isinstance(value, dict):
            return kind(zip(value, changed, strict=True))
        return getattr(kind, "_make", kind)(changed)
    if kind.__name__ == "ndarray" and value.dtype.kind == "O" and value.size and type(value.flat[0]) is bytes:
        return sys.modules["numpy"].frompyfunc(fetched, 1, 1)(value, out=value.copy())
    return value


def read(value: Any) -> Any:
    """`fetched`, for what came from a file."""
    value = fetched(value)
    if type(value) is Encoded:
        note_undecoded()
    return value


def note_undecoded() -> None:
    """Code that decodes what it reads, or searches no text, gets what it got."""
    frame = _callers_frame()
    if "re" in frame.f_globals and {"decode", "unicode", "_py2_call_unicode"}.isdisjoint(
        (*frame.f_code.co_names, *frame.f_code.co_consts)
    ):
        UNDECODED_TEXT.tell()


def _callers_frame() -> Any:
    frame: Any = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return frame


def _is_called_by_python_2() -> bool:
    return MARK in _callers_frame().f_globals


def _on_bytes(base: type, name: str) -> Callable[..., Any]:
    def method(self: Any, *arguments: Any) -> Any:
        if not _is_called_by_python_2():
            return getattr(base, name)(self, *arguments)
        return fetched(getattr(raw(self), name)(*map(raw, arguments)))

    method.__name__ = name
    return method


class _OfBytes:
    """What both kinds share."""

    __slots__ = ()

    def __getitem__(self: Any, index: Any) -> Any:
        if not _is_called_by_python_2():
            return super().__getitem__(index)  # type: ignore[misc]
        part = raw(self)[index] if isinstance(self, str) else bytes.__getitem__(self, index)
        return as_text(bytes([part])) if isinstance(part, int) else as_string(part)

    def __iter__(self) -> Any:
        if not _is_called_by_python_2():
            return super().__iter__()  # type: ignore[misc]
        return map(chr, raw(self))

    def __radd__(self, other: Any) -> Any:
        return as_string(raw(other) + raw(self)) if isinstance(other, STRINGS) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return raw(self) == raw(other) if isinstance(other, STRINGS) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return raw(self) != raw(other) if isinstance(other, STRINGS) else NotImplemented


class Encoded(_OfBytes, str):
    __slots__ = ()
    __hash__ = str.__hash__

    def __reduce__(self) -> Any:
        return str, (str.__str__(self),)


class Bytes(_OfBytes, bytes):
    __slots__ = ()

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return bytes.decode(self, "utf-8", "surrogateescape")

    def __reduce__(self) -> Any:
        return bytes, (raw(self),)


for _kind, _base in ((Encoded, str), (Bytes, bytes)):
    for _name in _METHODS.split():
        setattr(_kind, _name, _on_bytes(_base, _name))


class _UnicodeTest(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, str) and not isinstance(value, Encoded)


class Unicode(metaclass=_UnicodeTest):
    """For `isinstance`."""


def encode(string: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    name = encoding.lower().replace("-", "_")
    if name == "string_escape":
        return as_text(codecs.escape_encode(raw(string))[0])
    if name in _BYTE_CODECS:
        return as_string(codecs.encode(raw(string), name))
    # A string that a library or `re` handed on may hold bytes that were no UTF-8.
    handler = "surrogateescape" if errors == "strict" else errors
    return as_string(str.encode(str(string), encoding, handler))


def decode(string: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    name = encoding.lower().replace("-", "_")
    if name == "string_escape":
        return as_string(codecs.escape_decode(raw(string))[0])
    if name in _BYTE_CODECS:
        return fetched(codecs.decode(raw(string), name))
    return raw(string).decode(encoding, errors)


def to_unicode(value: Any = "", *how: str, **named: str) -> str:
    if isinstance(value, STRINGS):
        return decode(value, *how, **named)
    return value.__unicode__() if hasattr(value, "__unicode__") else str(value)


def to_bytearray(source: Any = b"", *how: str) -> bytearray:
    return bytearray(source, *how) if how else bytearray(raw(source) if isinstance(source, str) else source)


def join(separator: Any, strings: Any) -> Any:
    parts = list(strings)
    if isinstance(separator, str) and all(type(each) is str for each in parts):
        return str.join(separator, parts)
    return as_string(raw(separator).join(raw(parts)))


def translate(string: Any, table: Any, removed: Any = "") -> Any:
    if hasattr(table, "keys"):  # as `unicode` did it
        return str.translate(string, table)
    return as_string(raw(string).translate(raw(table), raw(removed)))


def chr(code: int) -> str:
    # Code that also ran on Python 3 may call it for any character.
    return as_text(bytes([code])) if 0 <= code < 256 else builtins.chr(code)


def ord(character: Any) -> int:
    if isinstance(character, int):  # one of today's `bytes` was indexed
        return character
    code = builtins.ord(character)
    return code - 0xDC00 if code in _ESCAPED_BYTES else code


def taking_bytes(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function, updated=())
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*map(raw, arguments), **{name: raw(value) for name, value in keywords.items()})

    return call


def giving_strings(function: Callable[..., Any]) -> Callable[..., Any]:
    return functools.wraps(function)(lambda *arguments, **keywords: fetched(function(*arguments, **keywords)))
