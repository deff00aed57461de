"""`run.json`: what a run was, and what its curves stand for. A folder without it still plots."""

import contextlib
import io
import json
import platform
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import tf1compat
from tf1compat import decoding, messages
from tf1compat.logs import layout
from tf1compat.logs.folder import replacing

_MAX_BYTES = 64 * 2**20
_LIBRARIES = ("tensorflow", "tf_keras", "numpy", "scipy", "pandas")


@dataclass
class Legend:
    """What one curve stands for."""

    label: str  # the variable that it belongs to, or else the layer or scope
    source: str  # FILE:LINE
    watched_as: str = ""
    # Whether evaluation runs computed it. Its steps then count those runs.
    evaluation: bool = False


@dataclass
class Description:
    command: list[str] = field(default_factory=lambda: list(sys.orig_argv))
    # The processes of one command share it.
    run_id: str = ""
    seeds: dict[str, list[int]] = field(default_factory=dict)
    steps_per_epoch: float | None = None
    curves: dict[str, Legend] = field(default_factory=dict)

    def add_seed(self, generator: str, seed: int) -> None:
        seeds = self.seeds.setdefault(generator, [])
        if seed not in seeds and len(seeds) < layout.MAX_SEEDS:
            seeds.append(seed)

    def write(self, folder: Path) -> None:
        content = asdict(self) | {"versions": _versions(), "notes": messages.said()}
        with replacing(folder / layout.DESCRIPTION_FILE) as partial:
            partial.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def read(folder: Path, quietly: bool = False) -> Description:
    """The parts that drawing needs. A file that cannot be read costs only the labels, and a note says so."""
    path = folder / layout.DESCRIPTION_FILE
    if not path.is_file():
        return Description()
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise ValueError(f"it has more than {_MAX_BYTES // 2**20} MiB")
        with io.BufferedReader(io.FileIO(path), decoding.SAMPLE_BYTES) as binary:
            return _parsed(json.load(decoding.open_text(binary)))
    except (KeyError, TypeError, AttributeError):
        cause = "it does not describe curves"
    except (OSError, ValueError, RecursionError) as error:
        cause = str(error)
    if not quietly:
        messages.say(f"cannot read {path}, so the curves have no labels: {cause}.")
    return Description()


def _parsed(content: Any) -> Description:
    curves = {
        name: Legend(
            " ".join(str(each.get("label") or name).split())[: layout.MAX_NAME_LENGTH],
            str(each.get("source")),
            str(each.get("watched_as")),
            bool(each.get("evaluation")),
        )
        for name, each in content["curves"].items()
    }
    steps = content.get("steps_per_epoch")
    is_count = isinstance(steps, int | float) and 0 < steps < sys.maxsize
    return Description(run_id=str(content.get("run_id")), steps_per_epoch=steps if is_count else None, curves=curves)


def _versions() -> dict[str, str]:
    """Of the libraries that this process has loaded."""
    versions = {"tf1compat": tf1compat.__version__, "python": platform.python_version()}
    for name in _LIBRARIES:
        with contextlib.suppress(KeyError):
            versions[name] = str(vars(sys.modules.get(name, sys))["__version__"])
    return versions
