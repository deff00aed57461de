"""Each expression in goldens/seed_op_counts.txt moves the op count, and seeds its draws, as on TensorFlow 1.15.5.

By default each is built in one of its settings, taken in turn. ALL_SEED_SETTINGS=1 builds it in all of them.
"""

import json
import os

import pytest

from tests.harness import ROOT
from tf1compat.legacy.differences import KNOWN

SCRIPT = ROOT / "tests" / "goldens" / "seed_op_counts.py"
ORACLE = json.loads(SCRIPT.with_suffix(".json").read_text())
ALL_SETTINGS = bool(os.environ.get("ALL_SEED_SETTINGS"))
# Enough for each to finish well within the harness's patience.
PROCESSES = 8 if ALL_SETTINGS else 2


def known_differences():
    examples = [example for difference in KNOWN for example in difference.examples.items()]
    return {(expression, setting) for expression, settings in examples for setting in settings.split()}


def test_every_listed_example_is_measured():
    assert [pair for pair in known_differences() if pair[1] not in ORACLE.get(pair[0], ())] == []


def batches():
    pairs = []
    for turn, (expression, counts) in enumerate(ORACLE.items()):
        settings = list(counts)
        pairs += [(expression, each) for each in (settings if ALL_SETTINGS else [settings[turn % len(settings)]])]
    return [pairs[start::PROCESSES] for start in range(PROCESSES)]


@pytest.mark.parametrize("pairs", batches())
def test_counts_part_from_the_oracles_only_where_listed(project, pairs):
    counts = project.tf1compat("run", SCRIPT, project.write("pairs.json", json.dumps(pairs))).result
    differences = {
        (expression, setting)
        for expression, setting in pairs
        if counts[expression][setting] != ORACLE[expression][setting]
    }
    assert differences == known_differences().intersection(pairs)
