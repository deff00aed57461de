"""Gives TensorFlow's own classes and functions their old behaviour."""

from tf1compat.legacy.core import conversions, tensor_class, variables


def install() -> None:
    for part in (tensor_class, conversions, variables):
        part.install()
