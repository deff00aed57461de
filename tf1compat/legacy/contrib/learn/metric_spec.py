"""Restores tf.contrib.learn.MetricSpec, which asks `evaluate` for a further metric."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

__all__ = ["MetricSpec"]

# The names under which a metric function may take each argument.
_PARAMETER_NAMES = {
    "labels": ("labels", "label", "targets", "target"),
    "predictions": ("predictions", "prediction", "logits", "logit"),
    "weights": ("weights", "weight"),
}


class MetricSpec(NamedTuple):
    """A metric function, and the keys that select its predictions, labels and weights."""

    metric_fn: Callable[..., Any]
    prediction_key: str | None = None
    label_key: str | None = None
    weight_key: str | None = None

    def create_metric_ops(self, inputs: Any, labels: Any, predictions: Any) -> Any:
        values = {
            "predictions": _pick(predictions, self.prediction_key, "prediction_key"),
            "labels": _pick(labels, self.label_key, "label_key"),
        }
        if self.weight_key:
            values["weights"] = _pick(inputs, self.weight_key, "weight_key")
        parameters = inspect.signature(self.metric_fn).parameters
        named = {name: value for role, value in values.items() for name in _PARAMETER_NAMES[role] if name in parameters}
        unnamed = [value for role, value in values.items() if parameters.keys().isdisjoint(_PARAMETER_NAMES[role])]
        return self.metric_fn(*unnamed, **named)


def _pick(tensors: Any, key: str | None, argument: str) -> Any:
    if not isinstance(tensors, dict):
        if key is not None:
            raise ValueError(f"{argument} is {key!r}, but there is one tensor and no dict to choose from.")
        return tensors
    if key is None:
        if len(tensors) != 1:
            raise ValueError(f"The metric needs a {argument}, one of {sorted(tensors)}.")
        (key,) = tensors
    if key not in tensors:
        raise KeyError(f"{argument} is {key!r}, which is not one of {sorted(tensors)}.")
    return tensors[key]
