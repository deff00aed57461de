"""How a run ended, and its `summary.json`."""

import enum
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tf1compat.training.output import run_folder


class Status(enum.Enum):
    FINISHED = "finished"
    INTERRUPTED = "interrupted"
    DIVERGED = "diverged"


@dataclass(frozen=True)
class Result:
    folder: Path
    status: Status
    steps: int
    checkpoint_step: int
    measured: dict[str, Any]
    settings: dict[str, Any]

    def write(self) -> None:
        # JSON has no NaN or infinity.
        measured = {
            name: None if isinstance(value, float) and not math.isfinite(value) else value
            for name, value in self.measured.items()
        }
        progress = {"status": self.status.value, "steps": self.steps, "checkpoint_step": self.checkpoint_step}
        run_folder.write_whole(
            self.folder / run_folder.SUMMARY_FILE, json.dumps(progress | measured | self.settings, indent=2) + "\n"
        )
