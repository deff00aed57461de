import pytest

from tests.training.data.samples import load, write
from tf1compat.errors import Tf1CompatError

FORMS = {
    "currency": 'a,b,y\n$1.5,"$1,250.00",-2\n0.125 €,£3,4.25\n'.encode(),
    "clean": b"a,b,y\n1.5,1250,-2\n0.125,3,4.25\n",
    "no header": b"1.5,1250,-2\n0.125,3,4.25",
    "bom, crlf, blank rows": b"\xef\xbb\xbfa,b,y\r\n\r\n1.5,1250,-2\r\n,,\r\n0.125,3,4.25\r\n\r\n",
    "title, semicolons": b"Pr\xfcfung, Mai;;\nYear;2024;\n\na;b;y\n1,5;1.250;-2\n0,125;3;4,25\n",
    "title, no header": b"My data\n1.5,1250,-2\n0.125,3,4.25\n",
    "quoted decimal commas": b'"a","b","y"\n"1,5","1250","-2"\n"0,125","3","4,25"\n',
    "grouped digits": b'a,b,y\n1.5,"1,250",-2\n0.125,3,4.25\n',
    "tabs, utf-16": "a\tb\ty\n1.5\t1\u202f250\t\u22122\n0.125\t3\t4.25\n".encode("utf-16"),
    "numpy": b"# a b y\n1.5e+00 1.25e+03 -2.0e+00\n1.25e-01 3.0e+00 4.25e+00\n",
    "pandas": b",a,b,y\n0,1.5,1250,-2\n1,0.125,3,4.25\n",
    "pandas, unnamed columns": b"0,1,label\n1.5,1250,-2\n0.125,3,4.25\n",
    "pandas, an array": b",0,1,2\n0,1.5,1250,-2\n1,0.125,3,4.25\n",
    "a note of two lines": b'a,note,b,y\n1.5,"first, and\nsecond, 2",1250,-2\n0.125,,3,4.25\n',
    "target first, a column of text": b"Label,a,note,b,\n-2,1.5,ok,1250,\n4.25,0.125,,3,\n",
}


def read(tmp_path, content, **columns):
    examples = load(write(tmp_path / "table", content), **columns).train
    return examples.inputs.tolist(), examples.targets.tolist()


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, form):
    assert read(tmp_path, FORMS[form]) == ([[1.5, 1250], [0.125, 3]], [-2, 4.25])


def test_columns_are_chosen_by_name_or_position_and_the_choice_is_shown(tmp_path, capsys):
    assert read(tmp_path, FORMS["clean"], target="A", features=["3"]) == ([[-2], [4.25]], [1.5, 0.125])
    assert "predicting the column 'a' from 'y', leaving out 'b'" in capsys.readouterr().err


def test_text_is_a_label_only_for_a_classifier(tmp_path):
    content = "a,b,kind\n1,2,caf\u00e9\n3,4, cafe\u0301 \n".encode()
    assert read(tmp_path, content) == ([[1, 2], [3, 4]], ["caf\u00e9"] * 2)
    assert read(tmp_path, content, allows_text_target=False) == ([[1], [3]], [2, 4])


def test_a_folder_may_hold_a_training_and_a_test_table(tmp_path):
    data = load(write(tmp_path, {"latest.csv": b"x,y\n1,2\n3,4\n", "test.csv": b"x;y\n5;6\n", "notes.txt": b"1,2\n"}))
    assert (data.train.targets.tolist(), data.test.targets.tolist()) == ([2, 4], [6])


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        (b"x,y\nn/a,1\n2,3\n4,5\n", {}, "table, line 2: in the column 'x', the value 'n/a' is not a number"),
        (b"?,1\n2,3\n4,5\n", {}, "line 1: in the column '1'"),
        (b"x,y\n1,2\n\n3,4\n5", {}, "line 5: it has no value in the column 'y'"),
        (b"x,y\n1,2\n3,nan\n", {}, "line 3.*not finite"),
        (b"x,y\n1,2\n3,4,5\n6,7\n", {}, "line 3: it has more than 2 cells"),
        (b'x,y\n"1,234",2\n', {}, "may group digits or mark decimals"),
        (b"x,y\n", {}, "no rows"),
        (b"x" * 9_000_000, {}, "line of over"),
        (b'x,y\n1,a\n2,b\n3,"a\n4,b\n5,a\n6,b\n', {}, "line 4: a quote opens a cell"),
        (b'x,note,y\n1,,a\n2,"5,b\n3,6",a\n4,,b\n', {}, "line 3: a quote opens a cell"),
        (b"x,y\n" + b"1,a\n" * 2_000 + b'2,"b\n' + b"1,a\n" * 50_000, {}, "line 2002: a quote opens a cell"),
        (b"x,price\n1,2\n", {"target": "prize"}, "no column 'prize'. It has: 'price'"),
        (b"x,y\n1,2\n", {"features": ["y"]}, "is the target"),
    ],
    ids=range(13),
)
def test_a_bad_table_is_refused_with_the_line_and_the_cause(tmp_path, content, columns, cause):
    with pytest.raises(Tf1CompatError, match=cause):
        read(tmp_path, content, **columns)


def test_a_first_row_that_counts_up_is_an_example_if_its_class_turns_up_again(tmp_path):
    rows = b"3,4,cat\n5,6,dog\n"
    assert read(tmp_path, b"0,1,label\n" + rows)[1] == ["cat", "dog"]
    assert read(tmp_path, b"0,1,dog\n" + rows)[1] == ["dog", "cat", "dog"]


def test_a_test_table_must_have_the_same_target(tmp_path):
    with pytest.raises(Tf1CompatError, match=r"different targets: .*'weight' in test\.csv"):
        load(write(tmp_path, {"train.csv": b"x,price\n1,2\n3,4\n", "test.csv": b"x,weight\n5,6\n"}))


def test_a_row_may_have_many_columns(tmp_path):
    inputs, targets = read(tmp_path, (b"0.12345678901234567," * 20_000 + b"7\n") * 2)
    assert (len(inputs[1]), targets) == (20_000, [7, 7])


def test_one_long_label_does_not_widen_the_others(tmp_path):
    targets = load(write(tmp_path / "table", b"x,y\n" + b"1,a\n" * 1_000 + b"2," + b"b" * 100)).train.targets
    assert targets[-1] == "b" * 100 and targets.nbytes < 20 * len(targets)
