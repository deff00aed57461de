"""Builds the nodes that take the place of one node of a `GraphDef`."""

import copy
from collections.abc import Mapping
from typing import Any

import tensorflow.compat.v1 as tf


class Replacement:
    """Tensors are their names here. The last node to be added gives the result, and gets the old node's name."""

    def __init__(self, node: tf.NodeDef, constants: Mapping[str, tf.NodeDef]) -> None:
        self.node = node
        self._constants = constants
        self._nodes: list[tf.NodeDef] = []
        waits_for = [name for name in node.input if name.startswith("^")]
        first, *others = [name for name in node.input if not name.startswith("^")]
        self.inputs = [self.op("Identity", first, *waits_for), *others]

    def value_of(self, tensor: str) -> Any:
        """None unless it is a constant."""
        return tf.make_ndarray(self._constants[tensor].attr["value"].tensor) if tensor in self._constants else None

    def op(self, op_type: str, *inputs: str, **attributes: Any) -> str:
        """Its type `T` is float32 unless given. TensorFlow supplies the attributes that have defaults."""
        if not attributes.keys() & {"dtype", "SrcT"}:
            attributes.setdefault("T", tf.float32)
        return self._add(
            tf.NodeDef(op=op_type, attr={key: _attribute(each) for key, each in attributes.items()}), inputs
        )

    def same_op(self, *inputs: str, dtype: tf.DType = tf.float32) -> str:
        node = copy.deepcopy(self.node)
        node.attr["T"].type = dtype.as_datatype_enum
        return self._add(node, inputs)

    def constant(self, value: Any, dtype: tf.DType = tf.float32) -> str:
        # The control input puts it into the loop or branch that the old node lay in.
        return self.op("Const", f"^{self.inputs[0]}", dtype=dtype, value=tf.make_tensor_proto(value, dtype))

    def cast(self, x: str, source: tf.DType, target: tf.DType) -> str:
        return self.op("Cast", x, SrcT=source, DstT=target)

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
