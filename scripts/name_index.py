"""Asks the importer for every public name. Writes the index that `tf1compat check` reads, and docs/coverage.md.

usage: .venv/bin/python scripts/name_index.py [--check]
"""

import importlib
import json
import sys
from pathlib import Path

import tf1compat
from tf1compat.legacy import names
from tf1compat.legacy.views import ModuleView

ROOT = Path(__file__).resolve().parent.parent
GOLDENS = ROOT / "tests" / "goldens"
# Today's API, which also contains itself.
NOT_ENTERED = {"tensorflow.compat.v2"}
# Beyond this many, a row's missing names are only counted.
MAX_LISTED = 12

COVERAGE = """# Coverage

How many of TensorFlow 1.15.5's public names each module has under tf1compat. A name that is missing raises an error
that says what to use, and [`tf1compat check`](checking.md) finds it beforehand. `scripts/name_index.py` writes this
page by asking the importer for each name that the real 1.15.5 lists.

| Module | Restored | Of | Share | Missing |
|---|---|---|---|---|
{rows}

Not restored at all, in `tf.contrib`: {absent}.
"""


def build_index() -> dict[str, list[str]]:
    """Each public module that the importer gives, with the names that it really has."""
    index: dict[str, list[str]] = {}
    pending = [importlib.import_module(name) for name in names.TABLE.modules if names.is_redirected(name)]
    while pending:
        module = pending.pop()
        if type(module) is ModuleView and module.__name__ not in {*index, *NOT_ENTERED}:
            found = {name: getattr(module, name) for name in dir(module) if name[:2] != "__" and hasattr(module, name)}
            index[module.__name__] = sorted(found)
            pending += [value for name, value in found.items() if not name.startswith("_")]
    return dict(sorted(index.items()))


def oracle_names() -> dict[str, list[str]]:
    """Row -> full names. The public API outside contrib and Estimator is one row, and tf.keras another."""
    rows: dict[str, list[str]] = {}
    for module, listed in json.loads((GOLDENS / "module_names.json").read_text()).items():
        if ".python." not in module:
            row = "tensorflow.keras" if module.startswith("tensorflow.keras") else "tensorflow"
            rows.setdefault(row, []).extend(f"{module}.{name}" for name in listed.split())
    for module, listed in json.loads((GOLDENS / "contrib_names.json").read_text()).items():
        row = "tensorflow.estimator" if module.startswith("tensorflow.estimator") else module
        rows.setdefault(row, []).extend(f"{module}.{name}" for name in listed.split())
    return rows


def is_restored(name: str) -> bool:
    value = importlib.import_module("tensorflow")
    for part in name.split(".")[1:]:
        if not hasattr(value, part):
            return False
        value = getattr(value, part)
    return True


def coverage_page() -> str:
    rows, absent = [], []
    for module, wanted in oracle_names().items():
        lacking = [f"`{name.removeprefix(f'{module}.')}`" for name in wanted if not is_restored(name)]
        have = len(wanted) - len(lacking)
        listed = ", ".join(lacking[:MAX_LISTED]) + (", ..." if lacking[MAX_LISTED:] else "")
        if have:
            shown = module.replace("tensorflow", "tf", 1)
            rows.append(f"| `{shown}` | {have} | {len(wanted)} | {100 * have // len(wanted)}% | {listed} |")
        elif wanted:
            absent.append(f"`{module.rpartition('.')[2]}`")
    return COVERAGE.format(rows="\n".join(rows), absent=", ".join(absent))


def main() -> int | str:
    if sys.argv[1:] not in ([], ["--check"]):
        return str(__doc__)
    tf1compat.activate()
    index = {module: " ".join(listed) for module, listed in build_index().items()}
    files = {"tf1compat/audit/index.json": json.dumps(index, indent=0) + "\n", "docs/coverage.md": coverage_page()}
    for name, text in files.items():
        if not sys.argv[1:]:
            (ROOT / name).write_text(text, encoding="utf-8")
        elif (ROOT / name).read_text(encoding="utf-8") != text:
            return f"{name} is out of date. Run scripts/name_index.py."
    return 0


if __name__ == "__main__":
    sys.exit(main())
