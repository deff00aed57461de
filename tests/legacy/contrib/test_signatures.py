"""The parameters of every name in rnn, seq2seq, legacy_seq2seq, crf and cudnn_rnn."""

import json

from tests.harness import ROOT

SIGNATURES = ROOT / "tests" / "goldens" / "seq2seq_signatures.py"


def test_every_name_has_its_old_parameters_or_is_explained(project):
    expected = json.loads(SIGNATURES.with_suffix(".json").read_text())
    found = project.run(f"""
        import importlib, json, runpy
        from tf1compat.errors import NotRestoredError
        parameters = runpy.run_path({str(SIGNATURES)!r})["parameters"]
        found = {{}}
        for name in {list(expected)}:
            module, _, member = name.rpartition(".")
            try:
                found[name] = parameters(getattr(importlib.import_module(module), member))
            except NotRestoredError as error:
                assert "GPU" in str(error) or "Keras-style" in str(error), error
        print("RESULT", json.dumps(found))
    """).result
    # The core wrappers showed no parameters of their own in 1.15.5.
    compared = [name for name in found if expected[name] != "self args kwargs"]
    assert {name: found[name] for name in compared} == {name: expected[name] for name in compared}
    missing = expected.keys() - found.keys()
    assert [name for name in missing if ".python." not in name and ".cudnn_rnn." not in name] == []
    assert [name for name in missing if "Compatible" in name] == []
