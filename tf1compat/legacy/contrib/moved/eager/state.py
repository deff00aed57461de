"""Iterators and checkpoints under eager execution."""

import contextlib
from collections import abc
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops.iterator_ops import OwnedIterator

__all__ = ["Iterator", "Saver", "get_optimizer_variables", "restore_variables_on_create"]


class Iterator(OwnedIterator):
    """A Python iterator over a dataset."""

    def __init__(self, dataset: tf.data.Dataset) -> None:
        _require_eager("tfe.Iterator", "Dataset.make_one_shot_iterator")
        super().__init__(dataset)


class Saver:
    """A `tf.train.Saver` that needs no session."""

    def __init__(self, var_list: Any) -> None:
        _require_eager("tfe.Saver", "tf.train.Saver")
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
    _require_eager("tfe.restore_variables_on_create", "tf.train.Saver")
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


def _require_eager(what: str, in_a_graph: str) -> None:
    if not tf.executing_eagerly():
        raise RuntimeError(f"{what} needs tf.enable_eager_execution(). In a graph, use {in_a_graph}.")
