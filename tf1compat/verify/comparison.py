"""Pairs what two recordings hold, and measures how far apart each pair is."""

import collections
import itertools
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from tf1compat.origins import Place
from tf1compat.verify.recording import ROLES, Recording, Run, Seed, Stretch, Value

# A weight's error is relative to how far training has moved it, plus this share of its size.
_SHARE_OF_SIZE = 0.02

_Item = TypeVar("_Item")


class Measure(NamedTuple):
    """One thing that both runs have, or that one lacks."""

    # 0 for what precedes training. A run between two steps counts towards the later one.
    step: int
    # "variable", "seed", "initial", "steps", or one of `recording.ROLES`.
    role: str
    name: str
    place: Place | None
    # The relative distance. It is infinite where things must match exactly, and do not.
    error: float
    # The two sides, for a reader.
    expected: str = ""
    found: str = ""
    dtype: str = "float32"
    may_race: bool = False
    # The absolute distance.
    distance: float = math.inf


def compare(reference: Recording, other: Recording) -> Iterator[list[Measure]]:
    """The measures of each step, in the order in which things happened, for as long as both runs lasted."""
    variables = _Variables()
    for step, (expected, found) in enumerate(zip(reference.stretches(), other.stretches(), strict=False), 1):
        has_step = expected.step is not None and found.step is not None
        # A run that has crashed, or has been stopped, lacks things for that reason alone.
        have_ended = all(each.ending == "exit" and not each.has_failed for each in (reference, other))
        is_whole = has_step or (have_ended and not expected.step and not found.step)
        measures = [*_compare_seeds(step - 1, expected.seeds, found.seeds)]
        measures += variables.compare_initial(step - 1, expected, found, is_whole)
        measures.sort(key=lambda measure: measure.role != "variable")  # another model explains all the rest
        for runs in _paired_runs(expected.other_runs, found.other_runs):
            measures += _compare_runs(step, *runs, variables)
        if expected.step and found.step:
            measures += _compare_runs(step, expected.step, found.step, variables)
        elif (only := expected.step or found.step) and not (other if expected.step else reference).has_failed:
            lasted = [str(each.steps) + (" or more" if each.ending == "steps" else "") for each in (reference, other)]
            measures.append(Measure(step, "steps", "the number of steps", only.place, math.inf, lasted[0], lasted[1]))
        yield measures


def losses(reference: Recording, other: Recording) -> Iterator[list[tuple[Value, Value]]]:
    """Each step's losses on both sides. Where none is known, the first single number that it fetched stands for it."""
    for expected, found in zip(reference.stretches(), other.stretches(), strict=False):
        if expected.step and found.step:
            known, fetched = (_paired_tensors(expected.step.values[r], found.step.values[r]) for r in ("loss", "fetch"))
            yield known or [pair for pair in fetched if pair[0].number is not None and _is_inexact(pair[0])][:1]


def _compare_seeds(step: int, expected: list[Seed], found: list[Seed]) -> Iterator[Measure]:
    """A random op that only one side builds is no difference in itself. If it matters, the values will tell."""
    common = collections.Counter(each.seed for each in expected) & collections.Counter(each.seed for each in found)
    yield from (Measure(step, "seed", each.name, each.place, 0.0) for each in found if each.seed in common)
    unmatched = [[each for each in side if each.seed not in common] for side in (expected, found)]
    for first, second in _paired_by(lambda each: each.op_type, *unmatched):
        yield Measure(
            step, "seed", first.name, second.place or first.place, math.inf, str(first.seed), str(second.seed)
        )


class _Variables:
    """Pairs variables by name, and remembers where each started."""

    def __init__(self) -> None:
        self._starts: dict[str, Value] = {}

    def compare_initial(self, step: int, expected: Stretch, found: Stretch, is_whole: bool) -> Iterator[Measure]:
        self._starts.update((value.name, value) for value in expected.initial_values)
        pairs = _paired_by(_name, expected.initial_values, found.initial_values)
        for first, second in pairs:
            role = "initial" if first.shape == second.shape else "variable"
            yield _measure(step, role, first, second, second.place or first.place)
        if not is_whole:
            return
        # Frameworks differ in when they initialize a variable, so only what a step lacks is missing.
        sides = [each.step.values["weight"] if each.step else each.initial_values for each in (expected, found)]
        names = [{value.name for value in side} for side in sides]
        lacking, extra = ([each for each in sides[side] if each.name not in names[1 - side]] for side in (0, 1))
        for one, another in itertools.zip_longest(lacking, extra):
            shown = [f"{each.name} of shape {list(each.shape)}" if each else "nothing" for each in (one, another)]
            yield Measure(step, "variable", (one or another).name, (another or one).place, math.inf, shown[0], shown[1])

    def scale_of(self, weight: Value) -> float:
        """An update is small beside its weight, so an error in it would be lost in the weight's own size."""
        start = self._starts.get(weight.name)
        if start is None or start.shape != weight.shape:
            return _norm(weight.sketch)
        return _norm(weight.sketch - start.sketch) + _SHARE_OF_SIZE * _norm(weight.sketch)


def _compare_runs(step: int, expected: Run, found: Run, variables: _Variables) -> Iterator[Measure]:
    for role in ROLES:
        sides = expected.values[role], found.values[role]
        if role in ("weight", "preview"):
            pairs = _paired_by(_name, *sides)
        elif role == "constant":  # the two releases build other constants for their own use
            pairs = _paired_by(lambda each: (each.name, each.shape, _file(each.place)), *sides)
        else:
            pairs = _paired_tensors(*sides)
        for first, second in pairs:
            # Fed data comes from the line of the run. Anything else comes from the line that built it.
            place = found.place if role == "feed" else second.place or first.place or found.place
            yield _measure(step, role, first, second, place, variables.scale_of(first) if role == "weight" else None)


def _measure(
    step: int, role: str, expected: Value, found: Value, place: Place | None, scale: float | None = None
) -> Measure:
    shown = ["" if each.number is None else f"{each.number:.7g}" for each in (expected, found)]
    distance = math.inf
    if expected.shape != found.shape and (expected.number is None or found.number is None or role == "variable"):
        error, shown = math.inf, [f"shape {list(each.shape)}" for each in (expected, found)]
    elif expected.digest != found.digest or expected.sketch.size != found.sketch.size:
        error = math.inf
    elif not (distance := _norm(expected.sketch - found.sketch)):
        error = 0.0
    elif _is_inexact(expected) or _is_inexact(found):
        error = distance / (scale or max(_norm(expected.sketch), _norm(found.sketch)))
    else:
        error = math.inf
    may_race = expected.may_race or found.may_race
    return Measure(step, role, expected.name, place, error, shown[0], shown[1], expected.dtype, may_race, distance)


def _paired_runs(expected: list[Run], found: list[Run]) -> list[tuple[Run, Run]]:
    """By file, since Pythons disagree on the line of a call that spans several."""

    def kind(run: Run) -> Hashable:
        return _file(run.place), len(run.values["fetch"])

    counts = [collections.Counter(map(kind, side)) for side in (expected, found)]

    def key(run: Run) -> Hashable:
        # A script that logs by the clock makes other runs each time, which their order alone would pair wrongly.
        is_in_step = counts[0][kind(run)] == counts[1][kind(run)]
        return kind(run) if is_in_step else (kind(run), *map(_name, run.values["fetch"]))

    return _paired_by(key, expected, found)


def _paired_tensors(expected: list[Value], found: list[Value]) -> list[tuple[Value, Value]]:
    """The two releases name some ops differently, and their frameworks feed and fetch some tensors of their own."""
    if sorted(map(_name, expected)) != sorted(map(_name, found)) and [*map(_form, expected)] == [*map(_form, found)]:
        return list(zip(expected, found, strict=True))
    named = {*map(_name, expected)} & {*map(_name, found)}
    others = [[each for each in side if each.name not in named] for side in (expected, found)]
    counts = [collections.Counter(map(_form, side)) for side in others]
    clear = [[each for each in side if counts[0][_form(each)] == counts[1][_form(each)]] for side in others]
    return _paired_by(_name, expected, found) + _paired_by(_form, *clear)


def _paired_by(
    key: Callable[[_Item], Hashable], expected: Sequence[_Item], found: Sequence[_Item]
) -> list[tuple[_Item, _Item]]:
    """The nth item with a key on one side goes with the nth on the other."""
    waiting: dict[Hashable, collections.deque[_Item]] = collections.defaultdict(collections.deque)
    for item in found:
        waiting[key(item)].append(item)
    return [(item, waiting[key(item)].popleft()) for item in expected if waiting[key(item)]]


def _name(value: Value) -> str:
    return value.name


def _form(value: Value) -> Hashable:
    return value.shape, _is_inexact(value)


def _file(place: Place | None) -> str | None:
    """Only its name, since an installed package lies in another folder on each side."""
    return place.file.rpartition("/")[2] if place else None


def _is_inexact(value: Value) -> bool:
    return "float" in value.dtype or "complex" in value.dtype


def _norm(sketch: np.ndarray) -> float:
    return math.hypot(*sketch.tolist())
