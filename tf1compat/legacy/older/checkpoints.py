"""Restores a checkpoint whose recurrent cells have the names of another release."""

import re
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.training.saving import saveable_object_util

from tf1compat import origins
from tf1compat.messages import say
from tf1compat.patching import surround

# Applied in turn to a name in small letters and without underscores.
_SPELLINGS = (
    (r"\bbirnn/?(fw|bw)\b", r"bidirectionalrnn/\1"),
    (r"\blinear/(matrix|bias)\b", r"\1"),
    (r"\blstmcell/w0\b", "lstmcell/kernel"),
    (r"\blstmcell/b\b", "lstmcell/bias"),
    (r"\blstmcell/wp0\b", "lstmcell/projection/kernel"),
    (r"\b(matrix|weights)\b", "kernel"),
    (r"\bbiases\b", "bias"),
    # Since 1.2 a wrapped cell lies inside its wrapper's scope.
    (r"\b(embedding|inputprojection|outputprojection)wrapper/(?=\w+(cell|wrapper)/)", ""),
)


def install() -> None:
    reason = "1.0 and 1.2 renamed the variables of recurrent cells"
    surround("tensorflow.python.training.saver:Saver.restore", reason, _restore)


def _in_any_release(name: str) -> str:
    name = name.lower().replace("_", "")
    for pattern, spelling in _SPELLINGS:
        name = re.sub(pattern, spelling, name)
    return name


def _restore(todays: Callable[..., None], saver: Any, sess: tf.Session, save_path: Any) -> None:
    try:
        return todays(saver, sess, save_path)
    except tf.errors.NotFoundError:
        matches = _matches(saver, save_path)
        if matches is None:
            raise
    reader = tf.train.load_checkpoint(save_path)
    for saved, (_, variable) in matches.items():
        variable.load(reader.get_tensor(saved), sess)
    saved, (name, _) = next(each for each in matches.items() if each[0] != each[1][0])
    place = origins.user_place()
    say(f"{f'{place}: ' if place else ''}This checkpoint has the names of another release, so {name} gets {saved}.")


def _matches(saver: Any, path: Any) -> dict[str, tuple[str, tf.Variable]] | None:
    """A name in the checkpoint -> the name and variable that it stands for. None unless each has just one."""
    listed = saver._var_list
    try:
        shapes = tf.train.load_checkpoint(path).get_variable_to_shape_map()
    except (tf.errors.OpError, ValueError):
        return None
    variables = listed if isinstance(listed, dict) else saveable_object_util.op_list_to_dict(listed or [], False)
    by_spelling: dict[str, list[str]] = {}
    for saved in shapes:
        by_spelling.setdefault(_in_any_release(saved), []).append(saved)
    matches = {}
    for name, variable in variables.items():
        found = [name] if name in shapes else by_spelling.get(_in_any_release(name), [])
        # Other layers were never renamed, and a script may count on the error.
        is_of_cell = name in shapes or re.search(r"(?i)cell|rnn|linear|attention|decoder", " ".join([name, *found]))
        if (
            len(found) != 1
            or not is_of_cell
            or not isinstance(variable, tf.Variable)
            or variable.shape != shapes[found[0]]
        ):
            return None
        matches[found[0]] = name, variable
    return matches if len(matches) == len(variables) and matches.keys() != variables.keys() else None
