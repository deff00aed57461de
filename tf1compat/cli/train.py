"""`tf1compat train`."""

import signal
from collections.abc import Sequence

from tf1compat import versions
from tf1compat.cli import parsing, train_flags
from tf1compat.errors import UsageError
from tf1compat.runtime import garbage, loading, noise
from tf1compat.training.interruption import Interrupted
from tf1compat.training.job import Job

_USAGE = "tf1compat train [--model=linear|mlp|cnn] [--data=PATH] [--optimizer=NAME,...] [--steps=N | --epochs=N] ..."


def main(arguments: Sequence[str]) -> int:
    values = train_flags.define()
    if rest := parsing.parse(values, arguments, _USAGE):
        raise UsageError(f"train takes only flags, such as --data=PATH, and not {rest[0]!r} (see --help)")
    try:
        job = Job(train_flags.given_settings(values), values.logdir, values.resume)
        load_tensorflow()
        return 0 if job.run() else 1
    except KeyboardInterrupt as interrupt:
        # Die by the signal itself, so that a shell loop over several runs stops too.
        number = interrupt.signal_number if isinstance(interrupt, Interrupted) else signal.SIGINT
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        return 128 + number


def load_tensorflow() -> None:
    versions.check_installation()
    with garbage.making_permanent_objects(), noise.quiet_runtime():
        loading.import_tensorflow()
    noise.quieten_deprecations()
    from tf1compat.runtime.fast import setup as fast

    fast.install()
