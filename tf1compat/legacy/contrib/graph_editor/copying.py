"""Restores graph_replace and copy_with_input_replacements of tf.contrib.graph_editor."""

from collections.abc import Mapping
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.contrib.graph_editor.selecting import SubGraphView, make_view
from tf1compat.legacy.contrib.graph_editor.walking import ControlOutputs, get_walks_intersection_ops
from tf1compat.patching import add

__all__ = ["TransformerInfo", "copy_with_input_replacements", "graph_replace"]

_STANDARD_COLLECTIONS = {value for value in vars(tf.GraphKeys).values() if isinstance(value, str)}

add(
    "tensorflow.python.framework.ops:Operation._outputs",
    "users of the graph editor read it on the ops that they copy",
    property(lambda op: op.outputs),
)


class TransformerInfo:
    """Maps ops and tensors to their copies and back. Scripts read the two private dicts."""

    def __init__(self) -> None:
        self._transformed_ops: dict[Any, Any] = {}
        self._transformed_ts: dict[Any, Any] = {}

    def transformed(self, original: Any, missing_fn: Any = None) -> Any:
        return _look_up(self._transformed_ops | self._transformed_ts, original, missing_fn)

    def original(self, transformed: Any, missing_fn: Any = None) -> Any:
        originals = {new: old for old, new in (self._transformed_ops | self._transformed_ts).items()}
        return _look_up(originals, transformed, missing_fn)


def _look_up(partners: Mapping[Any, Any], structure: Any, missing_fn: Any) -> Any:
    by_name = {key.name: partner for key, partner in partners.items()}

    def partner_of(item: Any) -> Any:
        found = (by_name if isinstance(item, str) else partners).get(item)
        return missing_fn(item) if found is None and missing_fn else found

    return tf.nest.map_structure(partner_of, structure)


def copy_with_input_replacements(
    sgv: Any,
    replacement_ts: Mapping[Any, Any],
    dst_graph: tf.Graph | None = None,
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> tuple[SubGraphView, TransformerInfo]:
    view, info = make_view(sgv), TransformerInfo()
    graph = view.graph
    if graph is None:
        return view, info
    if dst_graph not in (None, graph):
        raise NotRestoredError("tf1compat does not restore copying to another graph. Use tf.import_graph_def.")
    dst_scope = dst_scope.removesuffix("/")
    if dst_scope and not reuse_dst_scope:
        dst_scope = graph.unique_name(dst_scope)
    prefixes = src_scope and src_scope.removesuffix("/") + "/", dst_scope and dst_scope + "/"
    inside = set(view.ops)

    def stand_in(tensor: tf.Tensor) -> tf.Tensor:
        return (info._transformed_ts if tensor.op in inside else replacement_ts).get(tensor, tensor)

    with graph.control_dependencies(None):
        for op in sorted(view.ops, key=lambda op: op._id):
            copied = info._transformed_ops[op] = _copy_op(
                op, list(map(stand_in, op.inputs)), _renamed(op.name, *prefixes)
            )
            info._transformed_ts.update(zip(op.outputs, copied.outputs, strict=True))
    for op, copied in info._transformed_ops.items():
        # A loop, or an earlier rewiring, leaves an op reading one that was built after it.
        for index, tensor in enumerate(op.inputs):
            if tensor.op in inside and copied.inputs[index] is tensor:
                copied._update_input(index, stand_in(tensor))
        copied._add_control_inputs([info._transformed_ops.get(each, each) for each in op.control_inputs])
    _add_to_collections(graph, info._transformed_ops | info._transformed_ts, prefixes)
    return SubGraphView(list(info._transformed_ops.values())), info


def _renamed(name: str, old_prefix: str, new_prefix: str) -> str:
    if not name.startswith(old_prefix):
        raise ValueError(f"{name} is not in the scope {old_prefix}.")
    return new_prefix + name.removeprefix(old_prefix)


def _copy_op(op: tf.Operation, inputs: list[tf.Tensor], name: str) -> tf.Operation:
    graph = op.graph
    dtypes = [tensor.dtype for tensor in op.outputs]
    with graph.device(None), graph.device(op.device):
        return graph.create_op(op.type, inputs, dtypes, op._input_types, name, dict(op.node_def.attr), op.op_def)


def _add_to_collections(graph: tf.Graph, copies: Mapping[Any, Any], prefixes: tuple[str, str]) -> None:
    """Adds each copy to its original's collections. A collection with a custom name is renamed to the new scope."""
    for key in graph.get_all_collection_keys():
        for item in graph.get_collection(key):
            if isinstance(item, tf.Operation | tf.Tensor) and item in copies:
                graph.add_to_collection(key if key in _STANDARD_COLLECTIONS else _renamed(key, *prefixes), copies[item])


def graph_replace(
    target_ts: Any,
    replacement_ts: Mapping[Any, Any],
    dst_scope: str = "",
    src_scope: str = "",
    reuse_dst_scope: bool = False,
) -> Any:
    """Copies of `target_ts`, computed with each key of `replacement_ts` replaced by its value."""
    targets = tf.nest.flatten(target_ts)
    between = get_walks_intersection_ops(list(replacement_ts), targets, control_ios=ControlOutputs(targets[0].graph))
    if not between:
        raise ValueError("None of the targets depends on a tensor that is to be replaced.")
    _, info = copy_with_input_replacements(between, replacement_ts, None, dst_scope, src_scope, reuse_dst_scope)
    return info.transformed(target_ts, lambda unaffected: unaffected)
