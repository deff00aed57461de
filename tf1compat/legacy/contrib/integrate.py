"""Restores tf.contrib.integrate.

`odeint` is the method of Dormand and Prince (1980), with the error estimate and the interpolation of Shampine (1986).
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

__all__ = ["odeint", "odeint_fixed"]

Derivative = Callable[[tf.Tensor, tf.Tensor], tf.Tensor]

# Each stage's share of the step, and its weights for the slopes before it. The last row gives the solution.
_STAGES = (
    (1 / 5, [1 / 5]),
    (3 / 10, [3 / 40, 9 / 40]),
    (4 / 5, [44 / 45, -56 / 15, 32 / 9]),
    (8 / 9, [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729]),
    (1.0, [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656]),
    (1.0, [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84]),
)
_FOURTH_ORDER = (1951 / 21600, 0, 22642 / 50085, 451 / 720, -12231 / 42400, 649 / 6300, 1 / 60)
_ERROR = [low - high for low, high in zip(_FOURTH_ORDER, [*_STAGES[-1][1], 0], strict=True)]
# For half of the step.
_MIDPOINT = (
    *(6025192743 / 30085553152, 0, 51252292925 / 65400821598, -2691868925 / 45128329728),
    *(187940372067 / 1594534317056, -1776094331 / 19743644256, 11237099 / 235043384),
)
_OPTIONS = {"first_step": None, "safety": 0.9, "ifactor": 10.0, "dfactor": 0.2, "max_num_steps": 1000}


class _State(NamedTuple):
    """After an accepted step from `start` to `end`."""

    y: tf.Tensor
    slope: tf.Tensor
    start: tf.Tensor
    end: tf.Tensor
    next_step: tf.Tensor
    # Of the solution within that step, from the highest power down.
    polynomial: list[tf.Tensor]


def odeint(
    func: Derivative,
    y0: Any,
    t: Any,
    rtol: Any = 1e-06,
    atol: Any = 1e-12,
    method: str | None = None,
    options: dict[str, Any] | None = None,
    full_output: bool = False,
    name: str | None = None,
) -> Any:
    """Solves dy/dt = func(y, t), and gives y at each of the times `t`, of which the first is that of `y0`."""
    if method not in (None, "dopri5") or (options and method is None):
        raise ValueError(f"The only method is 'dopri5', and options need it named. Got {method!r}.")
    if unknown := (options or {}).keys() - _OPTIONS.keys():
        raise TypeError(f"dopri5 has no option {', '.join(sorted(unknown))}.")
    settings: dict[str, Any] = _OPTIONS | (options or {})
    with tf.name_scope(name, "odeint", [y0, t, rtol, atol]):
        y0, t = _checked(y0, t)
        rtol, atol = (tf.convert_to_tensor(each, y0.dtype.real_dtype) for each in (rtol, atol))

        def attempt(state: _State, ends: Any, ratios: Any, count: tf.Tensor) -> tuple[Any, ...]:
            checks = [
                tf.Assert(count < settings["max_num_steps"], ["max_num_steps exceeded"]),
                tf.Assert(state.end + state.next_step > state.end, ["underflow in dt", state.next_step]),
                tf.Assert(tf.reduce_all(tf.is_finite(tf.abs(state.y))), ["non-finite values in state `y`", state.y]),
            ]
            with tf.control_dependencies(checks):
                taken, error = _step(func, state)
            tolerance = atol + rtol * tf.maximum(tf.abs(state.y), tf.abs(taken.y))
            ratio = tf.sqrt(tf.reduce_mean(_squared(error) / tf.square(tolerance)))
            shrinking = tf.cast(ratio, t.dtype) ** (1 / 5) / settings["safety"]
            shrinking = tf.maximum(
                tf.cast(1 / settings["ifactor"], t.dtype), tf.minimum(shrinking, 1 / settings["dfactor"])
            )
            chosen = tf.nest.map_structure(lambda new, old: tf.cond(ratio <= 1, lambda: new, lambda: old), taken, state)
            history = ends.write(ends.size(), taken.end), ratios.write(ratios.size(), ratio)
            return chosen._replace(next_step=state.next_step / shrinking), *history, count + 1

        def advance(index: tf.Tensor, solution: Any, *rest: Any) -> tuple[Any, ...]:
            state, *history, _ = tf.while_loop(lambda state, *_: t[index] > state.end, attempt, (*rest, 0))
            fraction = tf.cast((t[index] - state.start) / (state.end - state.start), y0.dtype)
            value = tf.math.polyval(state.polynomial, fraction)
            return index + 1, solution.write(index, value), state, *history

        first_step = tf.convert_to_tensor(1.0 if settings["first_step"] is None else settings["first_step"], t.dtype)
        first = _State(y0, func(y0, t[0]), t[0], t[0], first_step, [y0] * 5)
        solution = tf.TensorArray(y0.dtype, tf.size(t)).write(0, y0)
        history = [tf.TensorArray(dtype, 0, dynamic_size=True) for dtype in (t.dtype, rtol.dtype)]
        _, solution, _, ends, ratios = tf.while_loop(
            lambda i, *_: i < tf.size(t), advance, (1, solution, first, *history)
        )
        y = solution.stack(name="y")
        y.set_shape(t.shape.concatenate(y0.shape))
        if not full_output:
            return y
        return y, {
            "num_func_evals": 6 * ends.size() + 1,
            "integrate_points": ends.stack(),
            "error_ratio": ratios.stack(),
        }


def _step(func: Derivative, state: _State) -> tuple[_State, tf.Tensor]:
    """The state after the next step, and an estimate of its error."""
    size, slopes = tf.cast(state.next_step, state.y.dtype), [state.slope]

    def change(weights: Sequence[float]) -> tf.Tensor:
        return tf.add_n([(size * weight) * slope for weight, slope in zip(weights, slopes, strict=True) if weight])

    for share, weights in _STAGES:
        y = state.y + change(weights)
        slopes.append(func(y, state.end + share * state.next_step))
    # The quartic through both ends and the midpoint, with the slopes at both ends.
    to_middle, to_end, first, last = change(_MIDPOINT) / 2, y - state.y, size * slopes[0], size * slopes[-1]
    polynomial = [
        2 * (last - first) - 8 * to_end + 16 * to_middle,
        5 * first - 3 * last + 14 * to_end - 32 * to_middle,
        last - 4 * first - 5 * to_end + 16 * to_middle,
        first,
        state.y,
    ]
    return _State(y, slopes[-1], state.end, state.end + state.next_step, state.next_step, polynomial), change(_ERROR)


def _squared(x: tf.Tensor) -> tf.Tensor:
    return tf.square(tf.real(x)) + tf.square(tf.imag(x)) if x.dtype.is_complex else tf.square(x)


def odeint_fixed(
    func: Derivative, y0: Any, t: Any, dt: Any = None, method: str = "rk4", name: str | None = None
) -> Any:
    """Like `odeint`, with equal steps of at most `dt`, or else one for each interval. `method` is rk4 or midpoint."""
    if method not in ("rk4", "midpoint"):
        raise ValueError(f"method must be 'rk4' or 'midpoint', not {method!r}.")
    with tf.name_scope(name, "odeint_fixed", [y0, t, dt]):
        y0, t = _checked(y0, t)
        lengths = t[1:] - t[:-1]
        steps = lengths if dt is None else tf.convert_to_tensor(dt, dtype_hint=tf.float64) * tf.ones_like(lengths)

        def through(y: tf.Tensor, interval: Sequence[tf.Tensor]) -> tf.Tensor:
            start, length, longest = interval

            count = tf.ceil(length / longest)
            size = length / count

            def step(y: tf.Tensor, done: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
                now = start + done * size
                scale = tf.cast(size, y.dtype)
                first = func(y, now)
                second = func(y + scale * first / 2, now + size / 2)
                if method == "midpoint":
                    return y + scale * second, done + 1
                third = func(y + scale * second / 2, now + size / 2)
                fourth = func(y + scale * third, now + size)
                return y + (first + 2 * second + 2 * third + fourth) * (scale / 6), done + 1

            return tf.while_loop(lambda _, done: done < count, step, (y, tf.zeros_like(length)))[0]

        y = tf.concat([[y0], tf.scan(through, (t[:-1], lengths, steps), y0)], 0)
        y.set_shape(t.shape.concatenate(y0.shape))
        return y


def _checked(y0: Any, t: Any) -> tuple[tf.Tensor, tf.Tensor]:
    y0, t = tf.convert_to_tensor(y0, name="y0"), tf.convert_to_tensor(t, dtype_hint=tf.float64, name="t")
    if not (y0.dtype.is_floating or y0.dtype.is_complex) or not t.dtype.is_floating:
        raise TypeError(f"y0 must be real or complex and t real, not {y0.dtype.name} and {t.dtype.name}.")
    with tf.control_dependencies([tf.Assert(tf.reduce_all(t[1:] > t[:-1]), ["`t` must be monotonic increasing"])]):
        return y0, tf.identity(t)
