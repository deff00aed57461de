"""`tf1compat install`."""

import collections
from collections.abc import Sequence

from absl import flags

from tf1compat import versions
from tf1compat.cli import parsing
from tf1compat.errors import UsageError
from tf1compat.messages import printable
from tf1compat.packages import installing, pip, planning
from tf1compat.packages.planning import Action, Step
from tf1compat.packages.requirements import Requirements

_USAGE = "tf1compat install [--dry_run] (-r FILE | REQUIREMENT...)"


def main(arguments: Sequence[str]) -> int:
    values = flags.FlagValues()
    text = "A file of requirements: pip's, or a conda environment. May be repeated."
    flags.DEFINE_multi_string("requirement", [], text, short_name="r", flag_values=values)
    text = "A project's folder, to install as a link to it."
    flags.DEFINE_multi_string("editable", [], text, short_name="e", flag_values=values)
    flags.DEFINE_bool("dry_run", False, "Only say what would be done.", flag_values=values)
    typed = parsing.parse(values, ["--dry_run" if each == "--dry-run" else each for each in arguments], _USAGE)
    requirements = _read(values.requirement, [*typed, *(f"-e {folder}" for folder in values.editable)])
    pip.check_present()
    versions.check_installation()
    steps = planning.plan(requirements)
    for place, line in requirements.faults:
        print(printable(f"skip     {line}: {place} is not a requirement."))
    for step in steps:
        # What a package needs and already has is no news.
        if not step.needed_by or step.action is not Action.HAVE:
            print(printable(_describe(step)), flush=True)
    failed = [step for step in steps if step.action is Action.FAIL]
    if not values.dry_run:
        failed += _install(steps, requirements.options)
    print(_summary(steps, failed, values.dry_run))
    return 1 if failed else 0


def _read(paths: Sequence[str], typed: Sequence[str]) -> Requirements:
    if not paths and not typed:
        raise UsageError(f"name a file of requirements, or some packages: {_USAGE}")
    requirements = Requirements()
    for line in typed:
        if line.endswith((".txt", ".yml", ".yaml")):
            raise UsageError(f"to install what {line} lists, type: tf1compat install -r {line}")
        requirements.add_line(line)
        if requirements.faults:
            raise UsageError(f"{line!r} is not a requirement, such as gym or 'keras==2.1.6'.")
    for path in paths:
        requirements.add_file(path)
    return requirements


def _install(steps: Sequence[Step], options: Sequence[str]) -> list[Step]:
    failed = []
    for step, cause in installing.carry_out(steps, options):
        failed.append(step)
        print(printable(f"fail     {step.wanted.text}: {cause}."))
    for step, cause in installing.failing_imports([step for step in steps if step not in failed]):
        print(printable(f"warning  {step.wanted.text} is installed, but {cause}"))
    return failed


def _describe(step: Step) -> str:
    asked = step.wanted.text + (f" (for {step.needed_by})" if step.needed_by else "")
    release = f" -> {step.release.name} {step.release.version}" if step.release else ""
    return f"{step.action.value:8} {asked}{release}" + (f": {step.reason}." if step.reason else "")


def _summary(steps: Sequence[Step], failed: Sequence[Step], is_dry_run: bool) -> str:
    counts = collections.Counter(step.action for step in steps)
    count = sum(step.release is not None and step not in failed for step in steps)
    done = f"{'Would install' if is_dry_run else 'Installed'} {count} package{'' if count == 1 else 's'}"
    others = f"{counts[Action.RELAX]} relaxed, {counts[Action.SKIP]} skipped, {len(failed)} failed"
    return f"{done}; {others}. " + ("Nothing was changed." if is_dry_run else "TensorFlow's stack is as it was.")
