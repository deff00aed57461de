"""Measures test accuracy against learning rate for four optimizers over three seeds, on the bundled digits.

usage: .venv/bin/python scripts/study_optimizers.py [PICTURE]

Prints a Markdown table, and draws it (docs/study.png by default).
"""

import collections
import csv
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from matplotlib.figure import Figure

OPTIMIZERS = {"adam": "Adam", "radam": "RAdam", "ranger": "Ranger", "swats": "SWATS"}
RATES = (0.001, 0.01, 0.03, 0.1)
FLAGS = (f"--optimizer={','.join(OPTIMIZERS)}", f"--lr={','.join(map(str, RATES))}", "--seed=0,1,2", "--epochs=20")

# Percentages, one a seed, by optimizer and learning rate.
Accuracies = dict[tuple[str, float], list[float]]


def measure() -> Accuracies:
    accuracies: Accuracies = collections.defaultdict(list)
    with tempfile.TemporaryDirectory() as logdir:
        command = [sys.executable, "-m", "tf1compat", "train", *FLAGS, f"--logdir={logdir}"]
        subprocess.run(command, stdout=sys.stderr, check=True)
        with open(Path(logdir, "results.csv"), newline="") as file:
            for row in csv.DictReader(file):
                # A run that diverged has no accuracy, and counts as 0.
                accuracies[row["optimizer"], float(row["learning_rate"])].append(100 * float(row["test_accuracy"] or 0))
    return accuracies


def print_table(accuracies: Accuracies) -> None:
    print(f"| Learning rate | {' | '.join(OPTIMIZERS.values())} |\n|---{'|---' * len(OPTIMIZERS)}|")
    for rate in RATES:
        seeds = [accuracies[optimizer, rate] for optimizer in OPTIMIZERS]
        cells = [f"{statistics.mean(each):.1f} ({min(each):.1f} to {max(each):.1f})" for each in seeds]
        print(f"| {rate} | {' | '.join(cells)} |")


def draw(accuracies: Accuracies, picture: str) -> None:
    figure = Figure((7.5, 4.2), dpi=100, layout="constrained")
    axes = figure.add_subplot(xscale="log", xlabel="learning rate", ylabel="test accuracy (%)")
    for optimizer, label in OPTIMIZERS.items():
        seeds = [accuracies[optimizer, rate] for rate in RATES]
        (line,) = axes.plot(RATES, list(map(statistics.mean, seeds)), marker="o", label=label)
        axes.fill_between(
            RATES, list(map(min, seeds)), list(map(max, seeds)), color=line.get_color(), alpha=0.15, linewidth=0
        )
    axes.set_title("mlp on digits, 20 epochs: mean and range of three seeds", fontsize="medium")
    axes.set_xticks(RATES, list(map(str, RATES)))
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(picture)


def main(picture: str = str(Path(__file__).parent.parent / "docs" / "study.png")) -> None:
    accuracies = measure()
    print_table(accuracies)
    draw(accuracies, picture)


if __name__ == "__main__":
    main(*sys.argv[1:2])
