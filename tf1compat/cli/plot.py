"""`tf1compat plot`."""

from collections.abc import Sequence

from absl import flags

from tf1compat.cli import parsing
from tf1compat.errors import UsageError

_USAGE = "tf1compat plot LOGDIR... [--names=NAME,...] [--output=FILE]"


def main(arguments: Sequence[str]) -> int:
    values = flags.FlagValues()
    flags.DEFINE_list("names", [], "Names or globs to draw, separated by commas. All by default.", flag_values=values)
    flags.DEFINE_string(
        "output",
        None,
        "The .png, .svg or .pdf to write. By default LOGDIR/watch.png for all of one run, else watch-plot.png.",
        flag_values=values,
    )
    logdirs = parsing.parse(values, arguments, _USAGE)
    if not logdirs:
        raise UsageError(f"name at least one log folder: {_USAGE}")
    from tf1compat.logs.plotting import plot  # imports Matplotlib, which --help should not wait for

    print(plot(logdirs, values.names, values.output))
    return 0
