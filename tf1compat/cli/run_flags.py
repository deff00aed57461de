"""The flags that `run` and `exec` share."""

from collections.abc import Sequence

from absl import flags

from tf1compat import origins, versions
from tf1compat.cli import parsing
from tf1compat.errors import UsageError
from tf1compat.legacy import release
from tf1compat.logs import layout
from tf1compat.messages import say
from tf1compat.runtime import watching
from tf1compat.runtime.settings import Settings


def parse(command: str, arguments: Sequence[str], usage: str, what: str) -> tuple[Settings, list[str]]:
    """The settings, checked, and what is to be run with its own arguments."""
    values = _define_flags()
    ours, target = parsing.split_at_script(arguments, values)
    parsing.parse(values, ours, usage)
    if not target or target == ["-m"]:
        raise UsageError(f"name the {what} to run: {usage}")
    records, recording = bool(values.watch or values.arrays or values.gradients), None
    if records or values.find_nan:
        # A flag with no name in it is refused, as an empty name.
        names, arrays = ((_items(given) or [""]) if given else [] for given in (values.watch, values.arrays))
        typed = ["tf1compat", command, *arguments]
        options = watching.Options(names, values.logdir, values.every, values.gradients, values.find_nan, arrays, typed)
        recording = options.checked()
    if not records and (values["logdir"].present or values["every"].present):
        say("without --watch nothing is recorded, so --logdir and --every have no effect.")
    origins.add_native(native := _items(values.native))
    versions.check_installation()
    tensorflow = None if values.tensorflow is None else release.named(values.tensorflow)
    return Settings(
        native, values.fast, values.old_behaviour, values.strict, recording, values.python2, tensorflow
    ), target


def _define_flags() -> flags.FlagValues:
    values = flags.FlagValues()
    flags.DEFINE_multi_string(
        "watch",
        [],
        "Names to record at each step, separated by commas: a Python name (loss, self.loss, build.loss, "
        "model.py:loss) or a graph name, with globs ('dense*/kernel').",
        flag_values=values,
    )
    flags.DEFINE_multi_string(
        "arrays", [], "Names whose whole tensors are kept too, as .npy files, separated by commas.", flag_values=values
    )
    flags.DEFINE_bool(
        "gradients",
        False,
        "Record each variable's gradient norm and relative update, and name those that get no gradient.",
        flag_values=values,
    )
    flags.DEFINE_bool(
        "find_nan",
        False,
        "End the run, with status 1, at the first NaN or inf that reaches the loss or a variable, and name its cause.",
        flag_values=values,
    )
    flags.DEFINE_string("logdir", layout.DEFAULT_FOLDER, "Where the recorded values go.", flag_values=values)
    flags.DEFINE_integer("every", 1, "Record only every Nth step.", lower_bound=1, flag_values=values)
    flags.DEFINE_multi_string(
        "native", [], "Packages written for TensorFlow 2, separated by commas. They keep its API.", flag_values=values
    )
    flags.DEFINE_bool(
        "python2",
        None,
        "Translate the project from Python 2, whatever its code suggests. --nopython2 never does.",
        flag_values=values,
    )
    flags.DEFINE_string(
        "tensorflow",
        None,
        "The release to give, such as 0.12 or 1.4, whatever the project suggests.",
        flag_values=values,
    )
    flags.DEFINE_bool("fast", True, "Use TensorFlow's stock kernels, threads and Session.run.", flag_values=values)
    flags.DEFINE_bool(
        "old_behaviour",
        True,
        "Have NumPy and its neighbours behave as they do today. Their removed names are still restored.",
        flag_values=values,
    )
    flags.DEFINE_bool(
        "strict", False, "End the run, with status 1, at the first note of a known difference.", flag_values=values
    )
    return values


def _items(occurrences: Sequence[str]) -> list[str]:
    return [item.strip() for occurrence in occurrences for item in occurrence.split(",") if item.strip()]
