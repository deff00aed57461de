"""The rules for `tf.train`, and for what stands between a loss and an update."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops.resource_variable_ops import is_resource_variable

from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, constants, forwards_only


def _polynomial_decay(call: Any) -> int:
    """`decay_steps` became a constant twice. A cycle chose its length with a `cond`."""
    steps = call.self.decay_steps
    return 5 + tf.is_tensor(steps) if call.self.cycle else constants(steps) + is_resource_variable(steps)


def _ftrl_slots(today: Today, optimizer: Any, var_list: list[tf.Variable]) -> None:
    """An accumulator started from one constant."""
    for variable in var_list:
        with tf.colocate_with(variable):
            start = tf.constant(optimizer._initial_accumulator_value, variable.dtype, variable.shape)
            optimizer._get_or_make_slot(variable, start, "accum", optimizer._accum_name or optimizer._name)
        today(optimizer, [variable])


def _ftrl_beta(call: Any) -> int:
    """Today's `beta` is folded into the L2 strength, with the help of the learning rate."""
    rate = call.self._learning_rate
    return -8 - constants(rate) - is_resource_variable(rate)


def _second_rate(call: Any) -> int:
    """A sparse update of a resource variable made its own tensor of the learning rate."""
    return constants(call.self._learning_rate) + is_resource_variable(call.self._learning_rate)


def _sum_gradients(today: Today, grads: Any, op: Any, uid: Any, loop_state: Any, method: Any = None) -> Any:
    """Accumulating took one op for a static shape. Today it adds in pairs."""
    if method == tf.AggregationMethod.EXPERIMENTAL_ACCUMULATE_N:
        for terms in grads.get(op, ()):
            is_dense = isinstance(terms, list) and len(terms) > 2 and all(isinstance(t, tf.Tensor) for t in terms)
            if is_dense and any(term.shape.is_fully_defined() for term in terms):
                terms[:] = [tf.add_n(terms)]
    return today(grads, op, uid, loop_state, method)


def _global_clip(call: Any) -> int:
    """Today an infinite limit is a special case, and a norm that is not finite spreads by subtraction."""
    if tf.is_tensor(call.clip_norm):
        return -8
    return 8 if np.isposinf(call.clip_norm) else 1


def _clip(today: Today, t: Any, clip_norm: Any, *args: Any, **kwargs: Any) -> Any:
    """Today a limit that is a tensor is checked for being negative or infinite."""
    rule = adds(0) if np.isscalar(clip_norm) else forwards_only(adds(-8))
    return rule(today, t, clip_norm, *args, **kwargs)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "keras.optimizer_v2.learning_rate_schedule": {"PolynomialDecay.__call__": adds(_polynomial_decay)},
    "ops.clip_ops": {"clip_by_global_norm": forwards_only(adds(_global_clip)), "clip_by_norm": _clip},
    "ops.gradients_util": {"_AggregatedGrads": _sum_gradients},
    "training.ftrl": {"FtrlOptimizer._create_slots": _ftrl_slots, "FtrlOptimizer._prepare": adds(_ftrl_beta)},
    "training.gradient_descent": {
        "GradientDescentOptimizer._resource_apply_sparse_duplicate_indices": adds(_second_rate)
    },
    "training.saver": {"BaseSaverBuilder._AddShardedSaveOpsForV2": adds(-3)},
}

RULES = by_target("tensorflow.python", _BY_MODULE)
