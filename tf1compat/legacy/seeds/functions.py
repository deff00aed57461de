"""The rules for TensorFlow's functions. Each number is the difference between graphs built by 1.15.5 and by today's."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops.control_flow_v2_func_graphs import WhileBodyFuncGraph

from tf1compat.legacy.differences.seeds import LOOP_IN_A_FUNCTION, RARE_FUNCTION
from tf1compat.legacy.seeds import ledger, rebuilt
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, constants, forwards_only, rank


def _seed_from_count(today: Today, op_seed: int | None) -> tuple[int, int]:
    if op_seed is None and isinstance(tf.get_default_graph(), WhileBodyFuncGraph):
        ledger.lose_count(LOOP_IN_A_FUNCTION)
    return today(ledger.seed() if op_seed is None else op_seed)


def _shape_product(call: Any) -> int:
    """`zeros` and `ones` multiplied out a list of sizes that held tensors, to compare the product with a limit."""
    sizes = list(call.shape) if isinstance(call.shape, list | tuple) else []
    tensors = [index for index, size in enumerate(sizes) if tf.is_tensor(size)]
    if not tensors:
        return 0
    # The numbers ahead of the first tensor were multiplied in Python.
    factors = sizes[max(tensors[0] - 1, 0) :]
    product = len(factors) - 1 + constants(*factors)
    # Tensors of known value now go into one constant, where they were packed with a constant for each number.
    return product + 2 + _is_known_shape(sizes) * constants(*sizes)


def _is_known_shape(sizes: list[Any]) -> bool:
    try:
        return tf.TensorShape(sizes).is_fully_defined()
    except (TypeError, ValueError, tf.errors.UnimplementedError):
        return False


def _confusion_matrix(call: Any) -> int:
    """The counts were added to a matrix of zeros, whose shape had to have 32 bits."""
    return 2 + (call.num_classes is None or getattr(call.num_classes, "dtype", None) == tf.int64)


def _integer_sort(call: Any) -> int:
    """Today's ascending sort also subtracts one from the integers that it negates."""
    return -call.values.dtype.is_integer * (2 if call.return_argsort else 4)


def _sort_axis(call: Any) -> int:
    """With an unknown rank, the sorted axis was moved to the end in another way."""
    return 2 * (rank(call.values) is None and call.axis != -1)


def _transposed_axes(call: Any) -> int:
    """`sparse_transpose` computed its default order of axes in the graph."""
    if call.perm is not None or call.sp_input.shape.rank is None:
        return 0
    return 6 if call.sp_input.shape.is_fully_defined() else 4


def _repeat(today: Today, data: Any, repeats: Any, axis: int, name: str | None = None) -> tf.Tensor:
    """Today `repeat` also works out the new size, which was left to be inferred, and broadcasts a list of counts."""
    counts = repeats.shape if tf.is_tensor(repeats) else tf.TensorShape(np.shape(repeats))
    if counts.rank != 0 and (axis != 0 or counts.rank is None or counts.num_elements() == 1):
        ledger.lose_count(RARE_FUNCTION)
    return adds(-7 if counts.rank == 0 else -6)(today, data, repeats, axis, name)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "framework.random_seed": {"get_seed": _seed_from_count},
    "ops.array_ops": {
        "_constant_if_small": adds(_shape_product),
        "matrix_diag": rebuilt.main_diagonal(tf.raw_ops.MatrixDiag, "diag"),
        "matrix_diag_part": rebuilt.main_diagonal(tf.raw_ops.MatrixDiagPart, "diag_part"),
        "matrix_set_diag": rebuilt.main_diagonal(tf.raw_ops.MatrixSetDiag, "set_diag"),
        "one_hot": adds(lambda call: constants(call.on_value, call.off_value)),
        "ones_like_v2": rebuilt.ones_like,
        "repeat_with_axis": _repeat,
        "reshape": adds(lambda call: -(isinstance(call.shape, list | tuple) and not call.shape)),
        "split": adds(lambda call: isinstance(call.num_or_size_splits, int | tf.Dimension)),
        "transpose": adds(lambda call: call.perm is None and tf.is_tensor(call.a) and rank(call.a) is None),
    },
    "ops.check_ops": {"is_non_decreasing": adds(2), "is_strictly_increasing": adds(2)},
    "ops.confusion_matrix": {"confusion_matrix": forwards_only(adds(_confusion_matrix))},
    "ops.histogram_ops": {"histogram_fixed_width_bins": adds(-6)},
    "ops.linalg.linalg_impl": {"logdet": rebuilt.logdet},
    "ops.math_ops": {
        "_ReductionDims": rebuilt.reduction_axes,
        "_unsorted_segment_N": adds(lambda call: -13 + tf.is_tensor(call.num_segments) * ((rank(call.data) or 1) - 1)),
        "count_nonzero_v2": adds(lambda call: 2 * (getattr(call.input, "dtype", None) == tf.bool)),
        "reduce_logsumexp": rebuilt.converted,
        "reduce_std": rebuilt.unconverted,
        "reduce_variance": rebuilt.unconverted,
        "reduced_shape": rebuilt.reduced_shape,
        "saturate_cast": rebuilt.saturate_cast,
        "tensordot": rebuilt.tensordot,
    },
    "ops.nn_impl": {"fused_batch_norm": rebuilt.fused_batch_norm, "swish": rebuilt.swish},
    "ops.random_ops": {"random_gamma": rebuilt.random_gamma, "random_uniform": rebuilt.random_uniform},
    "ops.random_ops_util": {"get_key_counter_alg": adds(-2)},
    "ops.sort_ops": {"_ascending_sort": adds(_integer_sort), "_descending_sort": adds(_sort_axis)},
    "ops.sparse_ops": {"sparse_cross": adds(-1), "sparse_transpose": adds(_transposed_axes)},
    "ops.special_math_ops": {"einsum": rebuilt.einsum},
}

RULES = by_target("tensorflow.python", _BY_MODULE)
