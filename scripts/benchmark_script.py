"""Times any TensorFlow 1 script from launch to exit, under TensorFlow 1.15.5 and tf1compat in turn.

usage: .venv/bin/python scripts/benchmark_script.py SCRIPT [ITS ARGS...]
"""

import os
import sys

from contenders import RUNNER, Contender, oracle_if_set_up, print_table


def processor_seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def measure(contender: Contender, *arguments: str) -> str:
    before = processor_seconds_of_children()
    seconds = contender.time(*arguments)
    return f"{seconds:.1f} ({processor_seconds_of_children() - before:.1f})"


def main(script: str, *arguments: str) -> None:
    contenders = [*oracle_if_set_up(), RUNNER]
    row = [script, *(measure(contender, script, *arguments) for contender in contenders)]
    print_table(["Seconds to exit (of CPU)", *(contender.name for contender in contenders)], [row])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
