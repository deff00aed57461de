"""Times a training step of typical models under TensorFlow 1.15.5, `--nofast` and tf1compat, which take turns.

usage: .venv/bin/python scripts/benchmark_models.py
"""

import statistics
import sys

from contenders import NOFAST, RUNNER, TIMED_SCRIPTS, oracle_if_set_up, print_table, take_turns

MODELS = {
    "pinn": "Physics-informed network",
    "vae": "Variational autoencoder",
    "lstm": "Two LSTMs in a loop",
    "unrolled": "Unrolled GRU",
    "transformer": "Transformer",
    "cifar_cnn": "CIFAR-10 CNN",
    "resnet": "ResNet",
    "tensorflow.keras": "`fit` of `tf.keras`",
}
# Left out of the mean, which would count one model twice.
STANDALONE_KERAS = {"keras": "`fit` of `keras`"}


def main() -> None:
    contenders = [*oracle_if_set_up(), NOFAST, RUNNER]
    if len(contenders) < 3:
        sys.exit("This compares with TensorFlow 1.15.5. BUILD.md says how to set that up.")
    models = MODELS | STANDALONE_KERAS
    rows, gains = [], {}
    for model, turns in take_turns(contenders, TIMED_SCRIPTS / "models.py", models, warm_up=4, count=11):
        gains[model] = [statistics.median(turn[0] / turn[column] for turn in turns) for column in (1, 2)]
        milliseconds = statistics.median(turn[0] for turn in turns) * 1e3
        rows.append([models[model], f"{milliseconds:.2f}", *(f"{gain:.2f}" for gain in gains[model])])
    means = map(statistics.geometric_mean, zip(*(gains[model] for model in MODELS), strict=True))
    rows.insert(len(MODELS), ["Geometric mean", "", *(f"{mean:.2f}" for mean in means)])
    print_table(["One step", "1.15.5, ms", "Speed-up with `--nofast`", "Speed-up"], rows)


if __name__ == "__main__":
    main()
