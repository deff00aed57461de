"""The callbacks of standalone Keras that tf-keras has changed, and the logs that they are given."""

import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from tf_keras.src import callbacks
from tf_keras.src.utils.generic_utils import Progbar

__all__ = ["BaseLogger", "CallbackList", "History", "ModelCheckpoint", "ProgbarLogger", "np"]


class Logs(dict[str, Any]):
    """Values under the keys of Keras 2.2, such as `acc`. Those of 2.3, such as `accuracy`, find them too."""

    def __init__(self, synonyms: dict[str, str], **values: Any) -> None:
        super().__init__(values)
        self._synonyms = synonyms

    def __missing__(self, key: str) -> Any:
        if self._synonyms.get(key) in self:
            return self[self._synonyms[key]]
        raise KeyError(key)

    def get(self, key: str, default: Any = None) -> Any:
        return super().get(key if key in self else self._synonyms.get(key, key), default)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def _handler(callback: Any, hook: str) -> Callable[..., object]:
    """The callback's method for `hook`. Callbacks written for 2.2.4 have only older hooks, such as `on_batch_end`."""
    older = hook.replace("train_batch", "batch")
    handler = getattr(callback, hook, None)
    if handler is None or getattr(handler, "__func__", None) is getattr(callbacks.Callback, hook):
        return getattr(callback, older, lambda *_: None)
    return handler


def _broadcaster(hook: str) -> Callable[..., None]:
    def call_each(self: "CallbackList", *args: Any, logs: Any = None) -> None:
        arguments = args if len(args) > ("batch" in hook or "epoch" in hook) else (*args, {} if logs is None else logs)
        for callback in self.callbacks:
            _handler(callback, hook)(*arguments)

    return call_each


class CallbackList:
    """Passes each event on to its callbacks. Unlike tf-keras's, it hands them the logs uncopied, to edit."""

    def __init__(self, callbacks: Iterable[Any] | None = None, queue_length: int = 10) -> None:
        self.callbacks = list(callbacks or ())
        self.queue_length = queue_length

    def __iter__(self) -> Iterator[Any]:
        return iter(self.callbacks)

    def append(self, callback: Any) -> None:
        self.callbacks.append(callback)

    def set_params(self, params: dict[str, Any]) -> None:
        self.params = params
        for callback in self.callbacks:
            callback.set_params(params)

    def set_model(self, model: Any) -> None:
        self.model = model
        for callback in self.callbacks:
            callback.set_model(model)

    on_epoch_begin, on_epoch_end = _broadcaster("on_epoch_begin"), _broadcaster("on_epoch_end")
    on_train_begin, on_train_end = _broadcaster("on_train_begin"), _broadcaster("on_train_end")
    on_test_begin, on_test_end = _broadcaster("on_test_begin"), _broadcaster("on_test_end")
    on_predict_begin, on_predict_end = _broadcaster("on_predict_begin"), _broadcaster("on_predict_end")
    on_train_batch_begin = on_batch_begin = _broadcaster("on_train_batch_begin")
    on_train_batch_end = on_batch_end = _broadcaster("on_train_batch_end")
    on_test_batch_begin, on_test_batch_end = _broadcaster("on_test_batch_begin"), _broadcaster("on_test_batch_end")
    on_predict_batch_begin, on_predict_batch_end = (
        _broadcaster("on_predict_batch_begin"),
        _broadcaster("on_predict_batch_end"),
    )


class BaseLogger(callbacks.BaseLogger):
    def on_batch_end(self, batch: int, logs: Any = None) -> None:
        """Sums in float64, as NumPy did unasked. `json` takes such means, and no float32."""
        logs = logs or {}
        super().on_batch_end(batch, {**logs, "size": np.int64(logs.get("size", 0))})


class History(callbacks.Callback):
    def __init__(self) -> None:
        super().__init__()
        self.epoch: list[int] = []
        self.history: dict[str, list[Any]] = {}

    def on_train_begin(self, logs: Any = None) -> None:
        self.epoch = []
        self.history = Logs(getattr(self.model, "_metric_synonyms", {}))

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        self.epoch.append(epoch)
        for name, value in (logs or {}).items():
            self.history.setdefault(name, []).append(value)


class ProgbarLogger(callbacks.Callback):
    def __init__(self, count_mode: str = "samples", stateful_metrics: Iterable[str] | None = None) -> None:
        super().__init__()
        if count_mode not in ("samples", "steps"):
            raise ValueError(f"count_mode must be 'samples' or 'steps', not {count_mode!r}.")
        self.use_steps = count_mode == "steps"
        self.stateful_metrics = set(stateful_metrics or ())

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self.verbose, self.seen, self._start = self.params["verbose"], 0, time.time()
        self.target = self.params["steps" if self.use_steps else "samples"]
        if self.verbose:
            print(f"Epoch {epoch + 1}/{self.params['epochs']}")
            self.progbar = Progbar(self.target, stateful_metrics=self.params["metrics"])
            self._means = BaseLogger(self.stateful_metrics)
            self._means.set_params(self.params)
            self._means.on_epoch_begin(epoch)

    def on_batch_end(self, batch: int, logs: Any = None) -> None:
        self.seen += 1 if self.use_steps else logs.get("size", 0)
        if self.verbose == 1 and self.seen < self.target:
            means: dict[str, Any] = {}
            self._means.on_batch_end(batch, logs)
            self._means.on_epoch_end(0, means)
            self.progbar.update(self.seen, self._shown(means))

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if self.verbose == 1:
            self.progbar.update(self.seen, self._shown(logs), finalize=True)
        elif self.verbose == 2:
            values = (f" - {name}: {value:.4{'f' if value > 1e-3 else 'e'}}" for name, value in self._shown(logs))
            print(f" - {time.time() - self._start:.0f}s", *values, sep="", flush=True)

    def _shown(self, logs: dict[str, Any]) -> list[tuple[str, float]]:
        return [(name, np.mean(logs[name])) for name in self.params["metrics"] if name in logs]


class ModelCheckpoint(callbacks.Callback):
    def __init__(
        self,
        filepath: Any,
        monitor: str = "val_loss",
        verbose: int = 0,
        save_best_only: bool = False,
        save_weights_only: bool = False,
        mode: str = "auto",
        period: int = 1,
    ) -> None:
        super().__init__()
        self.filepath, self.monitor, self.verbose, self.period = filepath, monitor, verbose, period
        self.save_best_only, self.save_weights_only = save_best_only, save_weights_only
        self.epochs_since_last_save = 0
        higher_is_better = mode == "max" or (mode != "min" and ("acc" in monitor or monitor.startswith("fmeasure")))
        self.monitor_op: np.ufunc = np.greater if higher_is_better else np.less
        self.best = -np.inf if higher_is_better else np.inf

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        logs = {} if logs is None else logs
        self.epochs_since_last_save += 1
        if self.epochs_since_last_save < self.period:
            return
        self.epochs_since_last_save = 0
        path = str(self.filepath).format_map(Logs(getattr(logs, "_synonyms", {}), **logs, epoch=epoch + 1))
        reason = ""
        if self.save_best_only:
            current = logs.get(self.monitor)
            if current is None:
                warnings.warn(f"The logs have no {self.monitor}, so no model is saved.", RuntimeWarning, stacklevel=1)
                return
            if not self.monitor_op(current, self.best):
                self._report(epoch, f"{self.monitor} did not improve from {self.best:.5f}")
                return
            reason, self.best = f"{self.monitor} improved from {self.best:.5f} to {current:.5f}, ", current
        self._report(epoch, f"{reason}saving model to {path}")
        (self.model.save_weights if self.save_weights_only else self.model.save)(path, overwrite=True)

    def _report(self, epoch: int, event: str) -> None:
        if self.verbose:
            print(f"\nEpoch {epoch + 1:05d}: {event}")
