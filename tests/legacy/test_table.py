import pytest

from tf1compat.legacy.table import Table, join, now_in

ALWAYS = Table(moved={"tensorflow": now_in("math", "add", split="split_today")})
BEFORE_1 = Table(moved={"tensorflow": now_in("old", "pack split")}, releases="<1.0")


@pytest.mark.parametrize(
    ("release", "rows"),
    [
        ("1.15.5", {"add": "math:add", "split": "math:split_today"}),
        ("0.12.1", {"add": "math:add", "split": "old:split", "pack": "old:pack"}),
    ],
)
def test_a_release_gets_the_rows_that_hold_for_it_and_later_rows_win(release, rows):
    assert join([ALWAYS, BEFORE_1], release).moved == {"tensorflow": rows}
    assert ALWAYS.moved["tensorflow"] == {"add": "math:add", "split": "math:split_today"}


def test_joining_cannot_lose_the_releases_of_a_row():
    with pytest.raises(ValueError, match="one release"):
        join([ALWAYS, BEFORE_1])
