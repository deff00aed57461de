"""tf.contrib.learn on pickles that 1.15 wrote, and on bad CSV files."""

import json

from tests.harness import ROOT

PICKLES = ROOT / "tests" / "fixtures" / "learn_pickles"


def test_pickles_of_tensorflow_1_load(project):
    outcome = project.run(f"""
        import json, pickle
        from tensorflow.contrib.learn import preprocessing
        vocab, hparams = {str(PICKLES / "vocab")!r}, {str(PICKLES / "hparams")!r}
        processors = preprocessing.VocabularyProcessor.restore(vocab), pickle.load(open(vocab, "rb"))
        rows = [[row.tolist() for row in each.transform(["the naïve cat ran off", "dog"])] for each in processors]
        print("RESULT", json.dumps([rows, pickle.load(open(hparams, "rb")).parse("sizes=[3]").values()]))
    """)
    expected = json.loads(PICKLES.with_suffix(".json").read_text())
    assert outcome.result == [[expected, expected], {"rate": 0.5, "sizes": [3]}]


def test_a_bad_table_is_named_with_the_cause(project):
    tables = {"": "empty", "a,b\n1,2\n": "must start", "1,3\n1,2\n": "declares", "2,1\n1,2\n3\n": "one length"}
    tables["1,1\nx,2\n"] = "wrong type"
    for number, text in enumerate(tables):
        (project.folder / f"{number}.csv").write_text(text)
    outcome = project.run(f"""
        from tensorflow.contrib.learn.python.learn.datasets import base
        for number in range({len(tables)}):
            try:
                base.load_csv_with_header(f"{{number}}.csv", int, float)
            except ValueError as error:
                print(error)
    """)
    for number, (line, cause) in enumerate(zip(outcome.stdout.splitlines(), tables.values(), strict=True)):
        assert line.startswith(f"{number}.csv") and cause in line
