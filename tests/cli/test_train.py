"""Calls that are refused before TensorFlow loads, so they can run in this process."""

import pytest

from tf1compat.cli.main import main


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        ("--optimiser=adam", 2, "Did you mean: optimizer"),
        ("--optimizer=adam,swat", 2, "Did you mean swats?"),
        ("--model=resnet", 2, "not one of linear, mlp, cnn"),
        ("--lr=0.1,nan", 2, "'nan' is not a number above 0"),
        ("--steps=0", 2, "not a whole number from 1"),
        ("--beta2=1", 2, "below 1"),
        ("--steps=5 --epochs=5", 2, "not both"),
        ("--optimizer=adam,sgd --k=3", 2, "--k is a setting of ranger, not of adam or sgd"),
        ("--variant=tfnet", 2, "--variant=tfnet is a setting of radam, ranger, not of swats"),
        ("--model=linear --tolerance=1", 2, "--tolerance is a setting of swats"),
        ("--target=y", 2, "Name one with --data"),
        (f"--seed={','.join(map(str, range(101)))}", 2, "over 100 runs"),
        ("--flagfile=absent.txt", 2, "absent.txt"),
        ("data.csv", 2, "--data=PATH"),
        ("--data=absent.npz", 1, "absent.npz: No such file"),
        ("--data=table.csv --model=cnn", 1, "the cnn needs images"),
        ("--logdir=table.csv/logs", 1, "is not a folder"),
        ("--logdir=logs[1]", 1, "finds no checkpoint"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_call_gets_a_sentence_and_leaves_nothing(tmp_path, monkeypatch, capsys, flags, status, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_text("1,0\n2,1\n")
    assert main(["train", *flags.split()]) == status
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["table.csv"]
