"""The rules for resource variables, which 1.15 read and measured more often."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.resource_variable_ops import is_resource_variable

from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target


def _measured_twice(today: Today, input: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    """`shape`, `size` and `rank` made a tensor of their argument to look at, and another to measure."""
    result = today(input, *args, **kwargs)
    takes_ops = isinstance(input, tf.IndexedSlices | list | tuple) or is_resource_variable(input)
    if takes_ops and result.op.type != "Const":
        tf.convert_to_tensor(input)
    return result


def _handle_shape(today: Today, handle: tf.Tensor, out_type: Any = None) -> tf.Tensor:
    """A handle that had passed into a loop or a `cond` no longer knew its variable's shape."""
    if handle.op.type in ("Enter", "Switch"):
        return tf.raw_ops.VariableShape(input=handle, out_type=out_type or tf.int32)
    return today(handle, out_type)


_MEASURING: dict[str, Rule] = {"rank_internal": _measured_twice, "shape_internal": _measured_twice}
_BY_MODULE: dict[str, dict[str, Rule]] = {
    "ops.array_ops": _MEASURING | {"zeros_like_impl": adds(lambda call: is_resource_variable(call.tensor))},
    "ops.control_flow_ops": {"switch": adds(lambda call: is_resource_variable(call.data))},
    "ops.gen_resource_variable_ops": {"disable_copy_on_read": adds(-1)},
    "ops.resource_variable_ops": {"BaseResourceVariable.sparse_read": adds(1), "variable_shape": _handle_shape},
}

RULES = by_target("tensorflow.python", _BY_MODULE)
