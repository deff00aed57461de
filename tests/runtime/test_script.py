"""A script under `tf1compat run` is compared with the same script under `python`."""

import py_compile
import signal
import subprocess
import sys
import zipfile

import pytest

REPORT = """
import json, sys
main = sys.modules["__main__"]
print("RESULT", json.dumps({
    "name": __name__, "file": __file__, "package": __package__, "spec": __spec__ and __spec__.name,
    "argv": sys.argv, "path": sys.path[0], "stdin": sys.stdin.read(), "is_main": vars(main) is globals(),
    "globals": sorted(globals()),
    "loader": [each.__name__ for each in type(__loader__).__mro__ if "tf1compat" not in each.__module__],
}))
"""


def under_python(project, *arguments, stdin=""):
    return subprocess.run([sys.executable, *arguments], cwd=project.folder, input=stdin, capture_output=True, text=True)


@pytest.mark.parametrize(
    "target",
    [
        ["sub dir/模型.py"],
        ["link.py"],
        ["compiled.pyc"],
        ["package"],
        ["app.zip"],
        ["-m", "package"],
        ["-m", "package.tool"],
    ],
    ids=" ".join,
)
def test_script_sees_what_python_shows_it(project, target):
    script = project.write("sub dir/模型.py", REPORT)
    (project.folder / "link.py").symlink_to(script)
    py_compile.compile(script, project.folder / "compiled.pyc")
    for name in ("package/__main__.py", "package/tool.py"):
        project.write(name, REPORT)
    project.write("package/__init__.py", "")
    with zipfile.ZipFile(project.folder / "app.zip", "w") as archive:
        archive.writestr("__main__.py", REPORT)
    arguments = [*target, "--watch=theirs", "--help", "-m", "--", "--flagfile=none", "a b"]
    outcome = project.tf1compat("run", *arguments, stdin="typed\n", fresh=True)
    assert outcome.stdout == under_python(project, *arguments, stdin="typed\n").stdout


@pytest.mark.parametrize(
    "source",
    [
        "import sys; sys.exit(7)",
        "raise SystemExit('words')",
        "import helper",
        "import importlib.util, no_such_module",
        "def f(:\n",
        "try:\n    import helper\nexcept ZeroDivisionError as error:\n    raise KeyError('outer') from error",
        pytest.param(
            "import traceback\ntry:\n    import helper\nexcept Exception:\n    traceback.print_exc()",
            marks=pytest.mark.skipif(sys.version_info < (3, 11), reason="a bare raise puts the old traceback back"),
        ),
        "import sys, traceback\nsys.excepthook = lambda *error: print(len(traceback.extract_tb(error[2])))\n1 / 0",
        "import atexit, pickle\nclass Kept: pass\natexit.register(lambda: print(len(pickle.dumps(Kept()))))",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.2), print('late'))).start()",
        "raise KeyboardInterrupt",
    ],
)
def test_script_ends_as_under_python(project, source):
    project.write("helper.py", "value = 1 / 0\n")
    project.write("main.py", source)
    expected = under_python(project, "main.py")
    outcome = project.tf1compat("run", "main.py", status=expected.returncode, fresh=True)
    assert (outcome.stdout, outcome.stderr) == (expected.stdout, expected.stderr)


def test_source_encoding_and_line_ends_are_respected(project):
    (project.folder / "main.py").write_bytes("# coding: gbk\r\nloss = '损失'\r\nprint(ascii(loss))\r\n".encode("gbk"))
    assert project.tf1compat("run", "--watch=loss", "main.py", fresh=True).stdout == ascii("损失") + "\n"


def test_ctrl_c_reaches_the_script(project):
    outcome = project.run(
        """
        import time
        try:
            print("READY", flush=True)
            time.sleep(100)
        except KeyboardInterrupt:
            print("saved a checkpoint")
        """,
        signal_when_ready=signal.SIGINT,
    )
    assert "saved a checkpoint" in outcome.stdout


def test_an_ops_error_shows_no_frame_of_ours(project):
    project.write("model.py", "import tensorflow as tf\nunfed = tf.placeholder(tf.float32) + 1\n")
    outcome = project.watch(
        "unfed", "import model, tensorflow as tf\ntf.Session().run(model.unfed)\n", status=1, fresh=True
    )
    frames = [line for line in outcome.stderr.splitlines() if line.lstrip().startswith("File ")]
    assert any('model.py", line 2' in frame for frame in frames)
    assert [frame for frame in frames if str(project.folder) not in frame and "/tensorflow/" not in frame] == []
    assert "exec(" not in outcome.stderr


def test_our_frames_can_be_shown(project):
    outcome = project.run("1 / 0", status=1, env={"TF1COMPAT_FRAMES": "1"}, fresh=True)
    assert "cli/run.py" in outcome.stderr


def test_the_scripts_flags_are_its_own(project):
    project.write(
        "main.py",
        """
        import tensorflow as tf
        for name in ("log_dir", "logdir", "watch", "every", "delta_threshold"):
            tf.app.flags.DEFINE_string(name, "default", "Mine to define.")
        def main(argv):
            flags = tf.app.flags.FLAGS
            print(flags.log_dir, flags.logdir, flags.watch, flags.every, flags.delta_threshold, argv[1:])
        tf.app.run()
        """,
    )
    outcome = project.tf1compat("run", "--every", "2", "main.py", "--log_dir=a", "--logdir=b", "rest")
    assert outcome.stdout == "a b default default default ['rest']\n"
    helped = project.tf1compat("run", "main.py", "--help", status=1)
    assert "Mine to define" in helped.stdout
    assert "--native" not in helped.stdout
