"""Restores tf.contrib.framework.fuse_op and get_placeholders."""

from collections.abc import Iterable, Mapping

import tensorflow.compat.v1 as tf

__all__ = ["fuse_op", "get_placeholders"]


def get_placeholders(graph: tf.Graph) -> list[tf.Tensor]:
    if not isinstance(graph, tf.Graph):
        raise TypeError(f"get_placeholders takes a tf.Graph, not a {type(graph).__name__}.")
    return [op.outputs[0] for op in graph.get_operations() if op.type == "Placeholder"]


def fuse_op(
    graph_def: tf.GraphDef,
    input_nodes: list[str],
    output_nodes: list[str],
    output_dtypes: list[int],
    output_quantized: bool,
    op_name: str,
    op_type: str,
) -> tf.GraphDef:
    """A copy of the graph in which one new node replaces all that lies between the input and the output nodes."""
    if not isinstance(graph_def, tf.GraphDef):
        raise TypeError(f"fuse_op takes a tf.GraphDef, not a {type(graph_def).__name__}.")
    if isinstance(input_nodes, str) or isinstance(output_nodes, str):
        raise TypeError("input_nodes and output_nodes must be lists of names.")
    nodes = {node.name: node for node in graph_def.node}
    before = _ancestors(nodes, input_nodes, stop_at=set())
    between = _ancestors(nodes, output_nodes, stop_at=set(input_nodes))
    if bypassing := (between & before) - set(input_nodes):
        raise TypeError(f"The nodes to fuse also read {sorted(bypassing)}, which input_nodes does not list.")

    result = tf.GraphDef(library=graph_def.library, versions=graph_def.versions)
    result.node.extend(node for node in graph_def.node if node.name in before)
    fused = result.node.add(name=op_name, op=op_type, input=input_nodes)
    fused.attr["_output_types"].list.type.extend(output_dtypes)
    fused.attr["_output_quantized"].b = output_quantized
    for index, name in enumerate(output_nodes):
        if len(nodes[name].input) != 1:
            raise AssertionError(f"The output node {name} must have exactly one input.")
        result.node.append(nodes[name])
        result.node[-1].input[0] = f"{op_name}:{index}" if index else op_name
    result.node.extend(node for node in graph_def.node if node.name not in before and node.name not in between)
    return result


def _ancestors(nodes: Mapping[str, tf.NodeDef], names: Iterable[str], stop_at: set[str]) -> set[str]:
    """`names`, and all that they depend on without passing through `stop_at`."""
    found: set[str] = set()
    pending = list(names)
    while pending:
        name = pending.pop().lstrip("^").partition(":")[0]
        if name not in nodes:
            raise AssertionError(f"The graph has no node {name}.")
        if name not in found and name not in stop_at:
            pending.extend(nodes[name].input)
        found.add(name)
    return found
