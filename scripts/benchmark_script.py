"""Times any TensorFlow 1 script from launch to exit, under TensorFlow 1.15.5, `--nofast` and tf1compat in turn.

usage: .venv/bin/python scripts/benchmark_script.py SCRIPT [ITS ARGS...]
"""

import sys

from contenders import NOFAST, RUNNER, oracle_if_set_up, print_table


def main(script: str, *arguments: str) -> None:
    contenders = [*oracle_if_set_up(), NOFAST, RUNNER]
    seconds = [f"{contender.time(script, *arguments)[1]:.1f}" for contender in contenders]
    print_table(["Whole script, in seconds", *(contender.name for contender in contenders)], [[script, *seconds]])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
