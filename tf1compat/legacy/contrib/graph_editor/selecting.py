"""Restores SubGraphView, and the functions of tf.contrib.graph_editor that select ops and tensors."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

import tensorflow.compat.v1 as tf

__all__ = [
    "SubGraphView",
    "filter_ops",
    "filter_ops_from_regex",
    "filter_ts",
    "filter_ts_from_regex",
    "get_consuming_ops",
    "get_generating_ops",
    "get_name_scope_ops",
    "get_tensors",
    "make_list_of_op",
    "make_list_of_t",
    "make_view",
    "make_view_from_scope",
    "select_ops",
    "select_ts",
    "sgv",
    "sgv_scope",
]

Item = TypeVar("Item")


def distinct(items: Iterable[Item]) -> list[Item]:
    return list({id(item): item for item in items}.values())


def listed(items: Any) -> list[Any]:
    return [items] if tf.is_tensor(items) or not isinstance(items, Iterable) else list(items)


def _of_kind(items: Any, kind: Any, is_strict: bool) -> list[Any]:
    items = listed(items)
    wrong = [item for item in items if not isinstance(item, kind)]
    if wrong and is_strict:
        raise TypeError(f"Expected a {kind.__name__}, not {wrong[0]!r}.")
    if len({item.graph for item in items if isinstance(item, kind)}) > 1:
        raise ValueError("The ops and tensors must all be in one graph.")
    return [item for item in items if isinstance(item, kind)]


def make_list_of_op(ops: Any, check_graph: bool = True, allow_graph: bool = True, ignore_ts: bool = False) -> list[Any]:
    if allow_graph and isinstance(ops, tf.Graph):
        return ops.get_operations()
    return _of_kind(ops, tf.Operation, check_graph and not ignore_ts)


def make_list_of_t(ts: Any, check_graph: bool = True, allow_graph: bool = True, ignore_ops: bool = False) -> list[Any]:
    if allow_graph and isinstance(ts, tf.Graph):
        return get_tensors(ts)
    return _of_kind(ts, tf.Tensor, check_graph and not ignore_ops)


def get_tensors(graph: tf.Graph) -> list[tf.Tensor]:
    return [tensor for op in graph.get_operations() for tensor in op.outputs]


def get_generating_ops(ts: Any) -> list[tf.Operation]:
    return [tensor.op for tensor in make_list_of_t(ts, allow_graph=False)]


def get_consuming_ops(ts: Any) -> list[tf.Operation]:
    return distinct(op for tensor in make_list_of_t(ts, allow_graph=False) for op in tensor.consumers())


def filter_ops(ops: Any, positive_filter: Any) -> list[tf.Operation]:
    return [op for op in make_list_of_op(ops) if positive_filter is True or positive_filter(op)]


def filter_ts(ops: Any, positive_filter: Any) -> list[tf.Tensor]:
    """The inputs and then the outputs of `ops` that pass the filter."""
    ops = make_list_of_op(ops)
    tensors = distinct([*(each for op in ops for each in op.inputs), *(each for op in ops for each in op.outputs)])
    return [tensor for tensor in tensors if positive_filter is True or positive_filter(tensor)]


def filter_ops_from_regex(ops: Any, regex: Any) -> list[tf.Operation]:
    return filter_ops(ops, lambda op: re.search(regex, op.name))


def filter_ts_from_regex(ops: Any, regex: Any) -> list[tf.Tensor]:
    return filter_ts(ops, lambda tensor: re.search(regex, tensor.name))


def get_name_scope_ops(ops: Any, scope: str) -> list[tf.Operation]:
    return filter_ops_from_regex(ops, f"^{scope.removesuffix('/')}(/.*)?$")


def _select(arguments: Iterable[Any], graph: Any, by_name: Any, as_list: Any, test: Any) -> list[Any]:
    found = []
    for argument in arguments:
        if not isinstance(argument, str | re.Pattern):
            found += as_list(argument, True, True, True)
        elif graph is None:
            raise ValueError(f"Pass graph= to select by the pattern {argument!r}.")
        else:
            found += by_name(graph, argument)
    return [each for each in distinct(found) if test is None or test(each)]


def select_ops(*args: Any, graph: tf.Graph | None = None, positive_filter: Any = None) -> list[tf.Operation]:
    return _select(args, graph, filter_ops_from_regex, make_list_of_op, positive_filter)


def select_ts(*args: Any, graph: tf.Graph | None = None, positive_filter: Any = None) -> list[tf.Tensor]:
    return _select(args, graph, filter_ts_from_regex, make_list_of_t, positive_filter)


class SubGraphView:
    """A set of ops. Its inputs come from outside it, and its outputs are read outside it or not at all."""

    def __init__(self, inside_ops: Any = ()) -> None:
        self.ops = make_list_of_op(inside_ops)
        inside = set(self.ops)
        self.graph = self.ops[0].graph if self.ops else None
        self.inputs = distinct(tensor for op in self.ops for tensor in op.inputs if tensor.op not in inside)
        self.outputs = [
            tensor
            for op in self.ops
            for tensor in op.outputs
            if not tensor.consumers() or not inside.issuperset(tensor.consumers())
        ]

    def __bool__(self) -> bool:
        return bool(self.ops)


def make_view(*args: Any, graph: tf.Graph | None = None) -> SubGraphView:
    if len(args) == 1 and isinstance(args[0], SubGraphView):
        return args[0]
    return SubGraphView(select_ops(*args, graph=graph))


def make_view_from_scope(scope: str, graph: tf.Graph) -> SubGraphView:
    return SubGraphView(get_name_scope_ops(graph, scope))


sgv, sgv_scope = make_view, make_view_from_scope
