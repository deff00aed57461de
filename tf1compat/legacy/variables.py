"""Restores the class tree of TensorFlow 1.15's variables."""

from tensorflow.python.ops.resource_variable_ops import BaseResourceVariable

from tf1compat.patching import add_subclass


def install() -> None:
    add_subclass("tensorflow.compat.v1:Variable", BaseResourceVariable)
