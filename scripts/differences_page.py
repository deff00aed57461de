"""Writes docs/differences.md from the list in tf1compat/legacy/differences/.

usage: .venv/bin/python scripts/differences_page.py
"""

from pathlib import Path

from tf1compat.legacy import differences

PAGE = Path(__file__).resolve().parent.parent / "docs" / "differences.md"
INTRODUCTION = """# Known differences

What works under tf1compat, but not quite as it did. Names that are missing altogether are in [Coverage](coverage.md).

Each ends with how you are told. [`check`](checking.md) warns where a project uses one of the difference's names;
for a gap in the [seeds](seeds.md), only if the project sets a seed. `run` prints [a note](running.md#notes) at the line
that reaches it, or adds the advice after an error that it causes. `scripts/differences_page.py` writes this page from
the list that they all read.
"""


def page() -> str:
    lines = [INTRODUCTION]
    for title, rows in differences.BY_AREA.items():
        lines += [f"## {title}", ""]
        for row in rows:
            ways = {"`check`": row.names, "a note": row.noted, "advice": row.error}
            tellers = [way for way, tells in ways.items() if tells]
            told = f"*Told by: {', '.join(tellers)}.*" if tellers else ""
            lines.append(" ".join(filter(None, ("-", row.what, row.advice, told))))
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
