"""Each expression in goldens/seed_*_counts.txt moves the op count, and seeds its draws, as on TensorFlow 1.15.5.

One that is marked `told` may give a note instead. By default each is built in one of its settings, taken in turn.
ALL_SEED_SETTINGS=1 builds it in all of them.
"""

import json
import os

import pytest

from tests.harness import ROOT

GOLDENS = ROOT / "tests" / "goldens"
ALL_SETTINGS = bool(os.environ.get("ALL_SEED_SETTINGS"))
# Enough for each to finish well within the harness's patience.
PROCESSES = 8 if ALL_SETTINGS else 2

MEASURE = """
    import importlib, json, sys
    from tf1compat import notes
    from tf1compat.legacy.differences.core import NO_GPU

    golden, folder, pairs = json.load(open("work.json"))
    sys.path.insert(0, folder)
    importlib.import_module(golden)
    from seed_op_counts import measure

    results = []
    for pair in pairs:
        told = []
        notes.note = lambda message, place=None: told.append(message)
        results.append([" ".join(map(str, measure(*pair))), bool({*told} - {NO_GPU.message})])
    print("RESULT", json.dumps(results))
"""


@pytest.mark.parametrize("part", range(PROCESSES))
@pytest.mark.parametrize("golden", ["seed_op_counts", "seed_contrib_counts"])
def test_a_count_is_the_oracles_or_the_user_is_told(project, golden, part):
    oracle = json.loads((GOLDENS / f"{golden}.json").read_text())
    rows = [line.partition("#") for line in (GOLDENS / f"{golden}.txt").read_text().splitlines()]
    may_be_told = {expression.strip() for expression, _, marks in rows if "told" in marks.split()}
    pairs = []
    for turn, (expression, counts) in enumerate(oracle.items()):
        settings = list(counts)
        pairs += [(expression, each) for each in (settings if ALL_SETTINGS else [settings[turn % len(settings)]])]
    pairs = pairs[part::PROCESSES]

    project.write("work.json", json.dumps([golden, str(GOLDENS), pairs]))
    results = dict(zip(pairs, project.run(MEASURE).result, strict=True))
    silent = [pair for pair, (counts, told) in results.items() if not told and counts != oracle[pair[0]][pair[1]]]
    assert silent == []
    assert [pair for pair, (_, told) in results.items() if told and pair[0] not in may_be_told] == []
