"""Makes the runs that a verdict needs, and no more."""

import collections
import functools
import re
import signal
import tempfile
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from tf1compat.audit import project
from tf1compat.errors import CannotVerifyError, SetupError
from tf1compat.logs.folder import shown
from tf1compat.messages import say
from tf1compat.verify import judgement, losses, packages, reference
from tf1compat.verify.recording import Recording
from tf1compat.verify.report import DIFFERENT, NOT_REPEATABLE, SAME, Report
from tf1compat.verify.runs import Runs

_NOTE = re.compile(r"tf1compat: (.+:\d+: .+)")
_ERROR = re.compile(r"[\w.]*(Error|Exception|Exit|Interrupt)\w*(:|$)")


def verify(
    target: Sequence[str],
    steps: int,
    logdir: Path,
    python: str | None,
    version: str = "1.15.5",
    is_python_2: bool = False,
) -> Report:
    """`target` is the script or `-m MODULE`, with its arguments. Without `python`, the reference is set up here."""
    report = Report(list(target), steps, logdir, version)
    try:
        if python is None:
            _refuse_python_2(target[0])
            reference.set_up()  # first, since it may be impossible
        with tempfile.TemporaryDirectory(prefix="tf1compat-runs-") as scratch:
            _Verification(Runs(Path(scratch), logdir, target, steps, version, is_python_2), python, report).decide()
    except (CannotVerifyError, SetupError) as error:
        report.reason = str(error)
    return report


def _refuse_python_2(script: str) -> None:
    if evidence := project.era_of(script)[0].python_2:
        raise CannotVerifyError(
            f"this project is Python 2, going by {evidence.what} at {evidence.place}. "
            "Name a Python 2.7 that has its TensorFlow with --reference."
        )


class _Verification:
    def __init__(self, runs: Runs, python: str | None, report: Report) -> None:
        self._runs, self._report = runs, report
        self._name = f"TensorFlow {report.reference}"
        # Ours is first, since it shows which of the project's files the script uses.
        say("running it under tf1compat.")
        self._ours = runs.ours("tf1compat")
        report.notes = [note[1] for line in _lines(self._ours) if (note := _NOTE.search(line))]
        if self._ours.ending == "eager":
            raise CannotVerifyError("the script turns on eager execution, and verify compares only what sessions run.")
        needs = packages.Needs([], []) if python else self._needs()
        self._run_reference = functools.partial(
            runs.reference, python or reference.set_up(needs.requirements), last_on_path=needs.folders
        )
        self._nudged = functools.cache(self._run_nudged)
        say(f"running it on {self._name}.")
        self._reference = self._run_reference("reference")

    def decide(self) -> None:
        report, sides = self._report, (self._reference, self._ours)
        report.steps = min(side.steps for side in sides)
        report.plot = losses.record(*sides, report.logdir, self._name)
        report.judgement = judgement.judge(self._reference, self._ours, self._nudged)
        report.reason = self._failure()
        if finding := report.judgement.first:
            report.own_difference = self._own_difference(finding)
            report.verdict = NOT_REPEATABLE if report.own_difference else DIFFERENT
            if finding.kind == judgement.DRAWS and not report.own_difference:
                report.from_reference_weights = self._from_reference_weights()
        elif not report.reason:
            if not {"fetch", "loss", "weight"} & report.judgement.compared.keys():
                raise CannotVerifyError("the script ended before any session had computed a number or trained.")
            report.verdict = SAME

    def _needs(self) -> packages.Needs:
        target = self._report.command
        files = self._ours.files
        return packages.needed_by(files, target[1:2]) if target[0] == "-m" else packages.needed_by([*files, target[0]])

    def _run_nudged(self) -> Recording:
        say(f"running it on {self._name} with the weights' last bits changed, to see what rounding does.")
        return self._run_reference("reference-nudged", nudges_weights=True)

    def _own_difference(self, finding: judgement.Finding) -> judgement.Measure | None:
        # A small set often has one order under two seeds, and a race may always end one way among few threads.
        for attempt in (1,) if finding.kind in (judgement.VARIABLES, judgement.DRAWS) else (1, 2):
            say(f"running it on {self._name} again, to see whether it repeats itself.")
            repeated = self._run_reference(
                "reference-again",
                hash_seed=attempt,
                more_threads=attempt > 1,
                saves_initial_weights=finding.kind == judgement.DRAWS,
            )
            if measure := judgement.own_difference(self._reference, repeated, finding):
                return measure
        return None

    def _from_reference_weights(self) -> judgement.Judgement | None:
        say("running it under tf1compat from the reference's initial weights.")
        again = self._runs.ours("tf1compat-from-reference-weights", loads_initial_weights=True)
        rest = judgement.judge(self._reference, again, self._nudged, ignored=["seed"])
        return rest if rest.first or not (again.has_failed or self._reference.has_failed) else None

    def _failure(self) -> str | None:
        sides = {f"on {self._name}": self._reference, "under tf1compat": self._ours}
        failures = [
            f"{where} it ended after {run.steps} steps, with {_last_error(run)} (see {shown(run.output)})"
            for where, run in sides.items()
            if run.has_failed
        ]
        return "; and ".join(failures) + "." if failures else None


def _lines(run: Recording) -> Iterator[str]:
    with open(run.output, encoding="utf-8", errors="replace") as file:
        yield from (run.original(line.rstrip()) for line in file)


def _last_error(run: Recording) -> str:
    errors = collections.deque((line for line in _lines(run) if _ERROR.match(line)), maxlen=1)
    if run.status < 0:
        return f"the signal {signal.Signals(-run.status).name}"
    return textwrap.shorten(errors[0], 300) if errors else f"status {run.status}"
