"""Writes the table of opcodes with which saved Lambda layers are read, by asking each Python for its own.

python3 scripts/opcode_tables.py PYTHON...
"""

import json
import subprocess
import sys
from pathlib import Path

TABLE = Path(__file__).resolve().parent.parent / "tf1compat" / "legacy" / "keras" / "lambdas" / "opcodes.json"
_QUESTION = """
import json, opcode, sys
caches = getattr(opcode, "_inline_cache_entries", {})
def describe(name, code):
    count = caches.get(name, 0) if isinstance(caches, dict) else caches[code]
    return "%d:%s:%s:%d" % (code, name, "a" * (code in opcode.hasjabs) + "r" * (code in opcode.hasjrel), count)
known = sorted((code, name) for name, code in opcode.opmap.items() if code < 256 and "INSTRUMENTED" not in name)
print(json.dumps({"%d.%d" % sys.version_info[:2]: " ".join(describe(name, code) for code, name in known)}))
"""


def main() -> None:
    tables = json.loads(TABLE.read_text()) if TABLE.exists() else {}
    for python in sys.argv[1:]:
        tables |= json.loads(subprocess.check_output([python, "-c", _QUESTION]))
    TABLE.write_text(json.dumps(tables, indent=1) + "\n")


if __name__ == "__main__":
    main()
