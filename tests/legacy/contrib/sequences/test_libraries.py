"""What the conformance cases cannot show: coverage, old checkpoints, and inputs on which 1.15.5 itself fails."""

import json

from tests.harness import ROOT, approximately

SIGNATURES = ROOT / "tests" / "goldens" / "seq2seq_signatures.py"
CHECKPOINT = ROOT / "tests" / "fixtures" / "seq2seq_checkpoint"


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


def test_an_attention_model_saved_by_1_15_decodes_the_same(project):
    outcome = project.run(f"""
        import runpy, tensorflow as tf
        model = runpy.run_path({f"{CHECKPOINT}.py"!r})
        outputs = model["build"]()
        saved = [name for name, _ in tf.train.list_variables({str(CHECKPOINT / "model")!r})]
        assert sorted(variable.op.name for variable in tf.global_variables()) == saved
        with tf.Session() as session:
            tf.train.Saver().restore(session, {str(CHECKPOINT / "model")!r})
            model["report"](session, outputs)
    """)
    assert outcome.result == approximately(json.loads(CHECKPOINT.with_suffix(".json").read_text()))


def test_eager_mode(project):
    """The CRF is checked against all paths, with padding that is no tag; cells must not make new weights."""
    outcome = project.run("""
        import itertools, json, numpy as np, tensorflow as tf
        from tensorflow.contrib import crf, rnn, seq2seq
        tf.enable_eager_execution()
        random = np.random.RandomState(0)
        unary, binary = np.float32(random.randn(1, 4, 3)), np.float32(random.randn(3, 3))
        paths = list(itertools.product(range(3), repeat=3))
        scores = np.array([unary[0, range(3), path].sum() + binary[path[:2], path[1:]].sum() for path in paths])
        best = list(paths[scores.argmax()])
        likelihood, _ = crf.crf_log_likelihood(unary, [best + [-1]], [3], binary)
        decoded, _ = crf.crf_decode(unary, binary, [3])

        cell = rnn.OutputProjectionWrapper(rnn.UGRNNCell(3), 2)
        def decode():
            decoder = seq2seq.BasicDecoder(cell, seq2seq.TrainingHelper(unary, [4]), tf.ones([1, 3]))
            return seq2seq.dynamic_decode(decoder)[0].rnn_output.numpy().tolist()

        print("RESULT", json.dumps({
            "likelihood": [float(likelihood[0]), float(scores.max() - np.log(np.exp(scores).sum()))],
            "path": [decoded[0].numpy().tolist(), best + [0]],
            "outputs": [decode(), decode()],
        }))
    """)
    for found, expected in outcome.result.values():
        assert found == approximately(expected)
