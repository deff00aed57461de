"""Adam's arithmetic on whole tensors. A rule only chooses the size of the step."""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import tensorflow.compat.v1 as tf

from tf1compat.optimizers import variables
from tf1compat.optimizers.schedule import Scalars
from tf1compat.optimizers.settings import AdamSettings
from tf1compat.optimizers.update import Batch, Stage, Store, chain

# With an epsilon this large, sqrt(v) is negligible, so Adam's kernel takes a plain momentum step.
_HUGE_EPSILON = {tf.float32: 2.0**60, tf.float64: 2.0**400}


class StepSize(NamedTuple):
    """`w -= rate * m / (sqrt(v) + epsilon)` if adaptive, else `w -= rate * m`. Scalars, or an entry a variable."""

    rate: tf.Tensor
    epsilon: tf.Tensor
    is_adaptive: tf.Tensor


class Averages(NamedTuple):
    """The running averages of one variable's gradient. Only AMSGrad has `v_max`."""

    m: tf.Variable
    v: tf.Variable
    v_max: tf.Variable | None


def averages_of(variable: tf.Variable, settings: AdamSettings, store: Store) -> Averages:
    m, v = store.slot(variable, "m"), store.slot(variable, "v")
    return Averages(m, v, store.slot(variable, "v_max") if settings.amsgrad else None)


def moved_towards(average: tf.Tensor, value: tf.Tensor, beta: tf.Tensor) -> tf.Tensor:
    """One update of an exponential moving average with the decay rate `beta`."""
    return average + (1 - beta) * (value - average)


class Parameter(NamedTuple):
    variable: tf.Variable
    gradient: tf.Tensor
    averages: Averages


class Moments:
    """The stages that update the averages and the weights of a batch's variables."""

    def __init__(self, settings: AdamSettings, batch: Batch, store: Store) -> None:
        self._settings = settings
        self._global_step = batch.global_step
        self.parameters = [
            Parameter(variable, self._regularized_gradient(gradient, variable), averages_of(variable, settings, store))
            for variable, gradient in zip(batch.variables, batch.gradients, strict=True)
        ]

    def groups(self, scalars: Scalars, next_step: Callable[[], tuple[Scalars, StepSize]]) -> dict[str, Stage]:
        """`next_step` is called in the group that moves the weights, so that it sees the state of that moment."""
        return {
            "first_moment": lambda: [_first_moment(each, scalars) for each in self.parameters],
            "second_moment": lambda: [_second_moment(each, scalars) for each in self.parameters],
            "apply": lambda: self._then_increment_global_step(lambda: self._apply(*next_step())),
        }

    def fused(self, scalars: Scalars, size: StepSize) -> tf.Operation:
        """The three groups at once, in TensorFlow's Adam kernel where there is one for the variable."""

        @functools.cache
        def kernel_inputs(dtype: tf.DType) -> list[dict[str, tf.Tensor]]:
            return _kernel_inputs(scalars, size, dtype, len(self.parameters))

        def writes() -> Iterator[tf.Operation]:
            for index, (each, own_size) in enumerate(self._with_sizes(size)):
                if kernel := _kernel_for(each):
                    inputs = kernel_inputs(each.gradient.dtype)[index]
                    yield self._run_kernel(kernel, each, scalars, inputs)
                else:
                    with tf.control_dependencies([_first_moment(each, scalars), _second_moment(each, scalars)]):
                        moved = self._update_weights(each, scalars, own_size)
                    yield moved

        return self._then_increment_global_step(lambda: list(writes()))

    def _regularized_gradient(self, gradient: tf.Tensor | tf.IndexedSlices, variable: tf.Variable) -> tf.Tensor:
        gradient = variables.dense_gradient(gradient, variable)
        with variables.beside(variable):
            if self._settings.gradient_centralization and len(variable.shape) > 1:
                gradient -= tf.reduce_mean(gradient, list(range(len(variable.shape) - 1)), keepdims=True)
            if self._settings.decays(variable) and not self._settings.decoupled_weight_decay:
                gradient += self._settings.weight_decay * variables.read_weights(variable)
        return gradient

    def _then_increment_global_step(self, stage: Stage) -> tf.Operation:
        counting = [] if self._global_step is None else [lambda: variables.increment(self._global_step)]
        return chain([stage, *counting])

    def _with_sizes(self, size: StepSize) -> Iterator[tuple[Parameter, StepSize]]:
        entries = zip(*(_per_variable(value, len(self.parameters)) for value in size), strict=True)
        return zip(self.parameters, map(StepSize._make, entries), strict=True)

    def _apply(self, scalars: Scalars, size: StepSize) -> list[tf.Operation]:
        return [self._update_weights(each, scalars, own_size) for each, own_size in self._with_sizes(size)]

    def _has_decoupled_decay(self, variable: tf.Variable) -> bool:
        return self._settings.decoupled_weight_decay and self._settings.decays(variable)

    def _decayed_weights(self, variable: tf.Variable, scalars: Scalars) -> tf.Tensor:
        """The weights after decoupled weight decay."""
        weights = variables.read_weights(variable)
        if not self._has_decoupled_decay(variable):
            return weights
        with variables.beside(variable):
            return weights * tf.cast(1 - scalars.lr * self._settings.weight_decay, weights.dtype)

    def _update_weights(self, parameter: Parameter, scalars: Scalars, size: StepSize) -> tf.Operation:
        variable, gradient, (m, v, v_max) = parameter
        with variables.beside(variable):
            rate, epsilon = tf.cast(size.rate, gradient.dtype), tf.cast(size.epsilon, gradient.dtype)
            denominator = tf.sqrt(variables.read(v if v_max is None else v_max)) + epsilon
            step = rate * variables.read(m) / tf.where_v2(size.is_adaptive, denominator, 1)
            return variables.assign_weights(variable, self._decayed_weights(variable, scalars) - step)

    def _run_kernel(
        self, kernel: Callable[..., tf.Operation], parameter: Parameter, scalars: Scalars, inputs: dict[str, tf.Tensor]
    ) -> tf.Operation:
        variable, gradient, averages = parameter

        def run(copy: tf.Variable, *slots: tf.Variable) -> tf.Operation:
            handles = [each.handle if variables.is_resource(each) else each for each in (copy, *slots)]
            named = dict(zip(("var", "m", "v", "vhat"), handles, strict=False))
            return kernel(**named, **inputs, grad=gradient, use_locking=self._settings.use_locking)

        stages = [lambda: variables.on_each_copy(run, variable, *(each for each in averages if each is not None))]
        if self._has_decoupled_decay(variable):
            stages.insert(0, lambda: variables.assign(variable, self._decayed_weights(variable, scalars)))
        if variable.constraint:
            stages.append(lambda: variables.assign_weights(variable, variables.read(variable)))
        return chain(stages)


def _first_moment(parameter: Parameter, scalars: Scalars) -> tf.Operation:
    variable, gradient, (m, _, _) = parameter
    with variables.beside(variable):
        return variables.assign(m, moved_towards(variables.read(m), gradient, tf.cast(scalars.beta1, gradient.dtype)))


def _second_moment(parameter: Parameter, scalars: Scalars) -> tf.Operation:
    variable, gradient, (_, v, v_max) = parameter
    with variables.beside(variable):
        new_v = moved_towards(variables.read(v), tf.square(gradient), tf.cast(scalars.beta2, gradient.dtype))
        writes = [variables.assign(v, new_v)]
        if v_max is not None:
            writes.append(variables.assign(v_max, tf.maximum(variables.read(v_max), new_v)))
    return tf.group(writes)


def _kernel_for(parameter: Parameter) -> Callable[..., tf.Operation] | None:
    is_resource = variables.is_resource(parameter.variable)
    if parameter.variable.dtype.base_dtype != parameter.gradient.dtype:
        return None
    if parameter.averages.v_max is not None:
        return tf.raw_ops.ResourceApplyAdamWithAmsgrad if is_resource else None
    return tf.raw_ops.ResourceApplyAdam if is_resource else tf.raw_ops.ApplyAdam


def _kernel_inputs(scalars: Scalars, size: StepSize, dtype: tf.DType, count: int) -> list[dict[str, tf.Tensor]]:
    """With both beta powers 0 the kernel corrects no bias, and its `lr` is the whole rate."""
    huge = tf.constant(_HUGE_EPSILON[dtype], tf.float64)
    rates = tf.cast(tf.where_v2(size.is_adaptive, size.rate, size.rate * huge), dtype)
    epsilons = tf.cast(tf.where_v2(size.is_adaptive, size.epsilon, huge), dtype)
    zero, beta1, beta2 = tf.zeros([], dtype), tf.cast(scalars.beta1, dtype), tf.cast(scalars.beta2, dtype)
    return [
        {"beta1_power": zero, "beta2_power": zero, "beta1": beta1, "beta2": beta2, "lr": rate, "epsilon": epsilon}
        for rate, epsilon in zip(_per_variable(rates, count), _per_variable(epsilons, count), strict=True)
    ]


def _per_variable(value: tf.Tensor, count: int) -> list[tf.Tensor]:
    return tf.unstack(value) if value.shape.rank else [value] * count
