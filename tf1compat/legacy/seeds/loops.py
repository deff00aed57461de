"""The order of draws in a `while_loop`, whose iterations overlap and share each random op's stream."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import control_flow_util

from tf1compat.legacy.differences.seeds import OVERLAPPING_DRAWS
from tf1compat.legacy.seeds.rules import Rule, Today


def _drawing_in_order(today: Today, loop: Any, *args: Any, **kwargs: Any) -> Any:
    """Holds each iteration back until the one before has made its draws of a constant shape, such as dropout masks.

    Those wait for nothing else, so 1.15 made them in order. Today's scheduler would not.
    """
    graph = tf.get_default_graph()
    ops_before = graph.num_operations()
    result = today(loop, *args, **kwargs)
    draws = [op for op in graph.get_operations()[ops_before:] if _is_constant_draw(op, loop)]
    # Constants in the body wait for the first loop variable.
    (merge,) = loop.loop_enters[0].consumers()
    merge.inputs[1].op._add_control_inputs(draws)
    return result


def _is_constant_draw(op: tf.Operation, loop: Any) -> bool:
    # A draw under a `cond` may not run at all, and must not hold the loop back.
    is_draw = op._control_flow_context is loop and "seed2" in op.node_def.attr
    return is_draw and all(each.op.type == "Const" for each in op.inputs)


def _mapping(today: Today, *args: Any, **kwargs: Any) -> Any:
    """Nothing ties one iteration of `map_fn` to the next, so 1.15 kept no order there that we could follow."""
    graph = tf.get_default_graph()
    ops_before = graph.num_operations()
    result = today(*args, **kwargs)
    draws = [op for op in graph.get_operations()[ops_before:] if "seed2" in op.node_def.attr]
    loops = [control_flow_util.GetContainingWhileContext(op._control_flow_context) for op in draws]
    if any(loop is not None and loop.parallel_iterations > 1 for loop in loops):
        OVERLAPPING_DRAWS.tell()
    return result


RULES: dict[str, Rule] = {
    "tensorflow.python.ops.control_flow_ops:WhileContext.BuildLoop": _drawing_in_order,
    "tensorflow.python.ops.map_fn:map_fn": _mapping,
}
