"""The rules for `tf.data`, the parsing of examples and feature columns."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat import versions
from tf1compat.legacy.seeds import ledger, shuffle_fusion
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, constants, rank


def _one_shot_iterator(today: Today, dataset: Any) -> Any:
    """It asks for a seed but never draws from it, since the dataset's ops have theirs already."""
    with ledger.without_draws():
        return today(dataset)


def _applied_options(call: Any) -> int:
    """An iterator added steps that optimized and tuned its pipeline, and limited its threads."""
    options = call.self._options_attr
    limits = (options.threading.max_intra_op_parallelism, options.threading.private_threadpool_size)
    steps = shuffle_fusion.is_optimized(call.self) + sum(limit is not None for limit in limits)
    return 2 * steps + (options.autotune.enabled is not False and not shuffle_fusion.changes_device(call.self))


def _feature_keys(call: Any) -> int:
    """`parse_example` made a constant of each key. Today there is one for each of the three kinds of feature."""
    return len(call.features) - 3


def _single_example(call: Any) -> int:
    """`parse_single_example` was one op, with no constants for keys or names, and no check of an unknown rank."""
    return -len(call.features) - 1 - _rank_check(call.serialized)


def _single_sequence(call: Any) -> int:
    """`parse_single_sequence_example` made a constant of each key, and reshaped the defaults."""
    defaults = constants(*call.context.dense_defaults.values())
    keys = call.context.num_features + call.feature_list.num_features
    return keys + 1 + 2 * defaults - _rank_check(call.serialized)


def _rank_check(serialized: Any) -> int:
    return 7 * (tf.is_tensor(serialized) and rank(serialized) is None)


def _with_resource_variables(today: Today, *args: Any, **kwargs: Any) -> Any:
    """A linear model's weights were resource variables."""
    with tf.variable_scope(tf.get_variable_scope(), use_resource=True, auxiliary_name_scope=False):
        return today(*args, **kwargs)


def _id_checks(call: Any) -> int:
    """Ids without a default were checked against the number of buckets. Replacing them took an op fewer."""
    return 38 if call.self.default_value is None else -1


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "data.ops.dataset_ops": {
        "DatasetV1._make_initializable_iterator": adds(_applied_options),
        "DatasetV1._make_one_shot_iterator": _one_shot_iterator,
        "_OptionsDataset.__init__": adds(-1),
        versions.installed_release().dataset_rewriter: adds(-2),
    },
    "data.ops.interleave_op": {"_ParallelInterleaveDataset.__init__": adds(-2)},
    "data.ops.readers": {"ParallelInterleaveDataset.__init__": adds(1)},
    "data.experimental.ops.readers": {"CsvDatasetV2.__init__": adds(-1)},
    "feature_column.feature_column": {"linear_model": _with_resource_variables},
    "feature_column.feature_column_v2": {"IdentityCategoricalColumn._transform_input_tensor": adds(_id_checks)},
    "ops.parsing_ops": {
        "_parse_sequence_example_raw": adds(-7),
        "_parse_single_sequence_example_raw": adds(_single_sequence),
        "parse_example_v2": adds(_feature_keys),
        "parse_single_example_v2": adds(_single_example),
    },
}

RULES = by_target("tensorflow.python", _BY_MODULE)
