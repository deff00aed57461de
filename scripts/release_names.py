"""Writes which releases of TensorFlow had each public name, by asking one release of each series.

python3 scripts/release_names.py PYTHON...
"""

import collections
import json
import subprocess
import sys
from pathlib import Path

TABLE = Path(__file__).resolve().parent.parent / "tf1compat" / "legacy" / "older" / "releases.json"
_QUESTION = """
import json, sys, types, tensorflow as tf
import tensorflow.contrib  # it loaded on first use
tf.contrib = sys.modules["tensorflow.contrib"]
DEEP = "app.flags nn.rnn_cell nn.seq2seq".split()
DEEP += ["contrib." + name for name in "data distributions framework layers rnn seq2seq".split()]
NOT_API = "absolute_import division make_all print_function "
NOT_API += "compiler core examples models platform python resources tools"
def walk(module, path):
    for name in dir(module):
        if name.startswith("_") or name in NOT_API.split():
            continue
        member, full = getattr(module, name, None), path + "." + name
        is_module = isinstance(member, types.ModuleType)
        # Early releases also showed the modules that they had imported.
        if is_module and path.count(".") and path != "tensorflow.contrib" and full[11:] not in DEEP:
            continue
        yield full
        is_listed = name not in ("compat", "keras", "pywrap_tensorflow", "raw_ops", "user_ops")
        if is_module and (full[11:] in DEEP or (is_listed and path == "tensorflow")):
            for each in walk(member, full):
                yield each
print(json.dumps([tf.__version__, list(walk(tf, "tensorflow"))]))
"""


def main(pythons: list[str]) -> None:
    answers = [subprocess.check_output([python, "-c", _QUESTION], stderr=subprocess.DEVNULL) for python in pythons]
    by_series = {
        tuple(map(int, version.split(".")[:2])): names
        for version, names in (json.loads(each.splitlines()[-1]) for each in answers)
    }
    had = collections.defaultdict(list)
    for (major, minor), names in sorted(by_series.items()):
        for name in names:
            had[name].append(f"{major}.{minor}")
    groups: dict[str, dict[str, str]] = collections.defaultdict(dict)
    for name, series in sorted(had.items()):
        module, _, member = name.rpartition(".")
        # A name that came and went with its module needs no row.
        if len(series) < len(by_series) and series != had.get(module):
            group = groups[" ".join(series)]
            group[module] = f"{group.get(module, '')} {member}".strip()
    TABLE.write_text(json.dumps(groups, indent=0, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
