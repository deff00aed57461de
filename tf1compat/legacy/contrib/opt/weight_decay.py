"""Restores AdamW, MomentumW and the decoupled weight decay of tf.contrib.opt (Loshchilov and Hutter, 2019)."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.graph.dependencies import VARIABLES, needed_ops
from tf1compat.legacy.contrib.opt.update_ops import like
from tf1compat.legacy.differences.contrib import WEIGHT_DECAY_ORDER
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import constants
from tf1compat.messages import say

__all__ = [
    "AdamWOptimizer",
    "DecoupledWeightDecayExtension",
    "MomentumWOptimizer",
    "extend_with_decoupled_weight_decay",
]


class DecoupledWeightDecayExtension:
    """A mixin, listed before the optimizer's class: each update starts with `var -= weight_decay * var`.

    The decay is not multiplied by the learning rate. A sparse gradient decays only its own rows.
    """

    def __init__(self, weight_decay: Any, *args: Any, **kwargs: Any) -> None:
        self._weight_decay = weight_decay
        self._decay_var_list: Sequence[tf.Variable] | None = None
        super().__init__(*args, **kwargs)

    def minimize(
        self,
        loss: Any,
        global_step: Any = None,
        var_list: Sequence[tf.Variable] | None = None,
        gate_gradients: int = tf.train.Optimizer.GATE_OP,
        aggregation_method: Any = None,
        colocate_gradients_with_ops: bool = False,
        name: str | None = None,
        grad_loss: Any = None,
        decay_var_list: Sequence[tf.Variable] | None = None,
    ) -> tf.Operation:
        """As in `tf.train.Optimizer`. Every variable decays."""
        if decay_var_list:
            say("minimize ignores decay_var_list, as it did in TensorFlow 1.15. apply_gradients obeys it.")
        return self._base.minimize(
            loss,
            global_step,
            var_list,
            gate_gradients,
            aggregation_method,
            colocate_gradients_with_ops,
            name,
            grad_loss,
        )

    def apply_gradients(
        self,
        grads_and_vars: Any,
        global_step: Any = None,
        name: str | None = None,
        decay_var_list: Sequence[tf.Variable] | None = None,
    ) -> tf.Operation:
        """As in `tf.train.Optimizer`. Only `decay_var_list` decays, if it is given."""
        self._decay_var_list = decay_var_list
        ledger.add(constants(self._weight_decay))  # 1.15 made a constant of it that nothing used
        return self._base.apply_gradients(grads_and_vars, global_step, name)

    @property
    def _base(self) -> Any:
        return super()

    def _apply_dense(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        with self._after_decay(grad, var):
            return self._base._apply_dense(grad, var)

    def _resource_apply_dense(self, grad: tf.Tensor, var: tf.Variable) -> tf.Operation:
        with self._after_decay(grad, var):
            return self._base._resource_apply_dense(grad, var)

    def _apply_sparse(self, grad: tf.IndexedSlices, var: tf.Variable) -> tf.Operation:
        with self._after_decay(grad.values, var, grad.indices):
            return self._base._apply_sparse(grad, var)

    def _resource_apply_sparse(self, grad: tf.Tensor, var: tf.Variable, indices: tf.Tensor) -> tf.Operation:
        with self._after_decay(grad, var, indices):
            return self._base._resource_apply_sparse(grad, var, indices)

    def _after_decay(self, grad: tf.Tensor, var: tf.Variable, rows: tf.Tensor | None = None) -> Any:
        if self._decay_var_list and not any(var is chosen for chosen in self._decay_var_list):
            return tf.control_dependencies([])
        (decay,) = like(var, self._weight_decay)
        if _raced(decay, grad):
            WEIGHT_DECAY_ORDER.tell()
        # Otherwise the gradient might be computed from a variable that has already decayed.
        with tf.control_dependencies([grad]):
            if rows is None:
                decayed = tf.assign_sub(var, decay * var)
            else:
                ledger.add(tf.is_tensor(self._weight_decay))  # 1.15 negated it, and added the product
                decayed = tf.scatter_sub(var, rows, decay * tf.gather(var, rows))
        return tf.control_dependencies([decayed])


def _raced(decay: tf.Tensor, grad: tf.Tensor) -> bool:
    """Whether it mattered on 1.15 which came first: the decay is not zero, and the gradient reads variables."""
    if tf.executing_eagerly() or tf.get_static_value(decay) == 0:
        return False
    return any(op.type in VARIABLES for op in needed_ops([grad.op]))


def extend_with_decoupled_weight_decay(base_optimizer: type) -> type:
    """A subclass of `base_optimizer` whose first argument is the weight decay."""

    class OptimizerWithDecoupledWeightDecay(DecoupledWeightDecayExtension, base_optimizer):
        pass

    return OptimizerWithDecoupledWeightDecay


class AdamWOptimizer(DecoupledWeightDecayExtension, tf.train.AdamOptimizer):
    def __init__(
        self,
        weight_decay: Any,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "AdamW",
    ) -> None:
        super().__init__(weight_decay, learning_rate, beta1, beta2, epsilon, use_locking, name)


class MomentumWOptimizer(DecoupledWeightDecayExtension, tf.train.MomentumOptimizer):
    def __init__(
        self,
        weight_decay: Any,
        learning_rate: Any,
        momentum: Any,
        use_locking: bool = False,
        name: str = "MomentumW",
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(weight_decay, learning_rate, momentum, use_locking, name, use_nesterov)
