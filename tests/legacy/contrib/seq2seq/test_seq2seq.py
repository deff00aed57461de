"""tf.contrib.seq2seq on a checkpoint that 1.15 wrote."""

import json

from tests.harness import ROOT, approximately

CHECKPOINT = ROOT / "tests" / "fixtures" / "seq2seq_checkpoint"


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
