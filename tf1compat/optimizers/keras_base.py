"""The Keras front end: state as `weights`, and any rule as `get_updates`."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend
from tf_keras.src.optimizers import optimizer_v1
from tf_keras.src.optimizers.schedules import learning_rate_schedule as schedules

from tf1compat.errors import UsageError
from tf1compat.optimizers import variables
from tf1compat.optimizers.arguments import accepted_by
from tf1compat.optimizers.reporting import Reporting, require_graph_mode
from tf1compat.optimizers.settings import AdamSettings
from tf1compat.optimizers.update import Batch, Update, chain

# A setting -> its name in Keras, where it is a variable that callbacks can set.
_KERAS_VARIABLES = {"learning_rate": "lr", "beta1": "beta_1", "beta2": "beta_2", "decay": "decay"}


class WeightStore:
    """Keeps state in the order in which it was made, which is the order of a saved model's optimizer weights."""

    def __init__(self, scope: str) -> None:
        self._scope = scope
        self._made: dict[tuple[Any, str], tf.Variable] = {}

    @property
    def weights(self) -> list[tf.Variable]:
        return list(self._made.values())

    def slot(self, variable: tf.Variable, name: str) -> tf.Variable:
        dtype = variables.working_dtype(variable)
        return self._colocated(variable, name, variable.shape, dtype, variables.is_resource(variable))

    def scalar_slot(self, variable: tf.Variable, name: str, dtype: tf.DType) -> tf.Variable:
        return self._colocated(variable, name, [], dtype, True)

    def shared(self, weights: list[tf.Variable], name: str, dtype: tf.DType) -> tf.Variable:
        key = frozenset(variable.ref() for variable in weights), name
        if key not in self._made:
            # Keras wants `iterations` before there is an update, so the first step counter is made early.
            early = self._made.pop((frozenset(), name), None)
            self._made[key] = self.make(name, lambda: tf.zeros([], dtype)) if early is None else early
        return self._made[key]

    def make(self, name: str, initial_value: Any, use_resource: bool = True) -> tf.Variable:
        with tf.init_scope(), tf.name_scope(f"{self._scope}/"):
            variable = tf.Variable(initial_value, name=name, trainable=False, use_resource=use_resource)
        backend.track_variable(variable)
        return variable

    def _colocated(self, variable: tf.Variable, name: str, shape: Any, dtype: tf.DType, resource: bool) -> tf.Variable:
        key = variable.ref(), name
        if key not in self._made:
            with variables.beside(variable):
                self._made[key] = self.make(f"{variable.op.name}/{name}", lambda: tf.zeros(shape, dtype), resource)
        return self._made[key]


class KerasOptimizer(optimizer_v1.Optimizer, Reporting):
    """A Keras optimizer whose update is a sequence of op groups."""

    def __init__(self, clipnorm: float | None, clipvalue: float | None) -> None:
        require_graph_mode(self)
        optimizer_v1.Optimizer.__init__(self, **clipping_limits(clipnorm, clipvalue))
        Reporting.__init__(self)
        self._store = WeightStore(type(self).__name__)

    def get_updates(self, loss: tf.Tensor, params: list[tf.Variable]) -> list[tf.Operation]:
        params = list({variable.ref(): variable for variable in params}.values())
        self.updates = []
        if params:  # a frozen model has none
            with tf.name_scope(type(self).__name__):
                self._make_state(params)
                update = self._reported(self._update(loss, params))
                # Keras reports the loss from the same run, so it must have read the weights first.
                self.updates = [chain(update.fused, after=loss, name="update")]
        self.weights = self._state()
        return self.updates

    def _create_all_weights(self, params: list[tf.Variable]) -> None:
        """`load_model` calls this, before it sets the weights."""
        self._make_state(params)
        self.weights = self._state()

    def _state(self) -> list[tf.Variable]:
        return self._store.weights

    def _make_state(self, params: list[tf.Variable]) -> None:
        raise NotImplementedError

    def _update(self, loss: tf.Tensor, params: list[tf.Variable]) -> Update:
        raise NotImplementedError


class AdamLikeOptimizer(KerasOptimizer):
    """Has `lr`, `beta_1`, `beta_2`, `decay` and `iterations` as variables."""

    lr: Any

    def __init__(self, settings_class: type[AdamSettings], arguments: Mapping[str, Any]) -> None:
        """`arguments` are those of the subclass's constructor, by their Keras names."""
        super().__init__(arguments["clipnorm"], arguments["clipvalue"])
        lr = arguments["lr"] if arguments["learning_rate"] is None else arguments["learning_rate"]
        lr = schedules.deserialize(lr, use_legacy_format=True) if isinstance(lr, dict) else lr
        renamed = {"learning_rate": lr, "beta1": arguments["beta_1"], "beta2": arguments["beta_2"]}
        try:
            self._given = settings_class(**accepted_by(settings_class, arguments) | renamed)
        except UsageError as error:
            setting, _, problem = str(error).partition(" ")
            raise UsageError(f"{_KERAS_VARIABLES.get(setting, setting)} {problem}") from None
        self.epsilon, self.amsgrad = self._given.epsilon, self._given.amsgrad
        self.iterations = self._store.shared([], "step", tf.int64)
        for setting, name in _KERAS_VARIABLES.items():
            value = getattr(self._given, setting)
            is_number = isinstance(value, float)
            setattr(self, name, self._store.make(name, tf.constant(value, tf.float64)) if is_number else value)

    @property
    def learning_rate(self) -> Any:
        return self.lr

    def get_config(self) -> dict[str, Any]:
        config = super().get_config()
        for field in dataclasses.fields(self._given):
            name = _KERAS_VARIABLES.get(field.name, field.name)
            config[name] = _config_value(name, getattr(self._settings(), field.name))
        return config

    def _batch(self, loss: tf.Tensor, params: list[tf.Variable]) -> Batch:
        # No gradient is passed on until all are there, so none is computed from weights that have moved.
        return Batch(params, tf.tuple(self.get_gradients(loss, params)))

    def _settings(self) -> Any:
        adjusted = {setting: getattr(self, name) for setting, name in _KERAS_VARIABLES.items()}
        return dataclasses.replace(self._given, epsilon=self.epsilon, **adjusted)


def clipping_limits(clipnorm: float | None, clipvalue: float | None) -> dict[str, float]:
    """The limits that are set. Keras clips whenever the attribute exists, even if it is None."""
    limits = {"clipnorm": clipnorm, "clipvalue": clipvalue}
    return {name: limit for name, limit in limits.items() if limit is not None}


def _config_value(name: str, value: Any) -> Any:
    if isinstance(value, schedules.LearningRateSchedule):
        return schedules.serialize(value, use_legacy_format=True)
    if callable(value):
        raise UsageError(f"{name} is a function, which cannot be saved. Use a LearningRateSchedule.")
    return float(backend.get_value(value)) if tf.is_tensor(value) else value
