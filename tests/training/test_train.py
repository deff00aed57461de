"""`tf1compat train` from end to end."""

import csv
import json

import numpy as np
import pytest

from tests.harness import read_curves
from tests.training.data import samples
from tests.training.runs import summary, weights


def test_by_default_swats_learns_the_digits_and_switches_after_an_adam_phase(project):
    outcome = project.tf1compat("train")
    result = summary(project, "train-logs")
    assert result["test_accuracy"] > 0.93
    assert len(result["switch_step"]) == 6
    # Which step comes under the tolerance is down to chance, and the later ones to the processor's rounding.
    switches = {index: step for index, step in enumerate(result["switch_step"]) if step}
    assert len(switches) >= 3
    assert min(switches.values()) > 20
    curves = read_curves(project.folder / "train-logs" / "watch.csv")
    assert list(curves["loss"]) == list(range(1, result["steps"] + 1))
    for index, step in switches.items():
        assert curves[f"lg_err/{index}"][step] < curves["tolerance"][1]
        assert f"at step {step}\n" in outcome.stdout
    assert outcome.stdout.endswith("tensorboard --logdir train-logs\n")
    assert all(line.startswith("tf1compat: ") and "\r" not in line for line in outcome.stderr.splitlines())
    assert (project.folder / "train-logs" / "watch.png").read_bytes().startswith(b"\x89PNG")


def test_linear_finds_the_line_and_leaves_other_files_alone(project):
    project.write("out/checkpoint", "another program's")
    outcome = project.tf1compat("train", "--model=linear", "--optimizer=sgd", "--logdir=out")
    assert "this one goes to out/run-2" in outcome.stderr
    assert (project.folder / "out" / "checkpoint").read_text() == "another program's"
    result = summary(project, "out/run-2")
    assert (result["steps"], result["weight"], result["bias"]) == pytest.approx((500, 2, 10), abs=0.05)
    assert read_curves(project.folder / "out" / "run-2" / "watch.csv")["weight"][500] == result["weight"]


def test_linear_matches_least_squares_on_correlated_columns_in_any_units(project):
    random = np.random.RandomState(0)
    year = random.uniform(1990, 2020, 40)
    columns = np.column_stack([year, year * 1e-4 + random.normal(0, 1e-4, 40), np.ones(40)])
    price = columns @ [300, -2e6, 5] + random.normal(0, 50, 40)
    rows = [";".join(f"{value:.12g}".replace(".", ",") for value in row) for row in np.column_stack([price, columns])]
    project.write("houses.csv", "\n".join(["Houses", "price;year;rate;constant", *rows]))
    project.tf1compat("train", "--model=linear", "--data=houses.csv", "--target=price", "--logdir=out")
    result = summary(project)
    expected = np.linalg.lstsq(columns, price, rcond=None)[0]
    assert [*result["weight"], result["bias"]] == pytest.approx([*expected[:2], 0, expected[2]], rel=1e-5)
    assert result["columns"] == ["year", "rate", "constant"]


def test_several_settings_give_a_run_each_a_table_and_one_plot(project):
    project.write("flags.txt", "--model=linear\n--optimizer=sgd,momentum,adam,radam,ranger,swats\n")
    flags = ["--flagfile=flags.txt", "--tolerance=1e-9,0.1", "--variant=paper", "--k=2", "--steps=30", "--logdir=out"]
    outcome = project.tf1compat("train", *flags)
    names = ["sgd", "momentum", "adam", "radam", "ranger", "swats_tolerance1e-09", "swats_tolerance0.1"]
    results = [summary(project, f"out/{name}") for name in names]
    assert len({result["bias"] for result in results}) == len(names)
    assert results[-2]["switch_step"] == 0 < results[-1]["switch_step"]
    with open(project.folder / "out" / "results.csv", newline="") as file:
        table = [(row["optimizer"], float(row["loss"])) for row in csv.DictReader(file)]
    assert table == [(result["optimizer"], pytest.approx(result["loss"])) for result in results]
    assert [line.split()[0] for line in outcome.stdout.splitlines()[1:8]] == [name for name, _ in table]
    assert (project.folder / "out" / "watch.png").exists()


def test_a_block_of_batches_equals_one_large_batch_and_seeds_differ(project):
    images, labels = samples.pictures(50, seed=0)
    samples.write(project.folder / "data", samples.npz(x=images[:, :3, :3], y=labels))
    common = ["train", "--data=data", "--optimizer=momentum", "--epochs=3"]
    project.tf1compat(*common, "--batch_size=12", "--seed=1,2", "--logdir=whole")
    project.tf1compat(*common, "--batch_size=4", "--block=3", "--seed=1", "--logdir=out")
    assert summary(project)["steps"] == 10
    blocked, same, other = (
        weights(project, name)["fc1/weights"] for name in ("out", "whole/momentum_seed1", "whole/momentum_seed2")
    )
    np.testing.assert_allclose(blocked, same, atol=1e-6)
    assert np.abs(blocked - other).max() > 0.1


def test_a_loss_that_is_not_finite_stops_the_run_and_keeps_a_good_checkpoint(project):
    outcome = project.tf1compat(
        "train", "--model=linear", "--lr=1e10", "--checkpoint_every=4", "--logdir=out", status=1
    )
    losses = read_curves(project.folder / "out" / "watch.csv")["loss"]
    assert np.isfinite(list(losses.values())).tolist() == [True] * (len(losses) - 1) + [False]
    assert f"infinite at step {len(losses)}." in outcome.stderr
    result = json.loads((project.folder / "out" / "summary.json").read_text(), parse_constant=pytest.fail)
    saved = weights(project)
    assert (result["status"], result["checkpoint_step"]) == ("diverged", saved["global_step"])
    assert np.isfinite(losses[saved["global_step"] + 1])
    assert saved["global_step"] >= len(losses) - 5


def test_a_terminal_gets_a_progress_bar(project):
    outcome = project.python(
        """
        import sys
        from tf1compat.cli.main import main
        sys.stderr.isatty = lambda: True
        main(["train", "--model=linear", "--steps=5"])
        """
    )
    assert "0/5 [" in outcome.stderr
    assert "step 5/5" not in outcome.stderr
