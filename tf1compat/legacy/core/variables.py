"""Restores what creating a variable gave on TensorFlow 1.15: a value to initialize others from, and a loss tensor."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.resource_variable_ops import BaseResourceVariable

from tf1compat.patching import add_subclass, patch


def install() -> None:
    add_subclass("tensorflow.compat.v1:Variable", "a resource variable was an instance of it", BaseResourceVariable)
    patch(
        "tensorflow.python.ops.resource_variable_ops:BaseResourceVariable.initialized_value",
        "today's only raises an error",
        lambda _: tf.Variable.initialized_value,
    )
    patch(
        "tensorflow.python.ops.variable_scope:_VariableStore._get_single_variable",
        "a regularization loss was a tensor",
        _regularizing_once,
    )


def _regularizing_once(get_variable: Callable[..., tf.Variable]) -> Callable[..., tf.Variable]:
    """Today's collection holds a stand-in that calls the regularizer at each use, and cannot be fetched or saved."""

    def get_regularized(store: Any, name: str, *args: Any, regularizer: Any = None, **kwargs: Any) -> tf.Variable:
        if not regularizer or tf.executing_eagerly() or name in store._vars:
            return get_variable(store, name, *args, regularizer=regularizer, **kwargs)
        variable = get_variable(store, name, *args, **kwargs)
        with tf.colocate_with(variable), tf.name_scope(f"{name}/Regularizer/"), tf.init_scope():
            loss = regularizer(variable)
        if loss is not None:
            tf.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, loss)
        return variable

    return get_regularized
