"""Times a training step under tf1compat, the official recipe and TensorFlow 1.15.5, which take turns.

usage: .venv/bin/python scripts/benchmark_session.py
"""

import contextlib
import statistics
import subprocess

from contenders import RECIPE, RUNNER, TIMED_SCRIPTS, oracle_if_set_up, print_table

TURNS = 25
# The name in timed/steps.py -> its description, and the speed-up over the official recipe that it should reach.
MODELS = {
    "scalar": ("Scalar regression", 4),
    "small_mlp": ("MLP 4-32-32-2, batch 32", 2),
    "softmax": ("784-10, batch 100", 1.5),
    "mlp": ("MLP 784-256-256-10, batch 100", 1.1),
    "cnn": ("CIFAR-10 CNN, batch 64", 1),
}


def take_turn(process: "subprocess.Popen[str]", model: str) -> float:
    assert process.stdin and process.stdout
    print(model, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main() -> None:
    contenders = [*oracle_if_set_up(), RECIPE, RUNNER]
    rows = []
    with contextlib.ExitStack() as stack:
        processes = [stack.enter_context(contender.start(TIMED_SCRIPTS / "steps.py")) for contender in contenders]
        for model, (description, target) in MODELS.items():
            _warm_up, *turns = ([take_turn(process, model) for process in processes] for _ in range(1 + TURNS))
            medians = [f"{statistics.median(seconds) * 1e6:,.0f}" for seconds in zip(*turns, strict=True)]
            speed_up = statistics.median(recipe / ours for *_, recipe, ours in turns)
            rows.append([description, *medians, f"{speed_up:.2f}", str(target)])
    print_table(["One step, in µs", *(contender.name for contender in contenders), "Speed-up", "Target"], rows)


if __name__ == "__main__":
    main()
