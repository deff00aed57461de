"""Imports go one way. See WORKSPACE_NOTES.md."""

import ast

from tests.harness import ROOT

# A package may import itself, those of a later row, and the shared files at the top, which import no package.
ROWS = (
    "cli",
    "verify",
    "runtime training",
    "audit",
    "legacy watch optimizers",
    "packages",
    "source graph logs",
    "patching",
)
LAYERS = {package: len(ROWS) - position for position, row in enumerate(ROWS) for package in row.split()}
# The two entry points, which only pass a call on.
ENTRY_POINTS = {"__init__.py", "__main__.py"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_package_imports_one_above_or_beside_it():
    edges = set()
    for path in (ROOT / "tf1compat").rglob("*.py"):
        own = path.relative_to(ROOT / "tf1compat").parts[0]
        if own not in ENTRY_POINTS:
            edges |= {(own, name.split(".")[1]) for name in imported_by(path) if name.startswith("tf1compat.")}
    assert ("cli", "runtime") in edges
    assert [(own, other) for own, other in edges if own != other and LAYERS.get(other, -1) >= LAYERS.get(own, 0)] == []
