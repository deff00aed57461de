"""Builds the nodes that take the place of one node of a `GraphDef`."""

import copy
from collections.abc import Mapping
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import op_def_registry


class Replacement:
    """Tensors are their names here. The last node to be added gives the result, and gets the old node's name."""

    def __init__(self, node: tf.NodeDef, constants: Mapping[str, tf.NodeDef]) -> None:
        self.node = node
        self._constants = constants
        self._nodes: list[tf.NodeDef] = []
        waits_for = [name for name in node.input if name.startswith("^")]
        first, *others = [name for name in node.input if not name.startswith("^")]
        self.dtypes = [
            tf.as_dtype(each.type or node.attr[each.type_attr].type) for each in op_def_registry.get(node.op).input_arg
        ]
        self.inputs = [self.op("Identity", first, *waits_for, T=self.dtypes[0]), *others]

    def value_of(self, tensor: str) -> Any:
        """None unless it is a constant."""
        return tf.make_ndarray(self._constants[tensor].attr["value"].tensor) if tensor in self._constants else None

    def op(self, op_type: str, *inputs: str, T: tf.DType | None = tf.float32, **attributes: Any) -> str:
        """TensorFlow supplies the attributes that have defaults. `T` is None for an op that has no such type."""
        given = {key: _attribute(value) for key, value in {"T": T, **attributes}.items() if value is not None}
        return self._add(tf.NodeDef(op=op_type, attr=given), inputs)

    def same_op(self, *inputs: str, dtype: tf.DType = tf.float32, **attributes: tf.AttrValue) -> str:
        node = copy.deepcopy(self.node)
        for key, value in {"T": _attribute(dtype), **attributes}.items():
            node.attr[key].CopyFrom(value)
        return self._add(node, inputs)

    def keep(self) -> None:
        self.same_op(*self.inputs)

    def sizes(self, shape: str, rank: int) -> list[str]:
        unpacked = self.op("Unpack", shape, T=tf.int32, num=rank)
        return [f"{unpacked}:{axis}" for axis in range(rank)]

    def is_filled(self, x: str) -> str:
        return self.cast(self.op("Size", x, out_type=tf.int64), tf.int64, tf.bool)

    def constant(self, value: Any, dtype: tf.DType = tf.float32) -> str:
        # The control input puts it into the loop or branch that the old node lay in.
        return self.op("Const", f"^{self.inputs[0]}", T=None, dtype=dtype, value=tf.make_tensor_proto(value, dtype))

    def cast(self, x: str, source: tf.DType, target: tf.DType) -> str:
        return self.op("Cast", x, T=None, SrcT=source, DstT=target)

    def finish(self) -> list[tf.NodeDef]:
        self._nodes[-1].name = self.node.name
        return self._nodes

    def _add(self, node: tf.NodeDef, inputs: tuple[str, ...]) -> str:
        node.name, node.device = f"{self.node.name}/tf1compat_{len(self._nodes)}", self.node.device
        node.input[:] = inputs
        self._nodes.append(node)
        return node.name


def _attribute(value: Any) -> tf.AttrValue:
    if isinstance(value, tf.DType):
        return tf.AttrValue(type=value.as_datatype_enum)
    return tf.AttrValue(**{{bool: "b", int: "i"}.get(type(value), "tensor"): value})
