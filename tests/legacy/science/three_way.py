"""Holds generated programs to the rule: the old library's result, or today's with a note, and never a third.

A generator is a script in tests/goldens/ that calls `generated_programs.main`. A test gives it to `check`. To try more
programs than its golden keeps, which needs the oracle:

    .venv/bin/python -m tests.legacy.science.three_way numpy_programs COUNT [SEED]
"""

import collections
import importlib
import json
import math
import re
import subprocess
import sys

from tests.harness import ROOT, Outcome

GOLDENS = ROOT / "tests" / "goldens"
_NOTE = re.compile(r"^tf1compat: .*\bgenerated\.py:(\d+): ", re.MULTILINE)
# Releases and processors round sums and functions such as `exp` differently, by a few units in the last place.
_TOLERANCES = {"float16": 4e-3, "float32": 2e-6, "complex64": 2e-6}
_WIDE_TOLERANCE = 1e-11

OLD, REFUSED, NOTED = "the old result", "an error on the old release", "today's result, with a note or advice"
SILENT, THIRD, NEEDLESS = "today's result, in silence", "a third result", "the old result, with a note"
FAULTS = (SILENT, THIRD)


def check(project, generator):
    """Fails unless every program of the golden keeps the rule. Returns verdict -> programs."""
    script = GOLDENS / f"{generator}.py"
    old = json.loads(script.with_suffix(".json").read_text())
    plain, ours = _run(sys.executable, script).result, project.tf1compat("run", script)
    verdicts = judge(old, plain, ours)
    faults = _explain(verdicts, FAULTS, old, plain, ours.result)
    assert not faults, "\n".join(faults[:20])
    return verdicts


def judge(old, plain, ours):
    """Verdict -> programs. `old` and `plain` are results, and `ours` is the whole outcome, with its notes."""
    results = ours.result
    assert list(old) == list(plain) == list(results), "The golden is stale, or the generator depends on the release."
    noted = set(map(int, _NOTE.findall(ours.stderr)))
    verdicts = collections.defaultdict(list)
    for line, program in enumerate(old, 1):
        verdicts[_verdict(old[program], plain[program], results[program], line in noted)].append(program)
    return verdicts


def _verdict(old, plain, ours, is_noted):
    if _is_error(old):
        return REFUSED  # no working script did this
    if is_same(ours, old):
        return NEEDLESS if is_noted else OLD
    if is_same(ours, plain) or (_is_error(ours) and _is_error(plain)):
        return NOTED if is_noted or (_is_error(ours) and "advised" in ours) else SILENT
    return THIRD


def _is_error(outcome):
    return isinstance(outcome, dict) and "error" in outcome


def is_same(left, right, tolerance=_WIDE_TOLERANCE):
    """Whether two descriptions have the same types and, but for rounding, the same values."""
    if type(left) is not type(right):
        return False
    if isinstance(left, dict):
        return left.keys() == right.keys() and all(
            is_same(left[name], right[name], _TOLERANCES.get(name.partition("[")[0], tolerance)) for name in left
        )
    if isinstance(left, list):
        return len(left) == len(right) and all(is_same(*pair, tolerance) for pair in zip(left, right, strict=True))
    if isinstance(left, float):
        both_nan = math.isnan(left) and math.isnan(right)
        return both_nan or math.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance)
    return left == right


def _explain(verdicts, wanted, old, plain, ours):
    return [
        f"{verdict}: {program}\n  old   {old[program]}\n  plain {plain[program]}\n  ours  {ours[program]}"
        for verdict in wanted
        for program in verdicts.get(verdict, ())
    ]


def _run(*command, env=None):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stderr[-3000:]
    return Outcome(done.returncode, done.stdout, done.stderr)


def main(generator, *count_and_seed):
    sys.path.insert(0, str(ROOT / "scripts"))
    script, oracle = GOLDENS / f"{generator}.py", ROOT / ".oracle" / "bin" / "python"
    extras = importlib.import_module("goldens").extra_packages(oracle, script)
    old = _run(oracle, "-B", script, *count_and_seed, env={"PYTHONPATH": extras}).result
    plain = _run(sys.executable, script, *count_and_seed).result
    ours = _run(sys.executable, "-m", "tf1compat", "run", script, *count_and_seed)
    verdicts = judge(old, plain, ours)
    print(*_explain(verdicts, (NEEDLESS, *FAULTS), old, plain, ours.result), sep="\n")
    for verdict in (OLD, NEEDLESS, NOTED, REFUSED, *FAULTS):
        print(f"{len(verdicts[verdict]):7} {verdict}")
    differing = sum(not _is_error(old[each]) and not is_same(old[each], plain[each]) for each in old)
    print(f"{len(old):7} programs, of which {differing} give another result without tf1compat")
    return any(verdicts[fault] for fault in FAULTS)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
