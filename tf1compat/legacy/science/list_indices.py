"""Restores a list as an index of several axes: until NumPy 1.23, `x[[rows, columns]]` meant `x[rows, columns]`.

The patch slows all indexing in the process. It is therefore made only once a file of the project looks as if it needs
it. A wrong guess that it does costs only time.
"""

import functools
import re
from collections.abc import Sequence
from types import EllipsisType, ModuleType, NoneType
from typing import Any

import wrapt

from tf1compat import origins
from tf1compat.legacy.science import switch
from tf1compat.legacy.science.callers import gets_old_behaviour
from tf1compat.patching import patch
from tf1compat.patching.compiled import quick_operator
from tf1compat.source.transforms import Stage, Transform

_REASON = "legacy code gives each axis its index in a list"
# A list in an index, unless it holds only numbers or starts with the name of a column.
_LIST_IN_INDEX = re.compile(rb"""[\w\])]\[\s*(?:\[(?![-\d\s,]*\]|\s*['"])|list\(\s*(?:zip|map|np\.))""")
# A name for a list of lists, slices, arrays or other names.
_NAMED_LIST = re.compile(
    rb"\b(\w+) *= *(?:list\((?:zip|map|np\.)|\[\s*(?:[\[(]|slice\(|range\(|np\.|[A-Za-z_](?!.*\bfor\b)))"
)
_NAMED_INDEX = re.compile(rb"[\w\])]\[(?:\w+\.)*(\w+)\]")
# A longer list was an index of the first axis.
_MOST_AXES = 31


def may_be_used_in(source: bytes) -> bool:
    return bool(_LIST_IN_INDEX.search(source) or set(_NAMED_LIST.findall(source)) & set(_NAMED_INDEX.findall(source)))


@functools.cache
def _restore() -> None:
    wrapt.register_post_import_hook(_patch_arrays, "numpy")


def _patch_arrays(numpy: ModuleType) -> None:
    array = getattr(numpy, "ndarray", None)
    if not isinstance(array, type):  # a mock
        return
    get, put = quick_operator(array, "__getitem__"), vars(array)["__setitem__"]
    of_an_axis = (Sequence, array, slice, EllipsisType, NoneType)

    def as_before(index: list[Any]) -> Any:
        is_by_axis = len(index) <= _MOST_AXES and any(
            type(each) is not int and isinstance(each, of_an_axis) and not isinstance(each, str) for each in index
        )
        return tuple(index) if is_by_axis and gets_old_behaviour() else index

    def __getitem__(self: Any, index: Any) -> Any:
        return get(self, as_before(index) if type(index) is list else index)

    def __setitem__(self: Any, index: Any, value: Any) -> None:
        put(self, as_before(index) if type(index) is list else index, value)

    switch.while_on(lambda: patch("numpy:ndarray.__getitem__", _REASON, lambda _: __getitem__))
    switch.while_on(lambda: patch("numpy:ndarray.__setitem__", _REASON, lambda _: __setitem__))


def _restore_and_leave(*_: object) -> bool:
    _restore()
    return False


# It only reads the source.
TRANSFORM = Transform(
    Stage.LIST_INDICES,
    wants_module=lambda name: switch.is_on,
    wants_source=lambda path, source: may_be_used_in(source) and _restore_and_leave(),
    rewrite=_restore_and_leave,
    wants_path=lambda path: not origins.is_installed(path),
    wants_cells=True,
)
