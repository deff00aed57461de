"""The private names of Keras's backend and training loop that wrappers and explainers use."""

from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend

from tf1compat.legacy.keras.standalone.engine import feeding, objectives


def _live(read: Callable[[], Any], write: Callable[[Any], Any]) -> property:
    """A view passes reads and assignments of such a name on."""
    return property(lambda _: read(), lambda _, value: write(value))


_SESSION = _live(lambda: getattr(backend._SESSION, "session", None), backend.set_session)
_EPSILON = _live(backend.epsilon, backend.set_epsilon)
_FLOATX = _live(backend.floatx, backend.set_floatx)
_IMAGE_DATA_FORMAT = _live(backend.image_data_format, backend.set_image_data_format)
_MANUAL_VAR_INIT = _live(lambda: backend._MANUAL_VAR_INIT, backend.manual_variable_initialization)


def weighted_masked_objective(fn: Callable[..., Any] | None) -> Callable[..., Any] | None:
    def weighted(y_true: Any, y_pred: Any, weights: Any, mask: Any = None) -> Any:
        mask = None if mask is None else tf.cast(mask, backend.floatx())
        return objectives.weighted_mean(fn(y_true, y_pred), weights, mask)  # type: ignore[misc]

    return None if fn is None else weighted


def check_array_length_consistency(inputs: Any, targets: Any, weights: Any = None) -> None:
    feeding.sample_count([each for arrays in (inputs, targets, weights) for each in arrays or ()])


def collect_metrics(metrics: Any, output_names: Sequence[str]) -> list[list[Any]]:
    return objectives.metrics_per_output(metrics, list(output_names))
