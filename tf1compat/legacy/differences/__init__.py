"""The one list of known differences: what works, but not quite as it did. Reading it imports no library.

`check` warns where a project uses one of a difference's names. `run` prints a note where a script reaches one, and the
advice after an error that follows from one. scripts/differences_page.py writes docs/differences.md from them.
"""

from collections.abc import Collection

from tf1compat.legacy.differences import contrib, core, keras, linalg, numpy, older, python2, science, seeds
from tf1compat.legacy.differences.difference import Condition, Difference

__all__ = ["BY_AREA", "BY_NAME", "KNOWN", "Condition", "Difference", "of_name"]

BY_AREA = {
    area.TITLE: area.DIFFERENCES for area in (core, contrib, keras, seeds, numpy, linalg, science, older, python2)
}
KNOWN = [difference for differences in BY_AREA.values() for difference in differences]

BY_NAME: dict[str, list[Difference]] = {}
for _difference in KNOWN:
    for _name in _difference.names:
        BY_NAME.setdefault(_name, []).append(_difference)


def of_name(name: str, holding: Collection[Condition] = ()) -> list[Difference]:
    """The differences of a full name, in a project of which the conditions `holding` are true."""
    return [each for each in BY_NAME.get(name, ()) if all(condition in holding for condition in each.only_if)]
