"""The rules for TensorFlow's functions. Each number is the difference between graphs built by 1.15.5 and by today's."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops.resource_variable_ops import is_resource_variable

from tf1compat.legacy.seeds import ledger, rebuilt
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, constants, counts, rank


def _seed_from_count(today: Today, op_seed: int | None) -> tuple[int, int]:
    return today(ledger.seed() if op_seed is None else op_seed)


def _one_shot_iterator(today: Today, dataset: Any) -> Any:
    """It asks for a seed but never draws from it, since the dataset's ops have theirs already."""
    with ledger.without_draws():
        return today(dataset)


def _random_gamma(today: Today, *args: Any, **kwargs: Any) -> tf.Tensor:
    """`random_gamma` took two ops fewer to broadcast its parameters, ahead of the draw."""
    ledger.add(-2)
    return today(*args, **kwargs)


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


def _slice(today: Today, tensor: Any, slice_spec: Any, var: Any = None) -> tf.Tensor:
    """Starts, stops or steps without a tensor among them were one constant. Today they may be packed one by one."""
    entries = slice_spec if isinstance(slice_spec, list | tuple) else [slice_spec]
    bounds = [(each.start, each.stop, each.step) if isinstance(each, slice) else (each, each, 1) for each in entries]
    numbers = [sum(not tf.is_tensor(each[part]) for each in bounds) for part in range(3)]
    if any(isinstance(bound, tf.Tensor) and bound.dtype == tf.int64 for each in bounds for bound in each):
        # Beside a 64-bit index, such a constant was also cast. A tensor index took two ops to add one.
        lists = sum(2 if count == len(entries) else 1 + count for count in numbers)
        with ledger.counted_as(lists + 2 * sum(map(tf.is_tensor, entries)) + 1):
            return today(tensor, slice_spec, var)
    with_tensors = [each for each in bounds if any(isinstance(bound, tf.Tensor) for bound in each)]
    packed = sum(
        any(each[part] is None for each in with_tensors) and numbers[part] == len(entries) for part in range(3)
    )
    ledger.add(-packed * len(entries))
    return today(tensor, slice_spec, var)


def _static_mask(call: Any) -> int:
    """Flattening for `boolean_mask` computed the new shape in the graph, even from a static one."""
    is_static = not tf.is_tensor(call.tensor) or call.tensor.shape.is_fully_defined()
    return 19 * (is_static and not tf.is_tensor(call.axis))


def _batch_size_checks(call: Any) -> int:
    """Image functions checked the whole shape at run time, where today they cut off the batch size."""
    shape = call.image.shape
    if shape.is_fully_defined():
        return 0
    return 22 if shape[-3:].is_fully_defined() else -4


def _feature_keys(call: Any) -> int:
    """`parse_example` made a constant of each key. Today there is one for each of the three kinds of feature."""
    return len(call.features) - 3


def _single_example(call: Any) -> int:
    """`parse_single_example` was one op, with no constants for keys or names, and no check of an unknown rank."""
    return -len(call.features) - 1 - 7 * (tf.is_tensor(call.serialized) and rank(call.serialized) is None)


def _sparse_lookup(call: Any) -> int:
    """An unweighted lookup cast its rows, and gathered the unique ids. Today one plain table is read whole."""
    is_read_whole = len(call.params) == 1 and call.max_norm is None and not is_resource_variable(call.params[0])
    return call.ignore_weights * (5 if is_read_whole else 1)


def _id_checks(call: Any) -> int:
    """Ids without a default were checked against the number of buckets. Replacing them took an op fewer."""
    return 38 if call.self.default_value is None else -1


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "framework.random_seed": {"get_seed": _seed_from_count},
    "data.ops.dataset_ops": {
        "DatasetV1._make_initializable_iterator": adds(3),
        "DatasetV1._make_one_shot_iterator": _one_shot_iterator,
    },
    "feature_column.feature_column_v2": {"IdentityCategoricalColumn._transform_input_tensor": adds(_id_checks)},
    "ops.array_ops": {
        "_constant_if_small": adds(_shape_product),
        "boolean_mask": adds(_static_mask),
        "matrix_diag": counts(lambda call: 1 + constants(call.diagonal)),
        "matrix_diag_part": counts(lambda call: 1 + constants(call.input)),
        "matrix_set_diag": counts(lambda call: 1 + constants(call.input, call.diagonal)),
        "one_hot": adds(lambda call: constants(call.on_value, call.off_value)),
        "ones_like_v2": rebuilt.ones_like,
        "reshape": adds(lambda call: -(isinstance(call.shape, list | tuple) and not call.shape)),
        "sparse_placeholder": adds(lambda call: -(call.shape is not None)),
        "split": adds(lambda call: isinstance(call.num_or_size_splits, int | tf.Dimension)),
        "transpose": adds(lambda call: call.perm is None and tf.is_tensor(call.a) and rank(call.a) is None),
        "zeros_like_impl": adds(lambda call: is_resource_variable(call.tensor)),
    },
    "ops.clip_ops": {"clip_by_global_norm": adds(lambda call: -8 if tf.is_tensor(call.clip_norm) else 1)},
    "ops.confusion_matrix": {"confusion_matrix": adds(3)},
    "ops.embedding_ops": {"embedding_lookup_sparse_impl": adds(_sparse_lookup)},
    "ops.image_ops_impl": {
        "_CheckAtLeast3DImage": adds(_batch_size_checks),
        "crop_to_bounding_box": adds(-12),
        "decode_image": adds(76),
        "per_image_standardization": adds(1),
    },
    "ops.math_ops": {
        "_ReductionDims": rebuilt.reduction_axes,
        "_unsorted_segment_N": adds(lambda call: -13 + tf.is_tensor(call.num_segments) * ((rank(call.data) or 1) - 1)),
        "count_nonzero_v2": adds(lambda call: 2 * (getattr(call.input, "dtype", None) == tf.bool)),
        "reduced_shape": rebuilt.reduced_shape,
        "tensordot": rebuilt.tensordot,
    },
    "ops.nn_impl": {"fused_batch_norm": rebuilt.fused_batch_norm},
    "ops.parsing_ops": {"parse_example_v2": adds(_feature_keys), "parse_single_example_v2": adds(_single_example)},
    "ops.random_ops": {"random_gamma": _random_gamma, "random_uniform": rebuilt.random_uniform},
    "ops.resource_variable_ops": {"BaseResourceVariable.sparse_read": adds(1)},
    "ops.special_math_ops": {"einsum": rebuilt.einsum},
    "ops.tensor_array_ops": {"_GraphTensorArray.size": counts(1)},
    "ops.tensor_getitem_override": {"_slice_helper": _slice},
    "training.gradient_descent": {
        "GradientDescentOptimizer._resource_apply_sparse_duplicate_indices": adds(
            lambda call: constants(call.self._learning_rate)
        )
    },
    "training.saver": {"BaseSaverBuilder._AddShardedSaveOpsForV2": adds(-3)},
}

RULES = by_target("tensorflow.python", _BY_MODULE)
