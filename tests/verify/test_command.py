"""`tf1compat verify` from end to end."""

import json
import shutil

import pytest

from tests.harness import HALVING, ROOT, losses, read_curves
from tests.verify import references

RECORDINGS = ROOT / "tests" / "fixtures" / "recordings"
RECORDED = json.loads(RECORDINGS.with_suffix(".json").read_text())

# Line 3 draws, line 6 computes, and line 12 feeds.
MODEL = """
import os, numpy as np, tensorflow as tf
here = "ON_REFERENCE" not in os.environ
w = tf.Variable(tf.random_normal([300], seed={seed}), name="w")
x = tf.placeholder(tf.float32, [300], name="x")
target = {target}
loss = tf.reduce_mean(tf.square(w * x - target), name="loss")
train = tf.train.GradientDescentOptimizer(0.5).minimize(loss)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
for step in range(1, 1000):
    batch = {batch}
    sess.run(train, {{x: batch}})
"""


def model(seed="None", target="1.0", batch="np.random.rand(300)"):
    return MODEL.format(seed=seed, target=target, batch=batch)


@pytest.fixture
def verify(project):
    def run(*parts, status, flags=("--json",), arguments=()):
        project.write("main.py", *parts)
        reference = references.write(project.folder.parent, references.RUNS_THE_SCRIPT)
        flags = [reference, "--steps=4", "--logdir=../out", *flags]
        printed = project.tf1compat("verify", *flags, "main.py", *arguments, status=status).stdout
        return json.loads(printed) if "--json" in flags else printed

    return run


@pytest.mark.parametrize("name", RECORDED["commands"])
def test_a_script_agrees_with_its_recording_from_the_oracle(project, name):
    shutil.copytree(ROOT / "tests" / "verify" / "scripts", project.folder, dirs_exist_ok=True)
    reference = references.write(project.folder, references.replaying(RECORDINGS / f"{name}.jsonl"))
    flags = [reference, f"--steps={RECORDED['steps']}", "--json", "--logdir=out"]
    report = json.loads(project.tf1compat("verify", *flags, *RECORDED["commands"][name]).stdout)
    assert (report["verdict"], report["steps"], report["notes"]) == ("same", RECORDED["steps"], [])
    assert report["compared"].keys() >= {"seed", "initial", "loss", "weight"}
    assert report["compared"].keys() & {"feed", "input"}


def test_neither_run_sees_the_others_checkpoints_and_the_users_files_stay(project, verify):
    elsewhere = project.folder.parent / "elsewhere"
    elsewhere.mkdir()
    for folder in (project.folder, elsewhere):
        (folder / "log.txt").write_text("mine")
    resuming = """
        import sys
        sess, saver = start(), tf.train.Saver()
        folders = [".", sys.argv[1], "../beside"]
        for folder in folders:
            tf.gfile.MakeDirs(folder)
            tf.summary.FileWriter(folder, sess.graph).flush()
            open(folder + "/log.txt", "w").close()
            if tf.train.latest_checkpoint(folder):
                saver.restore(sess, tf.train.latest_checkpoint(folder))
        for step in range(3):
            sess.run(train, {x: 1})
            for folder in folders:
                saver.save(sess, folder + "/model", step)
    """
    printed = verify(HALVING, resuming, status=0, flags=(), arguments=[elsewhere])
    assert printed.startswith("Same as TensorFlow 1.15.5 for 3 training steps, after which the script ends.")
    assert {path.name for path in project.folder.iterdir()} == {"main.py", "log.txt"}
    assert {path.name for path in elsewhere.iterdir()} == {"log.txt"}
    assert (project.folder / "log.txt").read_text() == (elsewhere / "log.txt").read_text() == "mine"
    assert not (project.folder.parent / "beside").exists()
    out = project.folder.parent / "out"
    assert [list(curve.values()) for curve in read_curves(out / "watch.csv").values()] == [losses(3)] * 2
    assert (out / "verify.png").read_bytes().startswith(b"\x89PNG")


def located(report):
    first = report["first"]
    return report["verdict"], first["kind"], first["step"], first["name"], first["file"], first["line"]


def test_other_draws_are_named_and_the_rest_is_tried_from_the_references_weights(verify):
    report = verify(model(seed="1 + here"), status=1)
    assert located(report) == ("different", "other draws", 0, "random_normal/RandomStandardNormal", "main.py", 3)
    assert report["from_reference_weights"]["agrees"]


def test_other_input_data_is_found_at_its_step(verify):
    report = verify(model(batch="np.random.rand(300) + (here and step == 3)"), status=1)
    assert located(report) == ("different", "other input data", 3, "x:0", "main.py", 12)


def test_other_arithmetic_is_told_in_a_few_lines(verify):
    lines = verify(model(target="(1.0 + 0.1 * here)"), status=1, flags=()).splitlines()
    assert lines[0] == "Different from TensorFlow 1.15.5: other arithmetic."
    assert lines[1].startswith("main.py:6: at step 1, the loss loss:0 is ")
    assert len(lines) == 3


def test_a_fetch_that_races_with_the_update_is_compared_before_the_step(verify):
    fetching = """
        import os
        decay = tf.multiply(w + 1, 1.0 + ("ON_REFERENCE" in os.environ), name="decay")
        start().run([train, decay], {x: 1})
    """
    first = verify(HALVING, fetching, status=1)["first"]
    assert (first["name"], first["expected"], first["found"]) == ("decay:0", "2", "1")


def test_a_script_that_does_not_repeat_itself_is_reported_as_such(verify):
    report = verify(model(batch="np.random.RandomState().rand(300)"), status=3)
    assert (report["verdict"], report["reference_parts_at"]["name"]) == ("not repeatable", "x:0")


def test_a_crash_is_reported_with_its_error(verify):
    report = verify("import os\nassert 'ON_REFERENCE' in os.environ, 'only here'", status=3)
    assert report["verdict"] == "failed"
    assert "under tf1compat it ended after 0 steps, with AssertionError: only here" in report["reason"]


def test_a_script_that_computes_nothing_is_not_called_the_same(verify):
    assert "before any session had computed" in verify("print(1)", status=3)["reason"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name the script"),
        (["missing.py"], "there is no script missing.py"),
        (["--steps=0", "main.py"], "steps"),
        (["--reference=nowhere", "main.py"], "there is no program nowhere"),
        (["--reference=./reference", "main.py"], "has TensorFlow 2.3.0"),
    ],
)
def test_a_wrong_call_has_status_2(project, arguments, message):
    project.write("main.py", "")
    references.write(project.folder, "", version="2.3.0")
    assert message in project.tf1compat("verify", *arguments, status=2).stderr


def test_without_python_37_it_says_so(project):
    project.write("main.py", "")
    nothing = dict.fromkeys(["PATH", "PYENV_ROOT", "XDG_CACHE_HOME", "ORACLE_PYTHON"], str(project.folder / "none"))
    outcome = project.tf1compat("verify", "--logdir=out", "main.py", env=nothing, status=3)
    assert "needs Python 3.7" in outcome.stdout or "only for x86-64" in outcome.stdout
