"""The loops behind `fit`, `evaluate` and `predict`, whatever the batches come from."""

from collections.abc import Callable, Container, Iterable
from typing import Any

import numpy as np
from tf_keras.src.utils.generic_utils import Progbar

from tf1compat.legacy.keras.standalone.callbacks import BaseLogger, CallbackList, History, Logs, ProgbarLogger
from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.feeding import Batch


def training_callbacks(model: Any, user_callbacks: Any, params: dict[str, Any], validation_data: Any) -> CallbackList:
    model.history = History()
    stateful = model.stateful_metric_names
    progress = [ProgbarLogger("samples" if params.get("samples") else "steps", stateful)] if params["verbose"] else []
    callbacks = CallbackList([BaseLogger(stateful), *progress, *(user_callbacks or ()), model.history])
    validated = [f"val_{name}" for name in model.metrics_names if params["do_validation"]]
    callbacks.set_model(getattr(model, "callback_model", None) or model)
    callbacks.set_params({**params, "metrics": [*model.metrics_names, *validated]})
    for callback in callbacks:
        callback.validation_data = validation_data
    return callbacks


def train(
    model: Any,
    batches: Callable[[], Iterable[Batch]],
    validate: Callable[[CallbackList], list[Any]] | None,
    callbacks: CallbackList,
    epochs: range,
    validation_freq: int | Container[int],
) -> History:
    stoppable_model = callbacks.model
    stoppable_model.stop_training = False
    callbacks.on_train_begin({})
    for epoch in epochs:
        model.reset_metrics()
        callbacks.on_epoch_begin(epoch, {})
        for index, (values, size) in enumerate(batches()):
            logs = Logs(model._metric_synonyms, batch=index, size=size)
            callbacks.on_train_batch_begin(index, logs)
            logs.update(zip(model.metrics_names, model._train_step(values), strict=True))
            callbacks.on_train_batch_end(index, logs)
            if stoppable_model.stop_training:
                break
        logs = Logs(model._metric_synonyms)
        is_due = (
            (epoch + 1) % validation_freq == 0 if isinstance(validation_freq, int) else epoch + 1 in validation_freq
        )
        if validate and is_due and not stoppable_model.stop_training:
            logs.update(zip((f"val_{name}" for name in model.metrics_names), validate(callbacks), strict=True))
        callbacks.on_epoch_end(epoch, logs)
        if stoppable_model.stop_training:
            break
    callbacks.on_train_end({})
    return model.history


def evaluate(model: Any, batches: Iterable[Batch], callbacks: Any, progress: Progbar | None = None) -> list[Any]:
    """Each metric's mean over the samples, or its last value if it keeps its own state."""
    callbacks = _as_callback_list(model, callbacks)
    model.reset_metrics()
    callbacks.on_test_begin({})
    rows, sizes = [], []
    for index, (values, size) in enumerate(batches):
        logs = Logs(model._metric_synonyms, batch=index, size=size)
        callbacks.on_test_batch_begin(index, logs)
        rows.append(model._test_step(values))
        sizes.append(size)
        logs.update(zip(model.metrics_names, rows[-1], strict=True))
        callbacks.on_test_batch_end(index, logs)
        _advance(progress, size)
    callbacks.on_test_end({})
    if not rows:
        raise ValueError("There are no samples to evaluate.")
    return [
        column[-1] if name in model.stateful_metric_names else np.average(np.array(column, float), 0, sizes)
        for name, column in zip(model.metrics_names, zip(*rows, strict=True), strict=True)
    ]


def predict(model: Any, batches: Iterable[Batch], callbacks: Any, progress: Progbar | None) -> Any:
    callbacks = _as_callback_list(model, callbacks)
    callbacks.on_predict_begin({})
    rows = []
    for index, (values, size) in enumerate(batches):
        callbacks.on_predict_batch_begin(index, {"batch": index, "size": size})
        rows.append(model._predict_step(values))
        callbacks.on_predict_batch_end(index, {"batch": index, "size": size, "outputs": rows[-1]})
        _advance(progress, size)
    callbacks.on_predict_end({})
    return shapes.single([np.concatenate(list(map(np.atleast_1d, column))) for column in zip(*rows, strict=True)])


def progress_bar(verbose: int, samples: int | None, steps: int | None) -> Progbar | None:
    return Progbar(samples or steps, unit_name="sample" if samples else "step") if verbose == 1 else None


def _advance(progress: Progbar | None, samples: int) -> None:
    if progress:
        progress.add(samples if progress.unit_name == "sample" else 1)


def _as_callback_list(model: Any, callbacks: Any) -> CallbackList:
    if not isinstance(callbacks, CallbackList):
        callbacks = CallbackList(callbacks)
        callbacks.set_model(model)
    return callbacks
