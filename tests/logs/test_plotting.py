import json
import math

import openpyxl
import pytest

from tf1compat.errors import LogFolderError, UsageError
from tf1compat.logs import curves, picture, plotting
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


def label_run(folder, labels, **more):
    curves = {name: {"label": label, "source": "a.py:1"} for name, label in labels.items()}
    (folder / "run.json").write_text(json.dumps({"curves": curves, **more}))
    return folder


def test_a_legend_has_the_labels_and_tells_equal_ones_apart(tmp_path):
    run = write_run(
        tmp_path / "a", {f"e/{index}": [1, 2] for index in range(3)} | {"grad_norm/w/max": [1], "grad_norm/b": [1]}
    )
    drawn = panels(label_run(run, {"e/0": "conv/kernel", "e/1": "$net$", "e/2": "$net$"}))
    texts = {name: [text.get_text() for text in axes.get_legend().get_texts()] for name, axes in drawn.items()}
    assert texts == {"e": ["conv/kernel", "$net$ #1", "$net$ #2"], "grad_norm": ["w/max", "b"]}


def test_split_matches_members_by_label_and_overlays_the_runs(tmp_path):
    first = label_run(write_run(tmp_path / "a", {"e/0": [1, 2], "e/1": [3, 4]}), {"e/0": "top", "e/1": "low"})
    second = label_run(write_run(tmp_path / "b", {"e/0": [5, 6], "e/1": [7, 8]}), {"e/0": "low", "e/1": "top"})
    runs = [curves.load(folder / "watch.csv")[0] for folder in (first, second)]
    top, low = plotting.figure(runs, "ab", picture.View(split=True)).axes
    assert (top.get_title(), [line.get_ydata()[0] for line in top.lines]) == ("top", [1, 7])
    assert (low.get_title(), [line.get_ydata()[0] for line in low.lines]) == ("low", [3, 5])
    assert top.get_ylim() == low.get_ylim()


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([0, 5, 2, 0.5, 3], "falls below at step 4"),
        ([0.1, 1, math.nan, 2], "starts below, rises above at step 4"),
        ([0.1, 2, 0.5, 2, 0.5], "starts below, rises above at step 2, falls below at step 3"),
        ([2, 1, 3], "never below"),
        ([0, 0.5], "below from step 2 on"),
        ([0, -1], "below from step 1 on"),
        ([math.nan], "never below"),
        ([2] * 12_344 + [0.9, 0.1] + [2] * 9_000, "falls below at step 12345"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_threshold_prints_each_curves_first_crossing(tmp_path, capsys, values, said):
    run = label_run(write_run(tmp_path / "a", {"e/0": values}), {"e/0": "conv"})
    plot(run, threshold=1)
    assert capsys.readouterr().out.splitlines() == ["First crossings of 1:", f"e/0  conv  {said}"]


def test_the_crossing_is_marked_and_needs_the_rows_in_order(tmp_path):
    run = write_run(tmp_path / "a", {"e": [0, 5, 0.5, 0.1, 2]})
    (tmp_path / "sorted.csv").write_text("step,name,value\n2,e,0\n1,e,5\n")
    (axes,) = plotting.figure([curves.load(run / "watch.csv", threshold=1)[0]], "a", picture.View(1)).axes
    assert (axes.collections[0].get_offsets().tolist(), list(axes.lines[-1].get_ydata())) == ([[3, 1]], [1, 1])
    with pytest.raises(LogFolderError, match="not in order of step"):
        plot(tmp_path / "sorted.csv", threshold=1)


def test_smoothing_is_the_mean_of_the_last_values_and_forgets_a_spike(tmp_path):
    run = write_run(tmp_path / "a", {"e": [2, 4, math.nan, 1e30, 1, 3, 5]})
    ((curve,), _) = curves.load(run / "watch.csv", smooth=2)
    assert curve.smoothed.points()[1].tolist() == pytest.approx([2, 3, math.nan, 5e29, 5e29, 2, 4], nan_ok=True)


def test_labels_of_runs_and_an_axis_of_epochs(tmp_path):
    first, second = (label_run(write_run(tmp_path / name, {"e": [1, 2]}), {}, steps_per_epoch=2) for name in "ab")
    text = plot([first, second], output=tmp_path / "x.svg", labels="fast,slow").read_text()
    assert all(f"<!-- {word} -->" in text for word in ("fast", "slow", "epoch"))
    label_run(second, {}, steps_per_epoch=3)
    assert "epoch" not in plot([first, second], output=tmp_path / "x.svg").read_text()
    with pytest.raises(UsageError, match="1 labels cannot name 2 runs"):
        plot([first, second], labels="one")


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"curves": {"e/0": 5}}', b"[" * 100_000], ids=len)
def test_a_damaged_description_costs_only_the_labels(tmp_path, capsys, content):
    run = write_run(tmp_path / "a", {"e/0": [1]})
    (run / "run.json").write_bytes(content)
    assert plot(run).exists()
    assert "so the curves have no labels" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_description_that_an_editor_has_saved_keeps_its_labels(tmp_path, encoding):
    run = write_run(tmp_path / "a", {"e/0": [1]})
    (run / "run.json").write_text('{"curves": {"e/0": {"label": "première"}}}\r\n', encoding=encoding)
    assert curves.load(run / "watch.csv")[0][0].label == "première"


def test_a_table_has_a_row_for_each_step_and_keeps_text_as_text(tmp_path):
    first = label_run(write_run(tmp_path / "a", {"e/0": [0.1, math.nan, 3], "w": [1], "x": [1]}), {"e/0": "=1+1"})
    second = write_run(tmp_path / "b", {"w": [4, 5]})
    for name in ("t.csv", "t.xlsx"):
        plot([first, second], "e,w", tmp_path / "t.png", table=tmp_path / name, labels=["=A1", "b"], smooth=2)
    assert (tmp_path / "t.csv").read_text().splitlines() == [
        "step,'=A1: e/0 (=1+1),'=A1: w,b: w",
        "1,0.1,1.0,4.0",
        "2,nan,,5.0",
        "3,3.0,,",
    ]
    heading, *rows = openpyxl.load_workbook(tmp_path / "t.xlsx").active.rows
    assert [(cell.value, cell.data_type) for cell in heading[:2]] == [("step", "s"), ("=A1: e/0 (=1+1)", "s")]
    assert [[cell.value for cell in row] for row in rows] == [[1, 0.1, 1, 4], [2, "nan", None, 5], [3, 3, None, None]]


def test_a_table_never_replaces_recorded_values(tmp_path):
    run = write_run(tmp_path / "a", {"e": [1]})
    before = (run / "watch.csv").read_text()
    with pytest.raises(UsageError, match="would replace recorded values"):
        plot(run, table=run / "watch.csv")
    with pytest.raises(UsageError, match=r"must end in \.csv, \.xlsx"):
        plot(run, table=run / "t.xls")
    assert (run / "watch.csv").read_text() == before
