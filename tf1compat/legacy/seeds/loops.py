"""The order of draws in a `while_loop`, whose iterations overlap and share each random op's stream."""

from typing import Any

import tensorflow.compat.v1 as tf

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


RULES: dict[str, Rule] = {"tensorflow.python.ops.control_flow_ops:WhileContext.BuildLoop": _drawing_in_order}
