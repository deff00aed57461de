"""Gives TensorFlow's own classes and functions their old behaviour."""

from tf1compat.legacy.core import (
    arithmetic,
    conversions,
    datasets,
    edge_values,
    gradients,
    nans,
    saturation,
    step_race,
    tensor_class,
    unknown_sizes,
    variables,
)


def install() -> None:
    for part in (tensor_class, conversions, unknown_sizes, variables, datasets):
        part.install()
    for part in (arithmetic, gradients, nans, edge_values, saturation, step_race):
        part.install()
