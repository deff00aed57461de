"""One row of the list of known differences."""

import enum
import re
from dataclasses import dataclass

from tf1compat import notes, origins


class Condition(enum.Enum):
    """Something about a project that a difference depends on. The value is how its source gives that away."""

    SEEDED = r"\b(set_random_seed|tf_random_seed|set_seed)\b"

    def shows_in(self, source: str) -> bool:
        return re.search(self.value, source) is not None


@dataclass(frozen=True, eq=False)
class Difference:
    # Whole sentences, with code in backticks.
    what: str
    advice: str = ""
    # The full names through which code reaches it, with all their public synonyms.
    names: tuple[str, ...] = ()
    only_if: tuple[Condition, ...] = ()
    # The name of the class of an error that it can cause, and a pattern in that error's message.
    error: tuple[str, str] | None = None
    # Whether the code that can tell that a script has reached it calls `tell`.
    noted: bool = False
    # Whether it leaves every result as it was: it changes only a name, a message or the speed, or it raises an error.
    harmless: bool = False

    @property
    def message(self) -> str:
        """For a terminal."""
        return f"{self.what} {self.advice}".strip().replace("`", "")

    def tell(self, place: origins.Place | None = None) -> None:
        """Says that the script has reached this difference, at `place` or else at its running line."""
        notes.note(self.message, place)

    def explains(self, error: BaseException, message: str) -> bool:
        if self.error is None:
            return False
        kind, pattern = self.error
        return any(each.__name__ == kind for each in type(error).__mro__) and re.search(pattern, message) is not None


def within(modules: str, names: str) -> tuple[str, ...]:
    """Each of `names` in each of `modules`. Both are parted by spaces, and `tf` stands for `tensorflow`."""
    in_full = [re.sub(r"^tf\b", "tensorflow", module) for module in modules.split()]
    return tuple(f"{module}.{name}" for module in in_full for name in names.split())
