"""Decides which distances between two runs count as a difference, and of what kind."""

import itertools
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tf1compat.verify import comparison
from tf1compat.verify.comparison import Measure
from tf1compat.verify.recording import ROLES, Recording

# Within this relative distance, two values are the same.
TOLERANCE = 1e-4
HALF_PRECISION_TOLERANCE = 1e-2
# Rounding may take a value that the script sees this many times past its tolerance before it counts as a difference.
ROUNDING_ALLOWANCE = 10
# A distance is rounding if the reference, nudged, strays at least this share of it.
ROUNDING_SHARE = 0.1
# What is left where float32 numbers near 1 cancel, as in the mean of standardized values. It is all rounding.
RESIDUE = 1e-6

VARIABLES, DRAWS, INPUT, STEPS = "other variables", "other draws", "other input data", "other steps"
ARITHMETIC, ROUNDING = "other arithmetic", "rounding that grows"
_RESULTS = ("preview", "fetch", "loss")
_KINDS = {"variable": VARIABLES, "seed": DRAWS, "initial": DRAWS, "steps": STEPS}
_KINDS |= dict.fromkeys(("constant", "feed", "input"), INPUT)
_KINDS |= dict.fromkeys((*_RESULTS, "weight"), ARITHMETIC)
_BEFORE_A_STEP = ("variable", "seed", "initial")


class Finding(NamedTuple):
    measure: Measure
    kind: str


@dataclass
class Judgement:
    first: Finding | None = None
    # How many things of each role were compared before it.
    compared: dict[str, int] = field(default_factory=dict)
    # The farthest that a value which the script sees was from the reference's.
    largest_error: float = 0.0
    # Weights that are past the tolerance through rounding alone, with no effect on what the script sees.
    straying_weights: dict[str, None] = field(default_factory=dict)
    # Fetches that differ, but only since nothing orders them before or after their step's update.
    racing_fetches: dict[str, None] = field(default_factory=dict)


def judge(
    reference: Recording, ours: Recording, nudged: Callable[[], Recording], ignored: Collection[str] = ()
) -> Judgement:
    """`nudged` gives a run of the reference whose weights were changed in their last bits. It is called if needed."""
    judgement = Judgement()
    sensitivity = _Sensitivity(reference, nudged)
    has_rounded = False
    for measures in comparison.compare(reference, ours):
        has_results = any(measure.role in _RESULTS for measure in measures)
        racing: list[Measure] = []
        for measure in (each for each in measures if each.role not in ignored):
            is_result = measure.role in _RESULTS or (measure.role == "weight" and not has_results)
            if measure.error > _tolerance(measure):
                kind = _KINDS[measure.role]
                # Data can only depend on rounding once something has been computed.
                may_be_rounding = kind == ARITHMETIC or (has_rounded and measure.role in ROLES)
                is_residue = measure.role in _RESULTS and measure.distance <= RESIDUE and "float" in measure.dtype
                # Equal numbers cancel exactly, so a nudge cannot move such a zero.
                is_zero = is_residue and "0" in (measure.expected, measure.found)
                is_rounding = may_be_rounding and (is_zero or sensitivity.explains(measure))
                if is_residue and is_rounding:
                    continue
                if measure.may_race and not (is_rounding and "float" in measure.dtype):
                    racing.append(measure)
                    continue
                if not is_rounding:
                    # If the weights differ too, a loss that differs did not merely race, and it shows the line better.
                    loss = next((each for each in racing if each.role == "loss"), measure)
                    judgement.first = Finding(loss if measure.role == "weight" else measure, kind)
                elif measure.role == "weight" and not is_result:
                    judgement.straying_weights[measure.name] = None
                elif _is_gross(measure):
                    judgement.first = Finding(measure, ROUNDING)
            if judgement.first:
                return judgement
            has_rounded |= _KINDS[measure.role] == ARITHMETIC and measure.error > 0
            judgement.compared[measure.role] = judgement.compared.get(measure.role, 0) + 1
            if is_result:
                judgement.largest_error = max(judgement.largest_error, measure.error)
        judgement.racing_fetches |= {each.name: None for each in racing if each.role == "fetch"}
    return judgement


def own_difference(reference: Recording, repeated: Recording, finding: Finding) -> Measure | None:
    """Where two runs of the reference part, if that can account for `finding`."""
    found = finding.measure
    for measure in itertools.chain.from_iterable(comparison.compare(reference, repeated)):
        # Data that is left to chance may happen to be the same for a while.
        if _position(measure) > _position(found) and _KINDS[found.role] not in (INPUT, STEPS):
            break
        is_same_thing = (measure.step, measure.role, measure.name) == (found.step, found.role, found.name)
        # A weight may stray by rounding alone, which says nothing about the rest.
        if (_is_gross(measure) and measure.role != "weight" and not measure.may_race) or (
            is_same_thing and measure.error >= ROUNDING_SHARE * found.error
        ):
            return measure
    return None


class _Sensitivity:
    """How far rounding alone moves each value, on the reference itself."""

    def __init__(self, reference: Recording, nudged: Callable[[], Recording]) -> None:
        def steps() -> Iterator[list[Measure]]:
            yield from comparison.compare(reference, nudged())

        self._steps = steps()
        self._steps_read = 0
        self._largest: dict[tuple[str, str], float] = {}

    def explains(self, measure: Measure) -> bool:
        # One step further, since a jump such as a unit's turning off may come a little later there.
        while self._steps_read <= measure.step:
            self._steps_read += 1
            for each in next(self._steps, ()):
                self._largest[each.role, each.name] = max(self._largest.get((each.role, each.name), 0.0), each.error)
        return self._largest.get((measure.role, measure.name), 0.0) >= ROUNDING_SHARE * measure.error


def _tolerance(measure: Measure) -> float:
    return HALF_PRECISION_TOLERANCE if measure.dtype.endswith("float16") else TOLERANCE


def _is_gross(measure: Measure) -> bool:
    return measure.error > ROUNDING_ALLOWANCE * _tolerance(measure)


def _position(measure: Measure) -> float:
    """What precedes a step is numbered with the step before it."""
    return measure.step + (0.5 if measure.role in _BEFORE_A_STEP else 0)
