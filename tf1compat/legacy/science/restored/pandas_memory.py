"""The part of pandas's internals that decides which frames and series share memory.

Old pandas gave either a view or a copy. pandas 3 gives a *lazy copy* for both: it shares the memory, keeps a list of
the blocks that do, and copies before a write. Legacy code gets real views again by leaving that list, which *exposes*
the memory to writes that pandas does not see. So exposed memory must never be shared with a lazy copy.
"""

import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from pandas._libs.internals import BlockValuesRefs

COPIES_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
TABLES = (pd.DataFrame, pd.Series)


class _Exposed(BlockValuesRefs):
    """The list of a block whose memory has views."""

    def __init__(self, block: Any) -> None:
        self._holder = weakref.ref(block)

    def has_reference(self) -> bool:
        # A lazy copy that outlives the block must still copy before a write, since the views may be alive.
        return self._holder() is None or super().has_reference()


def _leave_list(block: Any) -> None:
    block.refs.referenced_blocks = [each for each in block.refs.referenced_blocks if each() not in (block, None)]


def _give_own_memory(block: Any) -> None:
    _leave_list(block)
    block.values, block.refs = block.values.copy(), BlockValuesRefs(block)


def expose(table: Any) -> None:
    """Makes it safe to write into the memory of `table` from outside."""
    for block in table._mgr.blocks if COPIES_ON_WRITE else ():
        if block.refs.has_reference():
            _give_own_memory(block)
        if not isinstance(block.refs, _Exposed):
            block.refs = _Exposed(block)


def as_copy(result: Any) -> Any:
    """Turns a lazy copy of exposed memory into a real one. Anything else passes."""
    if isinstance(result, TABLES):
        for block in result._mgr.blocks:
            if isinstance(block.refs, _Exposed) and block.refs.has_reference():
                _give_own_memory(block)
    return result


def view_of(table: Any, select: Callable[[], Any]) -> Any:
    """What `select` gives, as a real view of `table` where it is a lazy copy of it."""
    part = select()
    if not COPIES_ON_WRITE or not isinstance(part, TABLES) or part is table:
        return part
    sources = [block.refs for block in part._mgr.blocks if block.refs.has_reference()]
    _untrack(part)
    if all(isinstance(refs, _Exposed) and not refs.has_reference() for refs in sources):
        return part
    expose(table)
    return _untrack(select())


def _untrack(part: Any) -> Any:
    for block in part._mgr.blocks:
        _leave_list(block)
        block.refs = _Exposed(block)
    return part


def is_one_array(table: Any) -> bool:
    return len(table._mgr.blocks) == 1


def consolidate(table: Any) -> None:
    """Joins a frame's columns of one type into one array, which parts them from their earlier views."""
    if isinstance(table, pd.DataFrame) and not table._mgr.is_consolidated():
        table._consolidate_inplace()


def is_writable(table: Any) -> bool:
    """Whether the memory can be written at all. That of a file which is mapped for reading cannot."""
    return all(not isinstance(block.values, np.ndarray) or block.values.flags.writeable for block in table._mgr.blocks)


def memory_to_overwrite(table: Any, position: int = 0) -> np.ndarray | None:
    """A series's or column's array, if it may have views and has no lazy copy."""
    manager = table._mgr
    block = manager.blocks[manager.blknos[position] if table.ndim == 2 else 0]
    if not isinstance(block.values, np.ndarray) or not block.values.flags.writeable:
        return None
    if COPIES_ON_WRITE and (not isinstance(block.refs, _Exposed) or block.refs.has_reference()):
        return None
    return block.values[manager.blklocs[position]] if table.ndim == 2 else block.values


def memory_of(series: Any) -> Any:
    """The NumPy array that holds a series, or pandas's own array where there is none."""
    return getattr(series._values, "_ndarray", series._values)


def types_in(table: Any) -> list[Any]:
    """Much quicker than `dtypes`."""
    return [block.dtype for block in table._mgr.blocks]


def as_column(frame: Any, value: Any) -> Any:
    """The array that `frame[label] = value` would store."""
    return frame._sanitize_column(value)[0]


def replace_contents(table: Any, contents: Any) -> None:
    table._update_inplace(contents)
