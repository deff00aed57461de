"""Lets a script define absl flags whose names the libraries have taken since it was written."""

from collections.abc import Callable

from absl import flags, logging

from tf1compat import origins
from tf1compat.patching import patch

# absl looks past this module for the one that defines a flag.
flags.disclaim_key_flags()

_Register = Callable[[flags.FlagValues, str, flags.Flag], None]


def release_log_dir() -> None:
    flags.FLAGS[logging.LOG_DIR.name].allow_override = True


def release_tensorflow_flags() -> None:
    for module, defined in flags.FLAGS.flags_by_module_dict().items():
        if module.startswith("tensorflow."):
            for flag in defined:
                flag.allow_override = True
    patch("absl.flags:FlagValues.__setitem__", "a module of TensorFlow may load after the script's flags", _giving_way)


def _giving_way(register: _Register) -> _Register:
    def __setitem__(values: flags.FlagValues, name: str, flag: flags.Flag) -> None:
        if next(origins.running_modules(), "").startswith("tensorflow."):
            if name in values:
                return
            flag.allow_override = True
        register(values, name, flag)

    return __setitem__
