"""Times start-up under tf1compat, the official recipe and TensorFlow 1.15.5, which take turns.

usage: .venv/bin/python scripts/benchmark_startup.py
"""

from contenders import COMMAND, RECIPE, RUNNER, TIMED_SCRIPTS, oracle_if_set_up, print_table

TURNS = 3
SCRIPT = TIMED_SCRIPTS / "first_step.py"
WITHOUT_TENSORFLOW = {"--help": ["--help"], "run --help": ["run", "--help"], "check SCRIPT": ["check", str(SCRIPT)]}


def main() -> None:
    contenders = [*oracle_if_set_up(), RECIPE, RUNNER]
    turns = [[contender.time(SCRIPT) for contender in contenders] for _ in range(TURNS)]
    rows = []
    for moment, description in enumerate(["The first line of work", "The exit, after one op"]):
        seconds = [min(turn[column][moment] for turn in turns) for column in range(len(contenders))]
        rows.append([description, *(f"{each:.2f}" for each in seconds), f"{seconds[-1] / seconds[-2]:.2f}"])
    print_table(["Seconds until", *(contender.name for contender in contenders), "Ratio to the recipe"], rows)
    print()
    print_table(
        ["Command", "Seconds"],
        (
            [f"`tf1compat {name}`", f"{min(COMMAND.time(*arguments)[1] for _ in range(TURNS)):.2f}"]
            for name, arguments in WITHOUT_TENSORFLOW.items()
        ),
    )


if __name__ == "__main__":
    main()
