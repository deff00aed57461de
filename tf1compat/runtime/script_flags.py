"""Lets a script define absl flags whose names the libraries have taken since it was written."""

from absl import flags, logging


def release_log_dir() -> None:
    flags.FLAGS[logging.LOG_DIR.name].allow_override = True


def release_tensorflow_flags() -> None:
    for module, defined in flags.FLAGS.flags_by_module_dict().items():
        if module.startswith("tensorflow."):
            for flag in defined:
                flag.allow_override = True
