"""Times small training steps under TensorFlow 1.15.5, the official recipe and tf1compat, which take turns.

usage: .venv/bin/python scripts/benchmark_session.py
"""

import statistics

from contenders import RECIPE, RUNNER, TIMED_SCRIPTS, oracle_if_set_up, print_table, take_turns

MODELS = {
    "scalar": "Scalar regression",
    "small_mlp": "MLP 4-32-32-2, batch 32",
    "softmax": "784-10, batch 100",
    "mlp": "MLP 784-256-256-10, batch 100",
}


def main() -> None:
    contenders = [*oracle_if_set_up(), RECIPE, RUNNER]
    rows = []
    for model, turns in take_turns(contenders, TIMED_SCRIPTS / "steps.py", MODELS, warm_up=1, count=25):
        medians = [f"{statistics.median(seconds) * 1e6:,.0f}" for seconds in zip(*turns, strict=True)]
        speed_up = statistics.median(recipe / ours for *_, recipe, ours in turns)
        rows.append([MODELS[model], *medians, f"{speed_up:.2f}"])
    print_table(["One step, in µs", *(contender.name for contender in contenders), "Speed-up over the recipe"], rows)


if __name__ == "__main__":
    main()
