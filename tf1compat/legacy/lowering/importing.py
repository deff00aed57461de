"""Lowers the ops of a saved graph as it is imported. Each keeps its name, and the caller's GraphDef stays."""

import copy
import functools
import importlib
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.devices import placement
from tf1compat.legacy.lowering import rules
from tf1compat.patching import surround

# Today's TensorFlow has these ops, but their gradients come with our `tf.contrib.rnn`.
_BLOCK_CELLS = {"LSTMBlockCell", "GRUBlockCell"}
# Given a node: what stands for each of its inputs in the graph that is being built.
_Inputs = Callable[[tf.NodeDef], Sequence[tf.Tensor]]


def install() -> None:
    reason = "a saved graph may hold ops that went with tf.contrib, or that need a GPU"
    surround("tensorflow.python.framework.importer:import_graph_def", reason, _importing)


def _importing(today: Callable[..., Any], graph_def: Any, *arguments: Any, **keywords: Any) -> Any:
    if not isinstance(graph_def, tf.GraphDef):
        return today(graph_def, *arguments, **keywords)
    if any(node.op in _BLOCK_CELLS for node in graph_def.node):
        importlib.import_module("tf1compat.legacy.contrib.rnn.core")
    if any("GPU" in node.device.upper() for node in graph_def.node):
        placement.notice_pin(tf.get_default_graph())
    gone = {node.name: rules.load(rules.GONE_OPS[node.op][0]) for node in graph_def.node if node.op in rules.GONE_OPS}
    if gone:
        graph_def = _lowered(graph_def, gone, _of_declared_types)
    if of_gpu := {node.name: rule for node in graph_def.node if (rule := rules.for_cpu(node.op, node.attr))}:
        placement.tell()
        # These ops still exist, so a trial import works out their inputs' types and shapes.
        with tf.Graph().as_default() as trial:
            today(graph_def, name="")
        graph_def = _lowered(graph_def, of_gpu, functools.partial(_as_in, trial))
    return today(graph_def, *arguments, **keywords)


def _of_declared_types(node: tf.NodeDef) -> list[tf.Tensor]:
    return [
        tf.placeholder(node.attr[each].type if isinstance(each, str) else each) for each in rules.GONE_OPS[node.op][1]
    ]


def _as_in(graph: tf.Graph, node: tf.NodeDef) -> list[tf.Tensor]:
    def stand_in(tensor: tf.Tensor) -> tf.Tensor:
        is_size = tensor.shape.rank == 0 and tensor.op.type == "Const"
        return (
            tf.constant(tf.get_static_value(tensor))
            if is_size
            else tf.placeholder(tensor.dtype.base_dtype, tensor.shape)
        )

    return [stand_in(tensor) for tensor in graph.get_operation_by_name(node.name).inputs]


def _lowered(graph_def: tf.GraphDef, by_name: dict[str, rules.Rule], inputs_of: _Inputs) -> tf.GraphDef:
    result = tf.GraphDef(versions=graph_def.versions, library=graph_def.library)
    for node in graph_def.node:
        if node.name in by_name:
            nodes, library = _nodes_for(node, by_name[node.name], inputs_of)
            result.node.extend(nodes)
            result.library.MergeFrom(library)
        else:
            result.node.append(node)
    return result


def _nodes_for(node: tf.NodeDef, rule: rules.Rule, inputs_of: _Inputs) -> tuple[list[tf.NodeDef], Any]:
    with tf.Graph().as_default() as scratch:
        with tf.name_scope(f"{node.name}/inputs/"):
            inputs = inputs_of(node)
        with tf.name_scope(f"{node.name}/lowered/"):
            rules.as_one_op(rule(rules.Call(node.op, inputs, node.attr)), f"{node.name}/")
    sources = [name for name in node.input if not name.startswith("^")]
    waits_for = [name for name in node.input if name.startswith("^")]
    given = {tensor.op.name: source for tensor, source in zip(inputs, sources, strict=True)}
    made = scratch.as_graph_def()
    # An identity for each input, since a control edge from a Switch would not tell its branches apart.
    entries = [
        tf.NodeDef(name=tensor.op.name, op="Identity", input=[given[tensor.op.name], *waits_for]) for tensor in inputs
    ]
    for entry, tensor in zip(entries, inputs, strict=True):
        entry.attr["T"].type = tensor.dtype.as_datatype_enum
    nodes = [copy.deepcopy(each) for each in made.node if each.name not in given]
    for each in nodes:
        # This puts a constant into the loop or branch that the op lay in.
        if not each.input:
            each.input.extend([f"^{entries[0].name}"] if entries else waits_for)
    for each in (*entries, *nodes):
        each.device = each.device or node.device
    return [*entries, *nodes], made.library
