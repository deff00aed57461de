"""Restores tf.contrib.opt.ScipyOptimizerInterface and its base class, ExternalOptimizerInterface."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import scipy.optimize
import tensorflow.compat.v1 as tf

__all__ = ["ExternalOptimizerInterface", "ScipyOptimizerInterface"]

_Function = Callable[[np.ndarray], Any]
# What the interface passes to SciPy itself -> the argument to use instead.
_RESERVED = {
    "fun": "loss",
    "x0": "var_list",
    "jac": "loss",
    "bounds": "var_to_bounds",
    "constraints": "equalities or inequalities",
    "callback": "step_callback, of minimize",
}


class ExternalOptimizerInterface:
    """Presents the variables as one vector. A subclass implements `_minimize`."""

    def __init__(
        self,
        loss: tf.Tensor,
        var_list: Sequence[tf.Variable] | None = None,
        equalities: Sequence[tf.Tensor] | None = None,
        inequalities: Sequence[tf.Tensor] | None = None,
        var_to_bounds: Mapping[tf.Variable, tuple[Any, Any]] | None = None,
        **optimizer_kwargs: Any,
    ) -> None:
        self.optimizer_kwargs = optimizer_kwargs
        self._loss = loss
        self._vars = list(tf.trainable_variables() if var_list is None else var_list)
        if not self._vars:
            raise ValueError("There are no variables to optimize.")
        self._shapes = [variable.shape.as_list() for variable in self._vars]
        self._ends = np.cumsum([variable.shape.num_elements() for variable in self._vars])
        self._packed_bounds = None if var_to_bounds is None else self._pack_bounds(var_to_bounds)
        self._packed_var = _pack(self._vars)
        self._packed_loss_grad = self._gradient(loss)
        self._equalities = [(each, self._gradient(each)) for each in equalities or ()]
        self._inequalities = [(each, self._gradient(each)) for each in inequalities or ()]
        self._new_values = [tf.placeholder(variable.dtype.base_dtype) for variable in self._vars]
        self._updates = [variable.assign(new) for variable, new in zip(self._vars, self._new_values, strict=True)]
        self._can_feed = all(variable.dtype != variable.dtype.base_dtype for variable in self._vars)

    def minimize(
        self,
        session: tf.Session | None = None,
        feed_dict: Mapping[Any, Any] | None = None,
        fetches: Sequence[Any] | None = None,
        step_callback: _Function | None = None,
        loss_callback: Callable[..., Any] | None = None,
        **run_kwargs: Any,
    ) -> None:
        """Minimizes, and stores the result in the variables.

        `loss_callback` gets the values of `fetches` at every evaluation of the loss, and `step_callback` gets the
        vector after every step.
        """
        session = session or tf.get_default_session()
        if session is None:
            raise ValueError("minimize needs a session: pass one, or call it inside `with tf.Session():`.")

        def evaluate(tensors: list[Any], point: np.ndarray) -> list[Any]:
            return session.run(tensors, {**self._set_variables(point, session), **(feed_dict or {})})

        def loss_and_gradient(point: np.ndarray) -> list[Any]:
            values = evaluate([self._loss, self._packed_loss_grad, *(fetches or ())], point)
            if loss_callback:
                loss_callback(*values[2:])
            return values[:2]

        def function_of(tensor: tf.Tensor) -> _Function:
            return lambda point: evaluate([tensor], point)

        best = self._minimize(
            initial_val=session.run(self._packed_var),
            loss_grad_func=loss_and_gradient,
            equality_funcs=[function_of(value) for value, _ in self._equalities],
            equality_grad_funcs=[function_of(gradient) for _, gradient in self._equalities],
            inequality_funcs=[function_of(value) for value, _ in self._inequalities],
            inequality_grad_funcs=[function_of(gradient) for _, gradient in self._inequalities],
            packed_bounds=self._packed_bounds,
            step_callback=step_callback or (lambda point: None),
            optimizer_kwargs=self.optimizer_kwargs,
        )
        session.run(self._updates, self._unpack(best, self._new_values), **run_kwargs)

    def _minimize(self, **problem: Any) -> np.ndarray:
        """The best vector. The arguments are those of `ScipyOptimizerInterface._minimize`."""
        raise NotImplementedError("A subclass of ExternalOptimizerInterface must implement _minimize.")

    def _set_variables(self, point: np.ndarray, session: tf.Session) -> dict[Any, np.ndarray]:
        """Returns the feed that sets the variables to `point`. Resource variables cannot be fed, and are assigned."""
        if self._can_feed:
            return self._unpack(point, self._vars)
        session.run(self._updates, self._unpack(point, self._new_values))
        return {}

    def _unpack(self, vector: np.ndarray, keys: Sequence[Any]) -> dict[Any, np.ndarray]:
        parts = np.split(np.asarray(vector), self._ends[:-1])
        return {key: part.reshape(shape) for key, part, shape in zip(keys, parts, self._shapes, strict=True)}

    def _gradient(self, tensor: tf.Tensor) -> tf.Tensor:
        pairs = zip(tf.gradients(tensor, self._vars), self._vars, strict=True)
        return _pack([tf.zeros_like(variable) if gradient is None else gradient for gradient, variable in pairs])

    def _pack_bounds(self, var_to_bounds: Mapping[tf.Variable, tuple[Any, Any]]) -> list[tuple[float, float]]:
        bounds: list[tuple[float, float]] = []
        for variable, shape in zip(self._vars, self._shapes, strict=True):
            low, high = var_to_bounds.get(variable, (-np.inf, np.inf))
            bounds += zip(np.broadcast_to(low, shape).flat, np.broadcast_to(high, shape).flat, strict=True)
        return bounds


class ScipyOptimizerInterface(ExternalOptimizerInterface):
    """Minimizes with `scipy.optimize.minimize`, which gets the further keywords. The default method is L-BFGS-B."""

    def _minimize(  # type: ignore[override]
        self,
        initial_val: np.ndarray,
        loss_grad_func: _Function,
        equality_funcs: Sequence[_Function],
        equality_grad_funcs: Sequence[_Function],
        inequality_funcs: Sequence[_Function],
        inequality_grad_funcs: Sequence[_Function],
        packed_bounds: Any,
        step_callback: _Function,
        optimizer_kwargs: Mapping[str, Any],
    ) -> np.ndarray:
        for keyword in _RESERVED.keys() & optimizer_kwargs.keys():
            raise ValueError(f"SciPy's `{keyword}` cannot be given directly: it is made from {_RESERVED[keyword]}.")

        # Today's SciPy would otherwise compute in float32 where the variables do.
        def in_float64(function: _Function) -> _Function:
            return lambda point: np.asarray(function(point)[0], np.float64)

        def loss_and_gradient(point: np.ndarray) -> tuple[Any, ...]:
            return tuple(np.asarray(value, np.float64) for value in loss_grad_func(point))

        constraints = [
            {"type": kind, "fun": in_float64(value), "jac": in_float64(gradient)}
            for kind, values, gradients in (
                ("eq", equality_funcs, equality_grad_funcs),
                ("ineq", inequality_funcs, inequality_grad_funcs),
            )
            for value, gradient in zip(values, gradients, strict=True)
        ]
        result = scipy.optimize.minimize(
            loss_and_gradient,
            initial_val.astype(np.float64),
            jac=True,
            bounds=packed_bounds,
            constraints=constraints,
            callback=step_callback,
            **{"method": "L-BFGS-B", **optimizer_kwargs},
        )
        _log_result(result)
        return result.x


def _pack(tensors: Sequence[Any]) -> tf.Tensor:
    return tf.concat([tf.reshape(tensor, [-1]) for tensor in tensors], 0)


def _log_result(result: scipy.optimize.OptimizeResult) -> None:
    lines = ["Optimization terminated with:", f"Message: {result.message}", f"Objective function value: {result.fun:f}"]
    counts = {"nit": "iterations", "nfev": "functions evaluations"}
    lines += [f"Number of {label}: {result[key]}" for key, label in counts.items() if key in result]
    tf.logging.info("%s", "\n  ".join(lines))
