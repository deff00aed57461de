"""The names and format of a log folder. Users keep these folders, so none of this may change."""

from tf1compat.errors import UsageError

DEFAULT_FOLDER = "watch-logs"
CSV_FILE = "watch.csv"
PLOT_FILE = "watch.png"
EVENTS_PREFIX = "events.out.tfevents."
DESCRIPTION_FILE = "run.json"
ARRAYS_FOLDER = "arrays"
EVALUATION_FOLDER = "eval"
# In the evaluation folder, with the columns of `watch.csv`. Its values are the steps that the training had taken.
TRAINING_STEPS_FILE = "training_steps.csv"
LATER_RUN_PREFIX = "run-"

COLUMNS = ("step", "name", "value")
# The rows that stand for a tensor of more than one element: NAME/mean and so on.
STATISTICS = ("mean", "std", "min", "max")

# The curves that are named NAME/VARIABLE.
GRADIENT_NORM, UPDATE_RATIO = BY_VARIABLE = ("grad_norm", "update_ratio")

MAX_NAME_LENGTH = 1_000
MAX_SEEDS = 100
# A spreadsheet runs a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@")


def is_plain_name(name: str) -> bool:
    return name.isprintable() and bool(name.strip()) and not name.lstrip().startswith(FORMULA_STARTS)


def check_name(name: object) -> None:
    """Refuses a curve's name that would not stay plain text on one line of a CSV."""
    if not isinstance(name, str) or not name.strip():
        raise UsageError(f"a watched name must be a string that is not empty, not {name!r}.")
    if len(name) > MAX_NAME_LENGTH:
        raise UsageError(f"a watched name has at most {MAX_NAME_LENGTH} characters, not {len(name)}.")
    if not is_plain_name(name):
        raise UsageError(
            f"cannot watch {name!r}: a name has no control characters, and does not start with = + - or @, "
            "which a spreadsheet would run as a formula."
        )
