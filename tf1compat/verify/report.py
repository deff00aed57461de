"""The verdict, as a few lines and as JSON."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tf1compat.logs.folder import shown
from tf1compat.verify.comparison import Measure
from tf1compat.verify.judgement import ROUNDING, Judgement

SAME, DIFFERENT, NOT_REPEATABLE, FAILED = "same", "different", "not repeatable", "failed"
REPORT_FILE = "verify.json"

_SUBJECTS = {
    "variable": "the variable {}",
    "seed": "the seed of {}",
    "initial": "the initial value of {}",
    "constant": "the constant {}",
    "feed": "the value fed to {}",
    "input": "the data that {} read",
    "preview": "the value of {}",
    "fetch": "the fetched value of {}",
    "loss": "the loss {}",
    "weight": "the variable {}",
    "steps": "{}",
}
_COUNTED = {
    "initial value": ["initial"],
    "seed": ["seed"],
    "input": ["constant", "feed", "input"],
    "result": ["fetch", "loss"],
    "updated variable": ["weight"],
}


@dataclass
class Report:
    command: list[str]
    steps_wanted: int
    logdir: Path
    reference: str  # its version of TensorFlow
    verdict: str = FAILED
    steps: int = 0
    judgement: Judgement = field(default_factory=Judgement)
    # Where two runs of the reference part.
    own_difference: Measure | None = None
    # Where the draws differ: how the rest compares.
    from_reference_weights: Judgement | None = None
    # Why a run, or the comparison, could not be finished.
    reason: str | None = None
    # What `tf1compat run` said about the script's lines.
    notes: list[str] = field(default_factory=list)
    plot: Path | None = None

    def as_json(self) -> dict[str, Any]:
        rest = self.from_reference_weights
        return {
            "verdict": self.verdict,
            "first": _first_as_json(self.judgement) if self.verdict == DIFFERENT else None,
            "steps": self.steps,
            "compared": self.judgement.compared,
            "largest_error": self.judgement.largest_error,
            "straying_weights": list(self.judgement.straying_weights),
            "racing_fetches": list(self.judgement.racing_fetches),
            "reference_parts_at": _as_json(self.own_difference) if self.own_difference else None,
            "from_reference_weights": rest and {"agrees": not rest.first, "first": _first_as_json(rest)},
            "reason": self.reason,
            "notes": self.notes,
            "command": self.command,
            "reference": self.reference,
            "logdir": str(self.logdir),
            "plot": self.plot and str(self.plot),
        }

    def as_text(self) -> str:
        lines = self._verdict_lines()
        if self.reason and self.verdict != FAILED:
            lines.append(f"Also, {self.reason}")
        lines += [f"tf1compat run says: {note}" for note in self.notes[:3]]
        if len(self.notes) > 3:
            lines.append(f"It has {_counted(len(self.notes) - 3, 'more note')}.")
        lines.append(f"The losses are in {shown(self.plot)}, beside each run's output." if self.plot else "")
        return "\n".join(filter(None, lines))

    def _verdict_lines(self) -> list[str]:
        name, first = f"TensorFlow {self.reference}", self.judgement.first
        if self.verdict == FAILED:
            return [f"Failed: {self.reason}"]
        if self.own_difference:
            return [
                f"Not repeatable: two runs on {name} differ from each other, so there is nothing to compare with.",
                _sentence(self.own_difference, "in one run", "in the other"),
                "Look for a seed from the clock, an unseeded generator, threads, or the order of a set.",
            ]
        if first:
            sides = f"on {self.reference}", "under tf1compat"
            lines = [f"Different from {name}: {first.kind}.", _sentence(first.measure, *sides)]
            if first.kind == ROUNDING:
                lines.append(f"{name} strays as far from itself when the last bits of its weights are changed.")
            if rest := self.from_reference_weights:
                outcome = f"still differs. {_sentence(rest.first.measure, *sides)}" if rest.first else "agrees."
                lines.append(f"From the reference's initial weights, the rest {outcome}")
            return lines
        return self._agreement_lines(name)

    def _agreement_lines(self, name: str) -> list[str]:
        counts = {noun: sum(self.judgement.compared.get(role, 0) for role in roles) for noun, roles in _COUNTED.items()}
        listed = ", ".join(_counted(count, noun) for noun, count in counts.items() if count)
        ending = ", after which the script ends" if self.steps < self.steps_wanted else ""
        error = self.judgement.largest_error
        closeness = f"agree to a relative {error:.1e}" if error else "are equal"
        lines = [
            f"Same as {name} for {_counted(self.steps, 'training step')}{ending}.",
            f"Compared: {listed}. The results {closeness}.",
        ]
        if straying := list(self.judgement.straying_weights):
            others = f" and {_counted(len(straying) - 1, 'other variable')}" if straying[1:] else ""
            lines.append(f"Rounding moves {straying[0]}{others} further, as it does on {self.reference} itself.")
        if racing := list(self.judgement.racing_fetches):
            lines.append(
                f"The fetch of {racing[0]} races with its step's update, and the runs saw different sides of it."
            )
        return lines


def _sentence(measure: Measure, one_side: str, other_side: str) -> str:
    when = f"at step {measure.step}" if measure.step else "before the first step"
    if measure.expected != measure.found:
        how = f"is {measure.expected} {one_side}, and {measure.found} {other_side}"
    else:
        how = "differs" + (f" by a relative {measure.error:.1e}" if math.isfinite(measure.error) else "")
    text = f"{when}, {_SUBJECTS[measure.role].format(measure.name)} {how}."
    return f"{measure.place}: {text}" if measure.place else text[0].upper() + text[1:]


def _first_as_json(judgement: Judgement) -> dict[str, Any] | None:
    return {**_as_json(judgement.first.measure), "kind": judgement.first.kind} if judgement.first else None


def _as_json(measure: Measure) -> dict[str, Any]:
    file, line = measure.place or (None, None)
    return {
        "step": measure.step,
        "name": measure.name,
        "what": measure.role,
        "file": file and shown(Path(file)),
        "line": line,
        "error": measure.error if math.isfinite(measure.error) else None,
        "expected": measure.expected or None,
        "found": measure.found or None,
    }


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
