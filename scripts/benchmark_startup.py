"""Times short scripts from launch to exit under TensorFlow 1.15.5, the official recipe and tf1compat, in turn.

usage: .venv/bin/python scripts/benchmark_startup.py
"""

import statistics

from contenders import COMMAND, RECIPE, RUNNER, TIMED_SCRIPTS, oracle_if_set_up, print_table

TURNS = 9
SCRIPT = TIMED_SCRIPTS / "first_step.py"
WORK = {"op": "One op", "adam": "One step of Adam", "keras": "One step of Keras"}
WITHOUT_TENSORFLOW = {"--help": ["--help"], "run --help": ["run", "--help"], "check SCRIPT": ["check", str(SCRIPT)]}


def main() -> None:
    contenders = [*oracle_if_set_up(), RECIPE, RUNNER]
    rows = []
    for work, description in WORK.items():
        turns = [[contender.time(SCRIPT, work) for contender in contenders] for _ in range(TURNS)]
        medians = [f"{statistics.median(seconds):.2f}" for seconds in zip(*turns, strict=True)]
        rows.append([description, *medians, f"{statistics.median(turn[-1] / turn[0] for turn in turns):.2f}"])
    print_table(["Seconds", *(contender.name for contender in contenders), "Ratio to the first"], rows)
    print()
    print_table(
        ["Command", "Seconds"],
        (
            [f"`tf1compat {name}`", f"{statistics.median(COMMAND.time(*arguments) for _ in range(TURNS)):.2f}"]
            for name, arguments in WITHOUT_TENSORFLOW.items()
        ),
    )


if __name__ == "__main__":
    main()
