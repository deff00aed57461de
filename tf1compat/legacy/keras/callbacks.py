"""The callbacks that both old Keras versions shared, and tf-keras has changed."""

from typing import Any

import numpy as np
from tf_keras.src import callbacks

__all__ = ["CSVLogger", "EarlyStopping"]


class CSVLogger(callbacks.CSVLogger):
    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        """Without validation, tf-keras would add empty `val_` columns."""
        self.keys: list[str] = self.keys or sorted(logs or {})
        super().on_epoch_end(epoch, logs)


class EarlyStopping(callbacks.EarlyStopping):
    """It starts from `baseline`, and puts the best weights back only if it is what ends the training."""

    def __init__(
        self,
        monitor: str = "val_loss",
        min_delta: float = 0,
        patience: int = 0,
        verbose: int = 0,
        mode: str = "auto",
        baseline: float | None = None,
        restore_best_weights: bool = False,
    ) -> None:
        if mode not in ("min", "max"):
            mode = "max" if "acc" in monitor else "min"
        super().__init__(monitor, min_delta, patience, verbose, mode, baseline, restore_best_weights)

    def on_train_begin(self, logs: Any = None) -> None:
        self.wait = self.stopped_epoch = 0
        worst = np.inf if self.monitor_op == np.less else -np.inf
        self.best = worst if self.baseline is None else self.baseline

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        current = self.get_monitor_value(logs)
        if current is None:
            return
        if self._is_improvement(current, self.best):
            self.best, self.wait = current, 0
            if self.restore_best_weights:
                self.best_weights = self.model.get_weights()
            return
        self.wait += 1
        if self.wait >= self.patience:
            self.stopped_epoch, self.model.stop_training = epoch, True
            if self.restore_best_weights and self.best_weights is not None:
                self.model.set_weights(self.best_weights)

    def on_train_end(self, logs: Any = None) -> None:
        if self.stopped_epoch and self.verbose:
            print(f"Epoch {self.stopped_epoch + 1:05d}: early stopping")


def save_after_samples(checkpoint: Any, batch: int, logs: Any = None) -> None:
    """ModelCheckpoint's step, for a `save_freq` that is a number. tf-keras counts batches."""
    if checkpoint.save_freq != "epoch":
        seen = getattr(checkpoint, "_samples_since_saving", 0) + (logs or {}).get("size", 1)
        checkpoint._samples_since_saving = seen if seen < checkpoint.save_freq else 0
        if seen >= checkpoint.save_freq:
            checkpoint._save_model(epoch=checkpoint._current_epoch, batch=batch, logs=logs)
