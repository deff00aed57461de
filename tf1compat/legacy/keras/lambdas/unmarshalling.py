"""Reads a marshalled code object of Python 3.5 to 3.13. `marshal` itself can crash on that of another version."""

import enum
import io
import struct
from typing import Any, NamedTuple

_REMEMBERED = 0x80
_CONSTANTS = {"N": None, "F": False, "T": True, ".": Ellipsis}
_IS_FREE = 0x80


class Layout(enum.Enum):
    """The fields of a code object. The value is the versions that have them."""

    UNTIL_3_7 = ((3, 7), (3, 5))  # 3.7 only added to 3.6
    UNTIL_3_10 = ((3, 10), (3, 9), (3, 8))
    SINCE_3_11 = ((3, 11), (3, 12), (3, 13))


class Code(NamedTuple):
    layout: Layout
    name: str
    argument_count: int
    keyword_only_count: int
    flags: int
    instructions: bytes
    constants: tuple[Any, ...]
    names: tuple[str, ...]
    # What the argument of LOAD_FAST counts in, and what that of LOAD_DEREF counts in.
    variables: tuple[str, ...]
    cells: tuple[str, ...]
    free_variables: tuple[str, ...]
    line_table: bytes


def read(data: bytes) -> Code:
    """Raises ValueError if it is no code object of those versions."""
    for layout in Layout:
        reader = _Reader(data, layout)
        try:
            code = reader.value()
        except (ValueError, TypeError, IndexError, RecursionError, struct.error):
            continue
        if isinstance(code, Code) and reader.tell() == len(data):
            return code
    raise ValueError("it is not from Python 3.5 to 3.13")


class _Reader(io.BytesIO):
    def __init__(self, data: bytes, layout: Layout) -> None:
        super().__init__(data)
        self._layout = layout
        self._remembered: list[Any] = []

    def value(self) -> Any:
        tag, position = self._number("B"), len(self._remembered)
        if tag & _REMEMBERED:
            self._remembered.append(None)
        value = self._of_kind(chr(tag & ~_REMEMBERED))
        if tag & _REMEMBERED:
            self._remembered[position] = value
        return value

    def _number(self, kind: str) -> Any:
        return struct.unpack(f"<{kind}", self.read(struct.calcsize(f"<{kind}")))[0]

    def _of_kind(self, kind: str) -> Any:
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        if kind in "zZaAuts":
            content = self.read(self._number("B" if kind in "zZ" else "I"))
            return content if kind == "s" else content.decode("utf-8", "surrogatepass")
        if kind in "()>":
            items = [self.value() for _ in range(self._number("B" if kind == ")" else "I"))]
            return frozenset(items) if kind == ">" else tuple(items)
        if kind in "ig":
            return self._number("i" if kind == "i" else "d")
        if kind == "y":
            return complex(self._number("d"), self._number("d"))
        if kind == "l":
            size = self._number("i")
            return (-1 if size < 0 else 1) * sum(self._number("H") << 15 * place for place in range(abs(size)))
        if kind == "r":
            return self._remembered[self._number("I")]
        if kind == "c":
            return self._code()
        raise ValueError(f"unknown kind {kind!r}")

    def _code(self) -> Code:
        header = [self._number("i") for _ in range(6 if self._layout is Layout.UNTIL_3_10 else 5)]
        keyword_only_count = header[1 if self._layout is Layout.UNTIL_3_7 else 2]
        instructions, constants, names = self._fields(bytes, tuple, tuple)
        if self._layout is Layout.SINCE_3_11:
            variables, kinds, _, name, _ = self._fields(tuple, bytes, str, str, str)
            cells, free = variables, tuple(each for each, kind in zip(variables, kinds, strict=True) if kind & _IS_FREE)
        else:
            variables, free, own_cells, _, name = self._fields(tuple, tuple, tuple, str, str)
            cells = own_cells + free
        self._number("i")
        line_table, *_ = self._fields(*[bytes] * (2 if self._layout is Layout.SINCE_3_11 else 1))
        counts = header[0], keyword_only_count, header[-1]
        return Code(self._layout, name, *counts, instructions, constants, names, variables, cells, free, line_table)

    def _fields(self, *kinds: type) -> list[Any]:
        values = [self.value() for _ in kinds]
        if not all(map(isinstance, values, kinds)):
            raise ValueError("a field has another type")
        return values
