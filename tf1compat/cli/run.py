"""`tf1compat run`."""

import importlib.util
import os
import sys
from collections.abc import Sequence

from absl import flags

from tf1compat import notes
from tf1compat.cli import parsing
from tf1compat.errors import UsageError
from tf1compat.logs import layout
from tf1compat.messages import say
from tf1compat.runtime import activation, children, script, tracebacks, watching

_USAGE = "tf1compat run [FLAGS] (SCRIPT | -m MODULE) [ITS ARGS...]"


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
    flags.DEFINE_bool("fast", True, "Always use TensorFlow's stock Session.run.", flag_values=values)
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


def main(arguments: Sequence[str]) -> int:
    values = _define_flags()
    ours, target = parsing.split_at_script(arguments, values)
    parsing.parse(values, ours, _USAGE)
    if not target or target == ["-m"]:
        raise UsageError(f"name the script or module to run: {_USAGE}")
    native = _items(values.native)
    activation.activate(native, values.fast, values.old_behaviour)
    if values.strict or values.find_nan:
        prepare, process = notes.be_strict if values.strict else notes.allow_stopping, os.getpid()
        prepare()
        children.repeat_in_children(prepare, lambda: (process,))
    records = bool(values.watch or values.arrays or values.gradients)
    if records or values.find_nan:
        # A flag with no name in it is refused, as an empty name.
        names, arrays = ((_items(given) or [""]) if given else [] for given in (values.watch, values.arrays))
        command = ["tf1compat", "run", *arguments]
        watching.start(
            watching.Options(names, values.logdir, values.every, values.gradients, values.find_nan, arrays, command)
        )
    if not records and (values["logdir"].present or values["every"].present):
        say("without --watch nothing is recorded, so --logdir and --every have no effect.")
    tracebacks.remember_launcher(sys._getframe())
    try:
        is_module = target[0] == "-m"
        program = script.load_module(*target[1:]) if is_module else script.load_script(*target)
        _note_unknown_packages(native)
        if records or values.find_nan:
            watching.note_at_exit_if_unused()
        program()
    except BaseException:
        # The interpreter reports it, and so ends just as it would under `python script.py`.
        tracebacks.clean_uncaught_errors()
        raise
    return 0


def _note_unknown_packages(native: Sequence[str]) -> None:
    for package in {name.partition(".")[0] for name in native} - sys.modules.keys():
        if importlib.util.find_spec(package) is None:
            say(f"--native names {package}, which is not on the script's path. Spell it as it is imported.")


def _items(occurrences: Sequence[str]) -> list[str]:
    return [item.strip() for occurrence in occurrences for item in occurrence.split(",") if item.strip()]
