"""How contrib's code keeps the ledger right where it builds other ops than 1.15 did.

Ops that carry a gradient must be 1.15's own, since each gradient has its own count. Others only need a correction.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.differences.contrib import UNMEASURED
from tf1compat.legacy.seeds import ledger


@contextlib.contextmanager
def counted_as(ops: int, *inputs: Any) -> Iterator[None]:
    """The block counts as `ops` ops, beside those that bring its `inputs` into a loop or a branch on first use."""
    if ledger.is_kept() and tf.get_default_graph()._get_control_flow_context() is not None:
        for each in inputs:
            if isinstance(each, tf.Tensor):
                tf.identity(each)
                ledger.add(-1)
    with ledger.counted_as(ops):
        yield


def unmeasured(condition: bool = True) -> None:
    """For a case of a measured function whose count on 1.15 is not known."""
    if condition:
        ledger.lose_count(UNMEASURED)
