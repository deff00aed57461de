import json

from tests.harness import ROOT, approximately

CASE = ROOT / "tests" / "conformance" / "cases" / "racing_global_step.py"


def test_the_race_ends_the_same_way_among_many_threads(project):
    source = CASE.read_text()
    assert "threads=1," in source
    outcome = project.run(source.replace("threads=1,", "threads=8,"))
    assert outcome.result == approximately(json.loads(CASE.with_suffix(".json").read_text()))
