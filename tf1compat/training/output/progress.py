"""Shows how far a run is: a bar on a terminal, and otherwise a line now and then."""

import sys
import time
from collections.abc import Mapping
from typing import Any

from tqdm import tqdm

from tf1compat.messages import say

_SHOWN = ("loss", "test_loss", "test_accuracy")
_LINES_PER_RUN = 10
_MAX_SECONDS_BETWEEN_LINES = 15


class Progress:
    def __init__(self, start: int, total: int) -> None:
        if start:
            say(f"resuming from the checkpoint of step {start}")
        self._total = total
        self._latest: dict[str, float] = {}
        self._last_line = (start, time.monotonic())
        is_terminal = sys.stderr.isatty()
        self._bar = (
            tqdm(initial=start, total=total, unit="step", dynamic_ncols=True, leave=False) if is_terminal else None
        )

    def show(self, step: int, values: Mapping[str, Any]) -> None:
        self._latest |= {name: values[name] for name in _SHOWN if name in values}
        if self._bar is not None:
            self._bar.set_postfix_str(self._text(), refresh=False)
            self._bar.update(step - self._bar.n)
        elif self._is_line_due(step):
            self._last_line = (step, time.monotonic())
            say(f"step {step}/{self._total}: {self._text()}")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _is_line_due(self, step: int) -> bool:
        last_step, last_time = self._last_line
        is_far = (step - last_step) * _LINES_PER_RUN >= self._total or step == self._total
        return is_far or time.monotonic() - last_time >= _MAX_SECONDS_BETWEEN_LINES

    def _text(self) -> str:
        return ", ".join(f"{name} {value:.4g}" for name, value in self._latest.items())
