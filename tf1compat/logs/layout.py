"""The names and format of a log folder. Users keep these folders, so none of this may change."""

from tf1compat.errors import UsageError

DEFAULT_FOLDER = "watch-logs"
CSV_FILE = "watch.csv"
PLOT_FILE = "watch.png"
EVENTS_PREFIX = "events.out.tfevents."
EVALUATION_FOLDER = "eval"
LATER_RUN_PREFIX = "run-"

COLUMNS = ("step", "name", "value")
# The rows that stand for a tensor of more than one element: NAME/mean and so on.
STATISTICS = ("mean", "std", "min", "max")

MAX_LABEL_LENGTH = 1_000


def check_label(label: object) -> None:
    """Refuses a curve's name that would not stay plain text on one line of a CSV."""
    if not isinstance(label, str) or not label.strip():
        raise UsageError(f"a watched name must be a string that is not empty, not {label!r}.")
    if len(label) > MAX_LABEL_LENGTH:
        raise UsageError(f"a watched name has at most {MAX_LABEL_LENGTH} characters, not {len(label)}.")
    if not label.isprintable() or label.lstrip()[0] in "=+-@":
        raise UsageError(
            f"cannot watch {label!r}: a name has no control characters, and does not start with = + - or @, "
            "which a spreadsheet would run as a formula."
        )
