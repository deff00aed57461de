"""`effective_lr` of a stock optimizer: its learning rate after any schedule, decay and correction of bias.

That is the one number by which it multiplies the direction of its step. A kernel has it among its inputs, and an
update that is written out in ops has it as its first scalar factor.
"""

import os
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph import building, updates
from tf1compat.graph.dependencies import VARIABLES, named_inputs, origin_of
from tf1compat.graph.gradients import Backpropagation
from tf1compat.watch.names import stock

NAME = "effective_lr"
_OUR_OPTIMIZERS = os.path.join("", "tf1compat", "optimizers", "")


class Rate(NamedTuple):
    scope: str  # tells one optimizer of a graph from another
    writer: tf.Operation
    ingredients: Sequence[tf.Tensor]
    compute: Callable[..., Any]


def rates(backpropagation: Backpropagation) -> list[Rate]:
    """One for each optimizer."""
    found: dict[str, Rate] = {}
    for each in sorted(backpropagation.steps, key=lambda each: not updates.is_optimizer_kernel(each.writer)):
        # `tf.train` and `tf.keras` give each variable's update a scope inside the optimizer's.
        scope = each.writer.name.rpartition("/")[0].partition("/update_")[0]
        if scope not in found and (rate := _rate(scope, each.writer, backpropagation)):
            found[scope] = rate
    return sorted(found.values(), key=lambda rate: rate.writer._id)


def _rate(scope: str, writer: tf.Operation, backpropagation: Backpropagation) -> Rate | None:
    files = [place.file for place in building.frames(writer)]
    author = next(
        (file for file in files if stock.is_file(file) or _OUR_OPTIMIZERS in file or building.is_of_project(file)), ""
    )
    if _OUR_OPTIMIZERS in author:  # they hand other numbers to the kernels, and have diagnostics of their own
        return None
    if updates.is_optimizer_kernel(writer):
        inputs = named_inputs(writer)
        rate = inputs["lr" if "lr" in inputs else "alpha"]
        return Rate(
            scope,
            writer,
            [rate, *(inputs[name] for name in ("beta1_power", "beta2_power") if name in inputs)],
            _corrected,
        )
    factor = _first_scalar_factor(writer, backpropagation.carriers) if stock.is_file(author) else None
    return None if factor is None else Rate(scope, writer, [factor], np.abs)


def _corrected(rate: Any, beta1_power: Any = 0.0, beta2_power: Any = 0.0) -> np.float64:
    return np.float64(rate) * np.sqrt(1 - np.float64(beta2_power)) / (1 - np.float64(beta1_power))


def _first_scalar_factor(writer: tf.Operation, carriers: Collection[tf.Operation]) -> tf.Tensor | None:
    """Nearest to the write, on the way from the gradient. A momentum multiplies only the optimizer's old state."""
    ops, of_state = [writer], None
    for op in ops:
        carried = [tensor for tensor in op.inputs if tensor.op in carriers]
        if op.type == "Mul" and len(carried) == 1:
            (factor,) = (tensor for tensor in op.inputs if tensor is not carried[0])
            if factor.shape.rank == 0 and origin_of(carried[0]).op.type not in VARIABLES:
                return factor
            of_state = factor if of_state is None and factor.shape.rank == 0 else of_state
        ops += [tensor.op for tensor in carried if tensor.op not in ops and not updates.is_gradient(tensor.op)]
    return of_state
