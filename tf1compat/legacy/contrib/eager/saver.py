"""Restores tf.contrib.eager.Saver and the functions for checkpoints that go with it."""

import contextlib
from collections import abc
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.eager.checks import require_eager

__all__ = ["Saver", "get_optimizer_variables", "restore_variables_on_create"]


class Saver:
    """A `tf.train.Saver` that needs no session."""

    def __init__(self, var_list: Any) -> None:
        require_eager("tfe.Saver", "tf.train.Saver")
        self._saver = tf.train.Saver(var_list)

    def save(self, file_prefix: str, global_step: Any = None) -> str:
        return self._saver.save(None, file_prefix, global_step, write_meta_graph=False)

    def restore(self, file_prefix: str) -> None:
        self._saver.restore(None, file_prefix)


def get_optimizer_variables(optimizer: tf.train.Optimizer) -> list[tf.Variable]:
    return optimizer.variables()


@contextlib.contextmanager
def restore_variables_on_create(
    save_path: str | None, map_func: abc.Callable[[str], str] | None = None
) -> abc.Iterator[None]:
    """Each variable made inside gets its value from the checkpoint, under its name or `map_func` of that."""
    require_eager("tfe.restore_variables_on_create", "tf.train.Saver")
    if not save_path:
        yield
        return
    checkpoint = tf.train.load_checkpoint(save_path)

    def create_and_restore(create: abc.Callable[..., tf.Variable], **options: Any) -> tf.Variable:
        variable = create(**options)
        name = variable.name.removesuffix(":0")
        variable.assign(checkpoint.get_tensor(map_func(name) if map_func else name))
        return variable

    with tf.variable_creator_scope(create_and_restore):
        yield
