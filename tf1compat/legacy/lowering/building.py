"""Lowers an op as the script builds it. Gradients then pass through the ops that it is made of."""

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.devices import placement
from tf1compat.legacy.differences.contrib import UNMEASURED
from tf1compat.legacy.lowering import rules
from tf1compat.legacy.seeds import ledger
from tf1compat.patching import patch


def install() -> None:
    reason = "with no GPU, an op that needs one is made of other ops, and a pin to one is noted"
    patch("tensorflow.python.framework.ops:Graph._create_op_internal", reason, _lowering)


def _lowering(create: Callable[..., tf.Operation]) -> Callable[..., tf.Operation]:
    @functools.wraps(create)
    def _create_op_internal(
        graph: tf.Graph,
        op_type: str,
        inputs: Any,
        dtypes: Any = None,
        input_types: Any = None,
        name: str | None = None,
        attrs: Any = None,
        *rest: Any,
        **options: Any,
    ) -> tf.Operation:
        if op_type in rules.GPU_OPS and (rule := rules.for_cpu(op_type, attrs or {})):
            placement.tell()
            with graph.as_default():
                ledger.bring_in(*inputs)
            with graph.as_default(), graph.name_scope(name or op_type) as scope, ledger.counted_as(1):
                op = rules.as_one_op(rule(rules.Call(op_type, inputs, attrs or {})), scope)
            if op_type.startswith("Cudnn"):
                # The ops of its gradient are not 1.15's.
                ledger.lose_count(UNMEASURED)
            return op
        op = create(graph, op_type, inputs, dtypes, input_types, name, attrs, *rest, **options)
        if "GPU" in op.device:
            placement.notice_pin(graph)
        return op

    return _create_op_internal
