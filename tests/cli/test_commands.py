import pytest

import tf1compat


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "usage: tf1compat COMMAND"),
        (["rnu"], "Did you mean run?"),
        (["main.py"], "tf1compat run main.py"),
        (["run"], "name the script"),
        (["run", "-m"], "name the script"),
        (["run", "absent.py"], "cannot open the script absent.py"),
        (["run", "."], "no __main__.py"),
        (["run", "-m", "absent.module"], "No module named absent.module"),
        (["run", "-m", "main.py"], "takes a module's name"),
        (["run", "--wacth=loss", "main.py"], "Did you mean: watch"),
        (["run", "--watch=", "main.py"], "not empty"),
        (["run", "--watch=a b", "main.py"], "cannot watch 'a b'"),
        (["run", "--watch=a", "--every=0", "main.py"], "every=0"),
        (["run", "--native=scikit-learn", "main.py"], "not a package name"),
        (["plot"], "at least one log folder"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_wrong_call_gets_a_sentence_and_status_2(project, arguments, cause):
    project.write("main.py", "print('started')")
    outcome = project.tf1compat(*arguments, status=2, fresh=True)
    assert cause in outcome.stderr
    assert "Traceback" not in outcome.stderr
    assert outcome.stdout == ""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--help"], "plot"),
        (["run", "--help"], "--nofast"),
        (["train", "--help"], "--tolerance"),
        (["plot", "-h"], "--names"),
        (["--version"], tf1compat.__version__),
    ],
)
def test_help_imports_no_tensorflow(project, arguments, expected):
    outcome = project.tf1compat(*arguments, fresh=True, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert expected in outcome.stdout
    assert "absl" in outcome.stderr
    assert "tensorflow" not in outcome.stderr


def test_flags_may_be_spaced_or_come_from_a_file(project):
    project.write("flags.txt", "--nofast\n--native=json\n")
    outcome = project.run(
        "import sys; print(sys.argv)", flags=["--flagfile", "flags.txt", "--every", "2", "--"], fresh=True
    )
    assert outcome.stdout == "['main.py']\n"
    assert "without --watch nothing is recorded" in outcome.stderr


def test_our_error_inside_a_script_shows_the_scripts_line(project):
    outcome = project.run("import tf1compat\ntf1compat.activate(['a-b'])", status=1, fresh=True)
    assert 'main.py", line 2' in outcome.stderr


def test_plot_overlays_runs(project):
    for run in ("a", "b c"):
        project.write(f"{run}/watch.csv", "step,name,value\n1,loss,1\n1,w,2\n")
    outcome = project.tf1compat("plot", "a", "--names=loss", "b c", "--output=new/both.svg")
    assert outcome.stdout == "new/both.svg\n"
    assert "b c" in (project.folder / "new" / "both.svg").read_text()
    assert "has no watch.csv" in project.tf1compat("plot", "new", status=1).stderr
