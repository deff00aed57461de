import pytest

from tf1compat.errors import UsageError
from tf1compat.packages import requirements, rules
from tf1compat.packages.requirements import Requirements


def read(path):
    found = Requirements()
    found.add_file(str(path))
    return found


def texts(found):
    return [str(each.requirement) for each in found.wanted]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    lines = ["# café", "gym == 0.9.1  # why", "", "  tqdm>=4,<5 \\", "  --hash=sha256:00", "a[b]; python_version<'3'"]
    (tmp_path / "r.txt").write_bytes(newline.join(lines).encode(encoding))
    found = read(tmp_path / "r.txt")
    assert texts(found) == ["gym==0.9.1", "tqdm<5,>=4", 'a[b]; python_version < "3"']
    assert [each.place.line for each in found.wanted] == [2, 4, 6]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("numpy=1.16.4=py36h7e9f1db_0", "numpy==1.16.4"),
        ("numpy=1.16", "numpy==1.16.*"),
        ("numpy      1.16.4", "numpy==1.16.4"),
        ("numpy (1.16.4)", "numpy==1.16.4"),
        ("numpy>=1.1.*", "numpy"),
        ("certifi @ file:///no/such/build/folder", "certifi"),
        ("-e git+https://example.org/a.git@abc#egg=keras_contrib", "keras_contrib"),
    ],
)
def test_other_spellings(line, meant):
    found = Requirements()
    found.add_line(line)
    assert texts(found) == [meant]


def test_files_include_each_other_once(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "r.txt").write_text("a\n-r more/r.txt\n--extra-index-url=https://example.org\nthese are words")
    (tmp_path / "more" / "r.txt").write_text("b\n-r ../r.txt\n-c c.txt")
    (tmp_path / "more" / "c.txt").write_text("a<2")
    found = read(tmp_path / "r.txt")
    assert (texts(found), found.constraints[0].text) == (["a", "b"], "a<2")
    assert found.options == ["--extra-index-url", "https://example.org"]
    assert [(place.line, line) for place, line in found.faults] == [(4, "these are words")]


def test_of_a_conda_environment_only_known_packages_are_taken(tmp_path):
    text = "dependencies:\n- python=3.6\n- conda-forge::gym=0.9.1=py36_0\n- readline=7\n- pip:\n  - unheard-of==1\n"
    (tmp_path / "environment.yml").write_text(text)
    found = read(tmp_path / "environment.yml")
    assert [str(each.requirement) for each in found.wanted if not rules.why_skipped(each)] == [
        "gym==0.9.1",
        "unheard-of==1",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("r.txt", b"-r absent.txt", "absent.txt: No such file"),
        ("r.txt", b"a\n" * (requirements.MAX_REQUIREMENTS + 1), "limit of 2000"),
        ("r.txt", b"\x7fELF\0\0\1", "not text"),
        ("e.yml", b"name: x", "no list of dependencies"),
        ("e.yml", b"a: [", "cannot read"),
    ],
    ids=["absent", "too long", "binary", "no environment", "bad yaml"],
)
def test_a_bad_file_names_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UsageError, match=cause):
        read(tmp_path / name)
