"""`tf1compat plot`."""

import math
import os
import sys
from collections.abc import Sequence

from absl import flags

from tf1compat.cli import parsing
from tf1compat.errors import UsageError

_USAGE = "tf1compat plot LOGDIR... [FLAGS]"
_OPTIONS = ("names", "output", "threshold", "split", "smooth", "table", "labels", "steps_per_epoch")


def main(arguments: Sequence[str]) -> int:
    values = flags.FlagValues()
    flags.DEFINE_list("names", [], "Names or globs to draw, separated by commas. All by default.", flag_values=values)
    flags.DEFINE_string(
        "output",
        None,
        "The .png, .svg or .pdf to write. By default LOGDIR/watch.png for all of one run, else watch-plot.png.",
        flag_values=values,
    )
    parsing.define(
        values,
        "threshold",
        parsing.number("a finite number", math.isfinite),
        "Draw this line, mark where each curve first crosses it, and print those steps.",
    )
    flags.DEFINE_bool("split", False, "Give each member of a name, such as each layer, a panel.", flag_values=values)
    flags.DEFINE_integer("smooth", 1, "Draw the mean of each curve's last N values.", flag_values=values)
    flags.DEFINE_string("table", None, "Also write a .csv or .xlsx with a row for each step.", flag_values=values)
    flags.DEFINE_list("labels", [], "What to call the runs, separated by commas.", flag_values=values)
    flags.DEFINE_integer("steps_per_epoch", None, "For an axis of epochs, if it was not recorded.", flag_values=values)
    logdirs = parsing.parse(values, arguments, _USAGE)
    if not logdirs:
        raise UsageError(f"name at least one log folder: {_USAGE}")
    from tf1compat.logs.plotting import plot  # imports Matplotlib, which --help should not wait for

    options = {name: getattr(values, name) for name in _OPTIONS}
    try:
        print(plot(logdirs, **options), flush=True)
    except BrokenPipeError:  # as under `| head`. The files are written by then
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
