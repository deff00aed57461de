"""Runs the tests with the oldest or the newest release of each package that pyproject.toml admits.

    .venv/bin/python scripts/range_ends.py oldest
    .venv/bin/python scripts/range_ends.py newest --then 'tensorflow==2.21.*' --then 'tf-keras==2.21.*' -- -x

Each end has an environment of its own inside .venv, on the oldest or newest Python that is admitted. `--then`
installs another release over it, such as one from the middle of a range.
"""

import argparse
import datetime
import shutil
import subprocess
import sys
from importlib import metadata

from environment import PYTHONS, ROOT
from packaging.requirements import Requirement

from tf1compat.environments import ensure
from tf1compat.errors import SetupError

_PYTHON_AT = {"oldest": f"python{PYTHONS[-1]}", "newest": f"python{PYTHONS[0]}"}


def lower_ends() -> list[str]:
    requirements = map(Requirement, metadata.requires("tf1compat") or ())
    return [
        f"{each.name}=={bound.version}" for each in requirements for bound in each.specifier if bound.operator == ">="
    ]


def main() -> int | str:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("end", choices=_PYTHON_AT)
    parser.add_argument("--python", help="the Python to use, if that of this end is not on the path")
    parser.add_argument("--then", action="append", default=[], metavar="REQUIREMENT", help="may be repeated")
    parser.add_argument("pytest_arguments", nargs="*", help="after --")
    options = parser.parse_intermixed_args()
    if not (python := shutil.which(wanted := options.python or _PYTHON_AT[options.end])):
        return f"There is no {wanted}. Install it, or name it with --python."

    folder = ROOT / ".venv" / options.end
    constraints = folder.with_suffix(".txt")
    # pip runs again whenever this file changes: on a new day, and to take back what `--then` installed.
    lines = [f"# {datetime.date.today()} {options.then}", *(lower_ends() if options.end == "oldest" else ()), ""]
    constraints.write_text("\n".join(lines), encoding="utf-8")
    arguments = ["--upgrade", "--upgrade-strategy=eager", f"--constraint={constraints}", "--editable", f"{ROOT}[dev]"]
    try:
        interpreter = str(ensure(folder, python, arguments, [ROOT / "pyproject.toml", constraints]))
    except SetupError as error:
        return str(error)
    if options.then and subprocess.run([interpreter, "-m", "pip", "install", "--quiet", *options.then]).returncode:
        return f"Could not install {' '.join(options.then)}."
    subprocess.run([interpreter, "-m", "pip", "list", "--format=freeze"], check=True)
    return subprocess.run(
        [interpreter, "-m", "pytest", "--numprocesses=2", *options.pytest_arguments], cwd=ROOT
    ).returncode


if __name__ == "__main__":
    sys.exit(main())
