"""The commands with which a check ends."""

import os
import re
import shlex
from collections.abc import Callable

from tf1compat.audit import dependencies, modules
from tf1compat.audit.findings import Entry
from tf1compat.audit.reach import Reach

_MOST_SCRIPTS = 3
_LIKELY_FIRST = (r"train", r"main", r"run|example|demo")
# The first folder in a string such as "data/train.txt" or "../data/%s".
_RELATIVE_FOLDER = re.compile(r"""["'](?:\./)?((?:\.\./)*\w[\w.-]*)/""")


def to_run(path: str, reach: Reach | None, show: Callable[[str], str]) -> str:
    """`reach` is None for a shell script."""
    script = _as_argument(path)
    if reach is None:
        return f"tf1compat run {script}"
    folder = reach.needed_folder
    if any(each.file is reach.script and each.use.name.startswith(".") for each in reach.imports):
        # A relative import works only in a module of a package.
        above = modules.above(reach.path[0])[1:] or reach.path[:1]
        folder = next((each for each in above if not os.path.exists(os.path.join(each, "__init__.py"))), above[-1])
        module = os.path.relpath(os.path.splitext(path)[0], folder).replace(os.sep, ".")
        script = f"-m {shlex.quote(module.removesuffix('.__main__'))}"
        folder = None if folder == os.getcwd() else folder
    elif _reads_from_its_own_folder(reach):
        own = reach.path[0]
        inside = _with_path(folder and os.path.relpath(folder, own), _as_argument(os.path.basename(path)))
        return f"(cd {_as_argument(show(own))} && {inside})"
    return _with_path(folder and show(folder), script)


def _as_argument(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


def _with_path(folder: str | None, script: str) -> str:
    return f"PYTHONPATH={shlex.quote(folder)} tf1compat run {script}" if folder else f"tf1compat run {script}"


def _reads_from_its_own_folder(reach: Reach) -> bool:
    """Whether the code names folders that exist as seen from the script, and none that exist only as seen from here."""
    named = {folder for file in reach.files for folder in _RELATIVE_FOLDER.findall(file.source.text)}
    from_script = {each for each in named if os.path.isdir(os.path.join(reach.path[0], each))}
    return from_script > set(filter(os.path.isdir, named))


def to_type(entries: list[Entry], listed: list[dependencies.Listed]) -> list[str]:
    """What to install, and then the likeliest of the scripts that can run."""
    entries = [each for each in entries if each.uses_tensorflow] or entries
    runnable = sorted((each for each in entries if each.needs_only_packages), key=_rank)[:_MOST_SCRIPTS]
    lines = [f"tf1compat install -r {shlex.quote(each.path)}" for each in listed if each.has_work]
    missing = [finding for each in runnable or entries for finding in each.blockers]
    if packages := dependencies.packages_for(missing, listed):
        lines.append(f"tf1compat install {' '.join(packages)}")
    return [*lines, *(each.command for each in runnable)]


def _rank(entry: Entry) -> tuple[int, int, int]:
    name = os.path.basename(entry.file).lower()
    likelihood = next((rank for rank, word in enumerate(_LIKELY_FIRST) if re.search(word, name)), len(_LIKELY_FIRST))
    return max(likelihood, 1) + entry.file.count(os.sep), likelihood, -len(entry.files)
