import math

import pytest

from tf1compat.errors import LogFolderError, UsageError
from tf1compat.logs import curves, plotting
from tf1compat.watch import plot


def write_run(folder, values_by_name):
    folder.mkdir(parents=True)
    rows = [
        f"{step},{name},{value}\n" for name, values in values_by_name.items() for step, value in enumerate(values, 1)
    ]
    (folder / "watch.csv").write_text("step,name,value\n" + "".join(rows))
    return folder


def panels(*folders, names=()):
    runs = [curves.load(folder / "watch.csv", names)[0] for folder in folders]
    figure = plotting.figure(runs, [folder.name for folder in folders])
    return {axes.get_title(): axes for axes in figure.axes if axes.get_title()}


def test_one_panel_a_name_with_a_log_axis_only_where_values_span_decades(tmp_path):
    statistics = {f"w/{key}": [value] * 3 for key, value in [("mean", 0), ("std", 1), ("min", -1), ("max", 1)]}
    values = {"lg_err/0": [0, 1e-5, 1], "lg_err/1": [0, 1, 2], "accuracy": [0.1, 0.5, 0.9], "signed": [-1, 1e-5, 1]}
    drawn = panels(write_run(tmp_path / "a", values | statistics))
    assert {name: (len(axes.lines), axes.get_yscale()) for name, axes in drawn.items()} == {
        "lg_err": (2, "log"),
        "accuracy": (1, "linear"),
        "signed": (1, "linear"),
        "w": (1, "linear"),
    }
    assert len(drawn["w"].collections) == 1


def test_two_hundred_members_get_a_colour_bar_and_no_legend(tmp_path):
    (axes,) = panels(write_run(tmp_path / "a", {f"e/{index}": [1, 2] for index in range(200)})).values()
    assert (len(axes.lines), axes.get_legend(), len(axes.child_axes)) == (200, None, 1)


def test_runs_are_overlaid_in_their_own_colours(tmp_path):
    first = write_run(tmp_path / "a", {"loss": [1, 2], "other": [1]})
    second = write_run(tmp_path / "b", {"loss": [3, 4]})
    (axes,) = panels(first, second, names=["lo*"]).values()
    assert [line.get_ydata().tolist() for line in axes.lines] == [[1, 2], [3, 4]]
    assert axes.lines[0].get_color() != axes.lines[1].get_color()
    assert [text.get_text() for text in axes.figure.legends[0].get_texts()] == ["a", "b"]


def test_awkward_names_and_values_are_drawn(tmp_path):
    values = {r"$\bad{$": [1], "nan": [math.nan] * 2, "zero": [0, 0], "huge": [-1e308, 1e308], "tiny": [5e-324, 1e308]}
    assert plot(write_run(tmp_path / "$a_$", values)).read_bytes().startswith(b"\x89PNG")


def test_a_partial_picture_does_not_replace_the_runs_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = write_run(tmp_path / "a", {"loss": [1], "w": [2]})
    assert plot(run) == run / "watch.png"
    assert plot(run, names="w").name == "watch-plot.png"
    write_run(run / "eval", {"loss": [3]})
    assert plot(run) == run / "watch.png"
    write_run(run / "run-2", {"loss": [3]})
    assert plot(run).name == "watch-plot.png"


def test_wrong_requests_name_the_cause(tmp_path):
    run = write_run(tmp_path / "a", {"lg_err/0": [1]})
    with pytest.raises(UsageError, match=r"no curve is named lg_er\. .*lg_err"):
        plot(run, names=["lg_er"])
    with pytest.raises(UsageError, match="must end in"):
        plot(run, output=run / "watch.csv")
    with pytest.raises(LogFolderError, match="cannot write"):
        plot(run, output=run / "watch.csv" / "a.png")
    with pytest.raises(LogFolderError, match="no values"):
        plot(write_run(tmp_path / "empty", {}))
    with pytest.raises(LogFolderError, match="does not exist"):
        plot(tmp_path / "absent")


def test_the_tolerance_and_switches_are_marks_on_lg_err(tmp_path):
    run = write_run(tmp_path / "a", {"lg_err/0": [1, 0.1, 0.001], "lg_err/1": [1, 2, 3], "tolerance": [0.01]})
    with open(run / "watch.csv", "a") as file:
        file.write("3,switch_step/1,3\n")
    (axes,) = panels(run).values()
    _, second, switch, tolerance = axes.lines
    assert (switch.get_xdata()[0], switch.get_color(), tolerance.get_ydata()[0]) == (3, second.get_color(), 0.01)
    assert "tolerance 0.01" in plot(run, "lg_err", tmp_path / "a.svg").read_text()


def test_a_watched_tensor_named_tolerance_stays_a_curve(tmp_path):
    run = write_run(tmp_path / "a", {"lg_err": [1, 2], "tolerance": [0.1, 0.2]})
    assert list(panels(run)) == ["lg_err", "tolerance"]
    assert "tolerance" not in plot(run, "lg_err", tmp_path / "a.svg").read_text()
