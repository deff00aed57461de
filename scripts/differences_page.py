"""Writes docs/differences.md from the list in tf1compat/legacy/differences/.

usage: .venv/bin/python scripts/differences_page.py
"""

from pathlib import Path

from tf1compat.legacy import differences

PAGE = Path(__file__).resolve().parent.parent / "docs" / "differences.md"
INTRODUCTION = """# Known differences

What works under tf1compat, but not quite as it did. Names that are missing altogether are in [Coverage](coverage.md).

The last column says who tells you. [`check`](checking.md) warns where a project uses one of the difference's names; for
a gap in the [seeds](seeds.md), only if the project sets a seed. `run` adds the advice after an error that the
difference causes. `scripts/differences_page.py` writes this page from the list that both of them read.
"""


def page() -> str:
    lines = [INTRODUCTION]
    for title, rows in differences.BY_AREA.items():
        lines += [f"## {title}", "", "| Difference | What to do | Told by |", "|---|---|---|"]
        for row in rows:
            tellers = [name for name, tells in (("`check`", row.names), ("`run`", row.error)) if tells]
            lines.append(f"| {row.what} | {row.advice} | {', '.join(tellers)} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
