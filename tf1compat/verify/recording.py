"""Reads what the recorder wrote, one training step at a time."""

import base64
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tf1compat.origins import Place

# What a run's record holds, in the order in which one thing follows from another.
ROLES = ("constant", "feed", "input", "preview", "fetch", "loss", "weight")


class Value(NamedTuple):
    """An array, as far as the recorder kept it."""

    name: str
    # The line that built its op.
    place: Place | None
    shape: tuple[int, ...]
    dtype: str
    # Of its text, or of the places and kinds of its numbers that are not finite.
    digest: str
    sketch: np.ndarray
    # Its element, if it has just one.
    number: float | None
    # Whether it may have read weights that its step had already changed. Its preview, if any, has read the old ones.
    may_race: bool


class Seed(NamedTuple):
    name: str
    place: Place | None
    op_type: str
    seed: tuple[int, int]


class Run(NamedTuple):
    place: Place | None
    values: dict[str, list[Value]]  # by role


@dataclass
class Stretch:
    """A training step, with all that happened since the one before. The last one may lack the step."""

    seeds: list[Seed] = field(default_factory=list)
    initial_values: list[Value] = field(default_factory=list)
    other_runs: list[Run] = field(default_factory=list)
    step: Run | None = None


@dataclass
class Recording:
    """One finished run of the script."""

    records: Path
    output: Path  # what it printed
    status: int
    # Turns the path of a file, as the run saw it, into the user's.
    original: Callable[[str], str] = str
    steps: int = 0
    # Why it ended: "steps", "eager", "exit", or None if it died.
    ending: str | None = None
    # The files of the project that it had imported.
    files: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for record in self._records():
            self.steps += record["kind"] == "step"
            if record["kind"] == "end":
                self.ending, self.files = record["reason"], list(map(self.original, record["files"]))

    @property
    def has_failed(self) -> bool:
        return self.ending != "steps" and self.status != 0

    def stretches(self) -> Iterator[Stretch]:
        stretch = Stretch()
        for record in self._records():
            if record["kind"] == "seeds":
                stretch.seeds += map(_seed, record["seeds"])
            elif record["kind"] == "initial":
                stretch.initial_values += map(_value, record["initial"])
            elif record["kind"] == "run":
                stretch.other_runs.append(_run(record))
            elif record["kind"] == "step":
                stretch.step = _run(record)
                yield stretch
                stretch = Stretch()
        yield stretch

    def _records(self) -> Iterator[dict[str, Any]]:
        with open(self.records, "rb") as file:
            # A process that was killed may have left half a line.
            yield from (json.loads(line, object_hook=self._with_place) for line in file if line.endswith(b"\n"))

    def _with_place(self, record: dict[str, Any]) -> dict[str, Any]:
        if place := record.get("place"):
            record["place"] = Place(self.original(place[0]), place[1])
        return record


def _seed(record: dict[str, Any]) -> Seed:
    return Seed(record["name"], record["place"], record["type"], tuple(record["seed"]))


def _value(record: dict[str, Any]) -> Value:
    sketch = np.frombuffer(base64.b64decode(record.get("sketch", "")))
    known = record["name"], record["place"], tuple(record["shape"]), record["dtype"], record["digest"]
    return Value(*known, sketch, record.get("number"), record.get("may_race", False))


def _run(record: dict[str, Any]) -> Run:
    return Run(record["place"], {role: list(map(_value, record.get(role, ()))) for role in ROLES})
