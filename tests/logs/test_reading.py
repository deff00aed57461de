import math
import random
from unittest import mock

import pytest

from tf1compat.errors import LogFolderError
from tf1compat.logs import curves, reading
from tf1compat.logs.rows import Row, RowWriter

ROWS = [(1, "损失/0", 0.5), (1200, "损失/0", -1250.25)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("step,name,value\n1,损失/0,0.5\n1200,损失/0,-1250.25\n", "utf-8"),
        ("step,name,value\r\n1,损失/0,5E-01\r\n,,\r\n\r\n1.2E+03,损失/0,-1250.25", "utf-8-sig"),
        ("My run;;\n\nStep;Name;Value\n1;损失/0;0,5\n1.200;损失/0;-1.250,25\n", "utf-8"),
        ('"name"\t"value"\t"step"\t"note"\n损失/0\t0.5\t1\tx\n损失/0\t\u22121,250.25\t1,200\t\n', "utf-16"),
    ],
    ids=["ours", "bom-crlf-blank", "title-semicolons", "tabs-reordered"],
)
def test_a_file_reads_the_same_after_a_spreadsheet(tmp_path, text, encoding):
    (tmp_path / "watch.csv").write_bytes(text.encode(encoding))
    assert list(reading.read_rows(tmp_path / "watch.csv")) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no header"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "no header"),
        (b"step,name,value\n1,a,1\n2,a,high\n", "line 3.*'high' is not a number"),
        (b"step,name,value\n1.5,a,1\n", "line 2.*not a whole number"),
        (b"step,name,value\n1,a\n", "line 2.*lacks a column"),
        (b"step,name,value\n1,a,0,5\n", "line 2.*more cells than the header"),
        (b'step,name,value\n1,a,"1,234"\n', "may group digits"),
        (b"x" * 200_000, "line of over"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "watch.csv").write_bytes(content)
    with pytest.raises(LogFolderError, match=cause):
        list(reading.read_rows(tmp_path / "watch.csv"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [("0,5 1.250 1,250", [0.5, 1250, 1.25]), ("0.5 1.250 1,250", [0.5, 1.25, 1250]), ("1,250 1.000.000", [1.25, 1e6])],
)
def test_the_other_numbers_settle_what_a_mark_before_three_digits_means(tmp_path, cells, values):
    (tmp_path / "watch.csv").write_text("step;name;value\n" + "".join(f"1;a;{cell}\n" for cell in cells.split()))
    assert [row.value for row in reading.read_rows(tmp_path / "watch.csv")] == values


def test_what_is_written_reads_back_exactly(tmp_path):
    generator = random.Random(0)
    names = ["a,b", 'say "x"', "w/0/mean", "损失;x"]
    rows = [
        Row(step, generator.choice(names), generator.gauss(0, 1) * 10.0 ** generator.randint(-300, 300))
        for step in range(200)
    ]
    rows.append(Row(200, "a,b", -math.inf))
    writer = RowWriter(tmp_path / "watch.csv")
    writer.write(rows)
    writer.close()
    assert list(reading.read_rows(writer.path)) == rows


def test_a_long_curve_is_thinned_but_keeps_its_ends_and_spikes():
    curve = curves.Curve("loss")
    special = {31_337: 50.0, 60_001: -50.0, 70_000: math.nan}
    for step in range(1, 100_001):
        curve.add(step, special.get(step, math.sin(step)))
    points = dict(zip(*curve.points(), strict=True))
    assert len(points) < 10_000
    assert (min(points), max(points), points[31_337], points[60_001]) == (1, 100_000, 50, -50)
    assert curve.first_not_finite[0] == 70_000


def test_a_step_is_one_write_of_utf8_with_quotes_only_where_needed(tmp_path):
    writer = RowWriter(tmp_path / "watch.csv")
    with mock.patch.object(writer, "_file", wraps=writer._file) as file:
        writer.write([(1, "a,b", 0.1), (1, 'say "x"', 2**60 + 1), (1, "损失; 'x'", math.nan), (1, "w/0", -1e-7)])
    writer.close()
    assert file.write.call_count == 1
    lines = ["step,name,value", '1,"a,b",0.1', '1,"say ""x""",1152921504606846977', "1,损失; 'x',nan", "1,w/0,-1e-07"]
    assert writer.path.read_bytes() == "".join(f"{line}\n" for line in lines).encode()
