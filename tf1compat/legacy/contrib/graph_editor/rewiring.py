"""Restores the functions of tf.contrib.graph_editor that change an op's inputs, such as reroute_ts.

A session that has already run the graph does not see the change.
"""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.graph_editor.selecting import distinct, make_list_of_op, make_list_of_t

__all__ = ["add_control_inputs", "remove_control_inputs", "reroute_ts", "swap_ts"]


def reroute_ts(ts0: Any, ts1: Any, can_modify: Any = None, cannot_modify: Any = None) -> int:
    """Makes the consumers of each tensor in `ts1` read the matching one in `ts0`. Returns the number of changes."""
    return _redirect(_pairs(ts1, ts0), can_modify, cannot_modify)


def swap_ts(ts0: Any, ts1: Any, can_modify: Any = None, cannot_modify: Any = None) -> int:
    return _redirect(_pairs(ts0, ts1) + _pairs(ts1, ts0), can_modify, cannot_modify)


def _pairs(olds: Any, news: Any) -> list[tuple[tf.Tensor, tf.Tensor]]:
    olds, news = make_list_of_t(olds), make_list_of_t(news)
    if len(olds) != len(news):
        raise ValueError(f"The two lists of tensors differ in length: {len(olds)} and {len(news)}.")
    for old, new in zip(olds, news, strict=True):
        if old.dtype.base_dtype != new.dtype.base_dtype or not old.shape.is_compatible_with(new.shape):
            raise ValueError(f"{new} cannot stand for {old}: the type or shape differs.")
    return [(old, new) for old, new in zip(olds, news, strict=True) if old is not new]


def _redirect(pairs: list[tuple[tf.Tensor, tf.Tensor]], can_modify: Any, cannot_modify: Any) -> int:
    allowed = None if can_modify is None else set(make_list_of_op(can_modify))
    forbidden = set(make_list_of_op(cannot_modify or ()))
    # The changes are all listed before any is made. Otherwise the second half of a swap would undo the first.
    changes = [
        (op, index, new)
        for old, new in pairs
        for op in distinct(old.consumers())
        if op not in forbidden and (allowed is None or op in allowed)
        for index, tensor in enumerate(op.inputs)
        if tensor is old
    ]
    for op, index, new in changes:
        op._update_input(index, new)
    return len(changes)


def add_control_inputs(op: tf.Operation, cops: Any) -> None:
    added = make_list_of_op(cops, allow_graph=False)
    if present := [each.name for each in added if each in op.control_inputs]:
        raise ValueError(f"{op.name} already waits for {present[0]}.")
    op._add_control_inputs(added)


def remove_control_inputs(op: tf.Operation, cops: Any) -> None:
    removed, present = make_list_of_op(cops, allow_graph=False), op.control_inputs
    if absent := [each.name for each in removed if each not in present]:
        raise ValueError(f"{op.name} does not wait for {absent[0]}.")
    op._remove_all_control_inputs()
    op._add_control_inputs([each for each in present if each not in removed])
