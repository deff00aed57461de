"""Notices the values at which 1.15 gave NaN and today's TensorFlow gives a number, or the other way round."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops

from tf1compat.graph.interception import Run
from tf1compat.legacy.core import alerts, nans, windows
from tf1compat.legacy.differences import core as known
from tf1compat.patching import surround

_Function = Callable[..., Any]


def install() -> None:
    rules: dict[str, _Function] = {
        "framework.importer:_ProcessNewOps": _imported_ops,
        "ops.clip_ops:clip_by_global_norm": functools.partial(_clipping, np.isposinf),
        "ops.clip_ops:clip_by_norm": functools.partial(_clipping, lambda limit: np.isposinf(limit) | (limit < 0)),
        "ops.embedding_ops:embedding_lookup_sparse_impl": _weighted_mean,
        "ops.nn_impl:weighted_moments": _weighted_mean,
    }
    for function, notice in rules.items():
        surround(f"tensorflow.python.{function}", "the user is told of values at which its result has changed", notice)


def _clipping(is_changed: _Function, today: _Function, *args: Any, **kwargs: Any) -> Any:
    result = today(*args, **kwargs)
    limit = inspect.signature(today).bind(*args, **kwargs).arguments["clip_norm"]
    if isinstance(limit, tf.Tensor):
        alerts.on_values(known.UNUSUAL_CLIPPING_LIMIT, [limit], lambda value: is_changed(value).any())
    elif isinstance(limit, int | float | np.number) and is_changed(limit):
        known.UNUSUAL_CLIPPING_LIMIT.tell()
    return result


def _weighted_mean(today: _Function, *args: Any, **kwargs: Any) -> Any:
    result = today(*args, **kwargs)
    mean = result[0] if isinstance(result, tuple) else result
    if isinstance(mean, ops.SymbolicTensor):
        op = mean.op
        while op.type in ("Cast", "Squeeze"):
            op = op.inputs[0].op
        if op.type == "DivNoNan":
            alerts.on_values(known.WEIGHTS_SUM_TO_ZERO, [op.inputs[1]], lambda total: not np.all(total))
    return result


def _imported_ops(today: _Function, graph: tf.Graph) -> None:
    earlier = graph.num_operations() - len(graph.new_operations())
    today(graph)
    imported = graph.get_operations()[earlier:]
    for op in imported:
        windows.notice_imported(op)
    # A graph that 1.15 saved lacks the ops with which `nans` drops a NaN.
    changed = {
        op
        for op in imported
        if op.type in nans.DROPPING_INPUT and nans.may_hold_nan(op.inputs[nans.DROPPING_INPUT[op.type]])
    }

    def results(run: Run, executed: set[tf.Operation]) -> Sequence[tf.Tensor]:
        return [] if changed.isdisjoint(executed) else [each for each in run.fetches if each.dtype.is_floating]

    if changed:
        alerts.on_chosen_values(
            known.IMPORTED_NAN, graph, results, lambda *values: any(np.isnan(each).any() for each in values)
        )
