"""The built-in optimizers of standalone Keras.

In 2.2.4 the increment of `iterations` races with the ops that read it. It usually runs first, so that Adam's first
step has the bias correction of step 2. In SGD, and beside an LSTM or SimpleRNN, it usually runs last. These classes
always use the usual order.

The short locals, such as `lr_t` and `m_t`, have the names by which 2.2.4's can be watched.
"""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend as tf_backend

from tf1compat.legacy.keras import step_order
from tf1compat.legacy.keras.standalone import backend, sessions
from tf1compat.legacy.keras.standalone.interfaces import legacy_get_updates_support
from tf1compat.legacy.keras.standalone.optimizer import Optimizer

__all__ = ["SGD", "Adadelta", "Adagrad", "Adam", "Adamax", "Nadam", "RMSprop"]

# (gradient, *slots) -> (what to subtract from the weight, *the slots' new values)
Rule = Callable[..., Sequence[Any]]


class _Stock(Optimizer):
    """Holds the settings and slots, and applies the rule of a subclass to each weight."""

    _slot_count = 1
    _saves_iterations = True

    def __init__(self, options: dict[str, Any], variables: dict[str, float], **plain: Any) -> None:
        variables["lr"] = options.pop("learning_rate", variables["lr"])
        super().__init__(**options)
        if "epsilon" in plain and plain["epsilon"] is None:
            plain["epsilon"] = tf_backend.epsilon()
        self._setting_names = [*variables, *plain]
        self.initial_decay = variables.get("decay", 0)
        self.__dict__.update(plain)
        with tf.name_scope(type(self).__name__):
            self.iterations = backend.variable(0, "int64", "iterations")
            self.__dict__.update({name: backend.variable(value, name=name) for name, value in variables.items()})

    def _rule(self, lr: Any, count: Any) -> Rule:
        """The rule for a step that sees `count` in `iterations`."""
        raise NotImplementedError

    def _increment_iterations(self, params: list[Any]) -> Any:
        """Returns the count that this step sees."""
        self.updates.append(tf.assign_add(self.iterations, 1))
        count = tf.cast(self.updates[-1], tf_backend.floatx())
        return count - 1 if step_order.reads_count_first(self, params) else count

    def _slots_for(self, params: list[Any]) -> list[list[Any]]:
        return [[backend.zeros(each.shape, each.dtype.base_dtype) for each in params] for _ in range(self._slot_count)]

    @legacy_get_updates_support
    def get_updates(self, loss: Any, params: list[Any]) -> list[Any]:
        grads = self.get_gradients(loss, params)
        self.updates: list[Any] = []
        count = self._increment_iterations(params)
        lr = self.lr / (1 + self.decay * count) if self.initial_decay > 0 else self.lr
        rule = self._rule(lr, count)
        slots = self._slots_for(params)
        self.weights = [self.iterations] * self._saves_iterations + [slot for kind in slots for slot in kind]
        for p, g, *own_slots in zip(params, grads, *slots, strict=True):
            step, *values = rule(tf.convert_to_tensor(g), *own_slots)
            self.updates += map(tf.assign, own_slots, values)
            constraint = getattr(p, "constraint", None)
            p_t = p - step
            new_p = constraint(p_t) if constraint else p_t
            self.updates.append(tf.assign(p, new_p))
        return self.updates

    def set_weights(self, weights: Sequence[Any]) -> None:
        """Also takes the state of Keras 2.3, which starts with one more scalar for some optimizers."""
        if len(weights) == len(self.weights) + 1:
            extra = self.m_schedule if self._saves_iterations else self.iterations
            position = int(self._saves_iterations)
            tf_backend.set_value(extra, weights[position])
            weights = [*weights[:position], *weights[position + 1 :]]
        super().set_weights(weights)

    def get_config(self) -> dict[str, Any]:
        settings = {name: getattr(self, name) for name in self._setting_names}
        values = {name: float(sessions.get_value(each)) for name, each in settings.items() if tf.is_tensor(each)}
        return super().get_config() | settings | values


class SGD(_Stock):
    def __init__(
        self, lr: float = 0.01, momentum: float = 0.0, decay: float = 0.0, nesterov: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(kwargs, {"lr": lr, "momentum": momentum, "decay": decay}, nesterov=nesterov)

    def _rule(self, lr: Any, count: Any) -> Rule:
        def rule(gradient: Any, velocity: Any) -> Sequence[Any]:
            v = self.momentum * velocity - lr * gradient
            return lr * gradient - self.momentum * v if self.nesterov else -v, v

        return rule


class RMSprop(_Stock):
    _saves_iterations = False

    def __init__(
        self, lr: float = 0.001, rho: float = 0.9, epsilon: float | None = None, decay: float = 0.0, **kwargs: Any
    ) -> None:
        super().__init__(kwargs, {"lr": lr, "rho": rho, "decay": decay}, epsilon=epsilon)

    def _rule(self, lr: Any, count: Any) -> Rule:
        def rule(gradient: Any, mean_square: Any) -> Sequence[Any]:
            new_a = _average(mean_square, tf.square(gradient), self.rho)
            return lr * gradient / (tf.sqrt(new_a) + self.epsilon), new_a

        return rule


class Adagrad(_Stock):
    _saves_iterations = False

    def __init__(self, lr: float = 0.01, epsilon: float | None = None, decay: float = 0.0, **kwargs: Any) -> None:
        super().__init__(kwargs, {"lr": lr, "decay": decay}, epsilon=epsilon)

    def _rule(self, lr: Any, count: Any) -> Rule:
        def rule(gradient: Any, total: Any) -> Sequence[Any]:
            new_a = total + tf.square(gradient)
            return lr * gradient / (tf.sqrt(new_a) + self.epsilon), new_a

        return rule


class Adadelta(_Stock):
    _slot_count = 2
    _saves_iterations = False

    def __init__(
        self, lr: float = 1.0, rho: float = 0.95, epsilon: float | None = None, decay: float = 0.0, **kwargs: Any
    ) -> None:
        super().__init__(kwargs, {"lr": lr, "decay": decay}, rho=rho, epsilon=epsilon)

    def _rule(self, lr: Any, count: Any) -> Rule:
        def rule(gradient: Any, mean_square: Any, step_mean_square: Any) -> Sequence[Any]:
            new_a = _average(mean_square, tf.square(gradient), self.rho)
            update = gradient * tf.sqrt(step_mean_square + self.epsilon) / tf.sqrt(new_a + self.epsilon)
            new_d_a = _average(step_mean_square, tf.square(update), self.rho)
            return lr * update, new_a, new_d_a

        return rule


class Adam(_Stock):
    def __init__(
        self,
        lr: float = 0.001,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float | None = None,
        decay: float = 0.0,
        amsgrad: bool = False,
        **kwargs: Any,
    ) -> None:
        variables = {"lr": lr, "beta_1": beta_1, "beta_2": beta_2, "decay": decay}
        super().__init__(kwargs, variables, epsilon=epsilon, amsgrad=amsgrad)
        self._slot_count = 3 if amsgrad else 2

    def _slots_for(self, params: list[Any]) -> list[list[Any]]:
        # Saved files have a third slot even without AMSGrad.
        return super()._slots_for(params) + ([] if self.amsgrad else [[backend.zeros(1) for _ in params]])

    def _rule(self, lr: Any, count: Any) -> Rule:
        t = count + 1
        lr_t = lr * (tf.sqrt(1 - self.beta_2**t) / (1 - self.beta_1**t))

        def rule(gradient: Any, mean: Any, mean_square: Any, peak: Any) -> Sequence[Any]:
            m_t, v_t = _average(mean, gradient, self.beta_1), _average(mean_square, tf.square(gradient), self.beta_2)
            vhat_t = tf.maximum(peak, v_t) if self.amsgrad else None
            slots = [m_t, v_t] if vhat_t is None else [m_t, v_t, vhat_t]
            return lr_t * m_t / (tf.sqrt(slots[-1]) + self.epsilon), *slots

        return rule


class Adamax(_Stock):
    _slot_count = 2

    def __init__(
        self,
        lr: float = 0.002,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float | None = None,
        decay: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(kwargs, {"lr": lr, "beta_1": beta_1, "beta_2": beta_2, "decay": decay}, epsilon=epsilon)

    def _rule(self, lr: Any, count: Any) -> Rule:
        t = count + 1
        lr_t = lr / (1 - self.beta_1**t)

        def rule(gradient: Any, mean: Any, peak: Any) -> Sequence[Any]:
            m_t, u_t = _average(mean, gradient, self.beta_1), tf.maximum(self.beta_2 * peak, tf.abs(gradient))
            return lr_t * m_t / (u_t + self.epsilon), m_t, u_t

        return rule


class Nadam(_Stock):
    _slot_count = 2

    def __init__(
        self,
        lr: float = 0.002,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float | None = None,
        schedule_decay: float = 0.004,
        **kwargs: Any,
    ) -> None:
        variables = {"lr": lr, "beta_1": beta_1, "beta_2": beta_2}
        super().__init__(kwargs, variables, epsilon=epsilon, schedule_decay=schedule_decay)
        self.m_schedule = backend.variable(1.0, name=f"{type(self).__name__}/m_schedule")

    def _rule(self, lr: Any, count: Any) -> Rule:
        t = count + 1
        momentum_cache_t, momentum_cache_t_1 = (
            self.beta_1 * (1 - 0.5 * 0.96 ** (step * self.schedule_decay)) for step in (t, t + 1)
        )
        m_schedule_new = self.m_schedule * momentum_cache_t
        self.updates.append(tf.assign(self.m_schedule, m_schedule_new))

        def rule(gradient: Any, mean: Any, mean_square: Any) -> Sequence[Any]:
            m_t, v_t = _average(mean, gradient, self.beta_1), _average(mean_square, tf.square(gradient), self.beta_2)
            present = (1 - momentum_cache_t) * gradient / (1 - m_schedule_new)
            m_t_bar = present + momentum_cache_t_1 * m_t / (1 - m_schedule_new * momentum_cache_t_1)
            v_t_prime = v_t / (1 - self.beta_2**t)
            return lr * m_t_bar / (tf.sqrt(v_t_prime) + self.epsilon), m_t, v_t

        return rule


def _average(old: Any, new: Any, beta: Any) -> Any:
    return beta * old + (1 - beta) * new
