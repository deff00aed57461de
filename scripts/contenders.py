"""What the benchmarks share: the ways of running a TensorFlow 1 script, and the tables that compare them."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from environment import ROOT

TIMED_SCRIPTS = ROOT / "scripts" / "timed"

_QUIET = {"TF_CPP_MIN_LOG_LEVEL": "3", "MPLBACKEND": "Agg"}


class Contender(NamedTuple):
    name: str
    command: Sequence[str | Path]
    environment: Mapping[str, str] = {}

    def start(self, *arguments: str | Path) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            [*self.command, *arguments],
            env={**os.environ, **_QUIET, **self.environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def time(self, *arguments: str | Path) -> float:
        """The seconds from the launch to the exit."""
        start = time.perf_counter()
        with self.start(*arguments) as process:
            process.communicate()
        if process.returncode:
            sys.exit(f"{self.name} failed. To see why, run: {subprocess.list2cmdline([*self.command, *arguments])}")
        return time.perf_counter() - start


COMMAND = Contender("tf1compat", [sys.executable, "-m", "tf1compat"])
RUNNER = Contender("tf1compat", [*COMMAND.command, "run"])
NOFAST = Contender("`--nofast`", [*RUNNER.command, "--nofast"])
RECIPE = Contender("Official recipe", [sys.executable], {"TF_USE_LEGACY_KERAS": "1"})


def oracle_if_set_up() -> list[Contender]:
    """A script's other imports must be built for Python 3.7, so they come from ORACLE_PYTHONPATH."""
    python = ROOT / ".oracle" / "bin" / "python"
    environment = {"PYTHONPATH": os.environ.get("ORACLE_PYTHONPATH", "")}
    return [Contender("TensorFlow 1.15.5", [python], environment)] if python.exists() else []


def take_turns(
    contenders: Sequence[Contender], script: Path, works: Iterable[str], warm_up: int, count: int
) -> Iterator[tuple[str, list[list[float]]]]:
    """Each work with its turns, and in each turn every contender's seconds. The script answers a line with a number."""

    def take_turn(process: "subprocess.Popen[str]", work: str) -> float:
        assert process.stdin and process.stdout
        print(work, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    with contextlib.ExitStack() as stack:
        processes = [stack.enter_context(contender.start(script)) for contender in contenders]
        for work in works:
            yield work, [[take_turn(process, work) for process in processes] for _ in range(warm_up + count)][warm_up:]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")
