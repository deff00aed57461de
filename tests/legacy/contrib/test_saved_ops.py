import json

import pytest

from tests.harness import ROOT

FIXTURE = ROOT / "tests" / "fixtures" / "contrib_graphs"


def test_a_frozen_graph_with_contribs_ops_gives_the_oracles_values(project):
    expected = json.loads(FIXTURE.with_suffix(".json").read_text())
    found = project.run(f"""
        import json, tensorflow as tf
        tf.import_graph_def(tf.GraphDef.FromString(open({str(FIXTURE / "frozen.pb")!r}, "rb").read()), name="")
        values = tf.Session().run({{name: f"out/{{name}}:0" for name in {list(expected)}}})
        print("RESULT", json.dumps({{name: value.ravel().tolist() for name, value in values.items()}}))
    """).result
    assert found == {name: pytest.approx(values, abs=1e-5) for name, values in expected.items()}
