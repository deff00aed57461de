"""A folder of scripts, and the means to run commands in it as a user would."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import pytest

from tf1compat.patching.features import TURNED_OFF

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_SECONDS = 180
TODAYS = metadata.version("tensorflow").rpartition(".")[0]
# Loading tf-keras takes two seconds, so a script that will load it anyway starts from a server that has.
LOADS_KERAS = re.compile(rb"keras|contrib|estimator|layers|rnn")

# Fits w to 3 from 0. Each step halves the gap, so every expected value is exact in float32.
HALVING = """
import tensorflow as tf
x = tf.placeholder(tf.float32, [], name="x")
w = tf.Variable(0.0, name="w")
gap = 3.0 * x - w
loss = tf.square(gap)
train = tf.train.GradientDescentOptimizer(0.25).minimize(loss)
def start():
    sess = tf.InteractiveSession()
    sess.run(tf.global_variables_initializer())
    return sess
"""


def gaps(count):
    return [3 / 2**step for step in range(count)]


def losses(count):
    return [gap**2 for gap in gaps(count)]


def approximately(expected):
    if isinstance(expected, dict):
        return {key: approximately(value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [approximately(value) for value in expected]
    return pytest.approx(expected, rel=1e-4, abs=1e-6, nan_ok=True) if isinstance(expected, float) else expected


def flags_of(case):
    """Those that a line `# flags: ...` in the script asks for."""
    return " ".join(re.findall(r"^# flags: (.+)", case.read_text(encoding="utf-8"), re.MULTILINE)).split()


def read_curves(path):
    """Name -> {step: value}. Fails on a repeated row."""
    curves = {}
    with open(path, newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            curve = curves.setdefault(row["name"], {})
            assert int(row["step"]) not in curve, row
            curve[int(row["step"])] = float(row["value"])
    return curves


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str

    @property
    def result(self):
        """What the script printed after `RESULT`, as JSON."""
        lines = [line.removeprefix("RESULT ") for line in self.stdout.splitlines() if line.startswith("RESULT ")]
        assert lines, self
        return json.loads(lines[-1])


def without_tensorflow_settings():
    return {key: value for key, value in os.environ.items() if not key.startswith(("TF_", "TF2_"))}


class ForkServer:
    def __init__(self, start_up):
        self._process = subprocess.Popen(
            [sys.executable, ROOT / "tests" / "fork_server.py", start_up],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=without_tensorflow_settings(),
        )

    def start(self, argv, cwd, env, streams):
        print(json.dumps({"argv": argv, "cwd": cwd, "env": env, "streams": streams}), file=self._process.stdin)
        self._process.stdin.flush()
        return self._read_number(), self._read_number

    def stop(self):
        self._process.communicate()

    def _read_number(self):
        return int(self._process.stdout.readline())


def start_fresh(argv, cwd, env, streams):
    """Like `ForkServer.start`, in a new interpreter that has not imported TensorFlow."""
    command = [sys.executable, *(["-m", "tf1compat"] if argv[0] == "tf1compat" else []), *argv[1:]]
    env = without_tensorflow_settings() | env
    with open(streams[0]) as stdin, open(streams[1], "a") as stdout, open(streams[2], "a") as stderr:
        process = subprocess.Popen(command, cwd=cwd, env=env, stdin=stdin, stdout=stdout, stderr=stderr)
    return process.pid, process.wait


class ForkServers:
    """One for each start-up that loads TensorFlow, started when a test first needs it."""

    def __init__(self):
        self._running = {}

    def starter_for(self, argv, folder):
        if argv[:2] not in (["tf1compat", "run"], ["tf1compat", "train"]):
            return start_fresh
        scripts = [folder / argument for argument in argv if argument.endswith(".py")]
        uses_keras = any(script.is_file() and LOADS_KERAS.search(script.read_bytes()) for script in scripts)
        start_up = "run_with_keras" if uses_keras else argv[1]
        if start_up not in self._running:
            self._running[start_up] = ForkServer(start_up)
        return self._running[start_up].start

    def stop(self):
        for server in self._running.values():
            server.stop()


class Project:
    def __init__(self, folder, servers):
        self.folder = folder
        self._servers = servers

    def write(self, name, *parts):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(textwrap.dedent(part).lstrip("\n") for part in parts), encoding="utf-8")
        return path

    def tf1compat(self, *arguments, **options):
        return self._execute(["tf1compat", *map(str, arguments)], **options)

    def python(self, *parts, **options):
        self.write("main.py", *parts)
        return self._execute(["python", "main.py"], **options)

    def run(self, *parts, flags=(), **options):
        self.write("main.py", *parts)
        return self.tf1compat("run", *flags, "main.py", **options)

    def watch(self, names, *parts, flags=(), **options):
        return self.run(*parts, flags=[f"--watch={names}", "--logdir=out", *flags], **options)

    def values(self, folder="out"):
        """Name -> values, of curves whose steps count from 1 without a gap."""
        curves = read_curves(self.folder / folder / "watch.csv")
        assert all(list(curve) == list(range(1, len(curve) + 1)) for curve in curves.values()), curves
        return {name: list(curve.values()) for name, curve in curves.items()}

    def _execute(self, argv, status=0, stdin="", env=None, fresh=False, signal_when_ready=None, may_lack_names=False):
        """Runs to the end and checks the exit status. The signal is sent once the script has printed READY."""
        with tempfile.TemporaryDirectory() as scratch:
            streams = [Path(scratch, name) for name in ("stdin", "stdout", "stderr")]
            for path, text in zip(streams, (stdin, "", ""), strict=True):
                path.write_text(text)
            # A variable such as PYTHONPATH is read during start-up.
            start = start_fresh if fresh or env else self._servers.starter_for(argv, self.folder)
            pid, wait = start(argv, str(self.folder), {"KERAS_HOME": scratch, **(env or {})}, list(map(str, streams)))
            guard = threading.Timer(PATIENCE_SECONDS, os.kill, (pid, signal.SIGKILL))
            guard.start()
            try:
                if signal_when_ready:
                    while "READY" not in streams[1].read_text() and guard.is_alive():
                        assert "Traceback" not in streams[2].read_text(), (wait(), streams[2].read_text())
                        time.sleep(0.02)
                    os.kill(pid, signal_when_ready)
                outcome = Outcome(wait(), streams[1].read_text(), streams[2].read_text())
            finally:
                guard.cancel()
        assert outcome.status == status, f"{outcome.status}\n{outcome.stdout[-2000:]}\n{outcome.stderr[-6000:]}"
        # A mistyped target of a patch must not pass for a library's change.
        assert may_lack_names or TURNED_OFF not in outcome.stderr, outcome.stderr[-6000:]
        return outcome
