"""Times what the old behaviour adds to NumPy's operations, for legacy and for native code. The contenders take turns.

usage: .venv/bin/python scripts/benchmark_numpy.py
"""

import statistics
import sys

from contenders import RUNNER, TIMED_SCRIPTS, Contender, oracle_if_set_up, print_table, take_turns

TURNS = 41
SCRIPT = TIMED_SCRIPTS / "numpy_operations.py"
# `array` holds 8 float32 numbers, and `large` a million.
EXPRESSIONS = [
    "float32 * float32",
    "float32 * 2.0",
    "float32 < float32",
    "float64 * float64",
    "array * array",
    "array * 2.0",
    "array * float64",
    "array[0]",
    "np.exp(array)",
    "np.mean(array)",
    "np.asarray(array)",
    "large * 2 + large",
]
CONTENDERS = [
    Contender("Plain NumPy", [sys.executable]),
    Contender("Legacy code", RUNNER.command),
    Contender("Native code", [*RUNNER.command, "--native=__main__"]),
    Contender("`--noold_behaviour`", [*RUNNER.command, "--noold_behaviour"]),
]


def main() -> None:
    contenders = [*CONTENDERS, *(each._replace(name="NumPy 1.18") for each in oracle_if_set_up())]
    rows = []
    for expression, turns in take_turns(contenders, SCRIPT, EXPRESSIONS, warm_up=0, count=TURNS):
        plain, *others = zip(*turns, strict=True)
        ratios = [statistics.median(map(float.__truediv__, each, plain)) for each in others]
        nanoseconds = f"{statistics.median(plain) * 1e9:,.0f}"
        rows.append([f"`{expression}`", nanoseconds, *(f"{ratio:.1f}" for ratio in ratios)])
    print_table(["Operation", "Plain NumPy, ns", *(contender.name for contender in contenders[1:])], rows)


if __name__ == "__main__":
    main()
