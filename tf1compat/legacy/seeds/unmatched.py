"""Where we do not know how many ops 1.15 built. Each of these rules loses the count, so that the user is told."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import control_flow_util

from tf1compat.legacy.differences import seeds as known
from tf1compat.legacy.seeds import ledger
from tf1compat.legacy.seeds.rules import Rule, Today, by_target, in_control_flow, loses

# Module -> its functions that build other ops today.
_RARE_FUNCTIONS = {
    "checkpoint.checkpoint": "TrackableSaver.restore TrackableSaver.save",
    "data.experimental.ops.parsing_ops": "parse_example_dataset",
    "data.experimental.ops.readers": "make_batched_features_dataset_v2 make_csv_dataset_v2",
    "data.experimental.ops.snapshot": "legacy_snapshot snapshot",
    "data.ops.multi_device_iterator_ops": "MultiDeviceIterator.__init__",
    "feature_column.feature_column_v2": "WeightedCategoricalColumn.transform_feature",
    "feature_column.utils": "sequence_length_from_sparse_tensor",
    "ops.batch_ops": "batch_function",
    "ops.ctc_ops": "ctc_loss_dense",
    "ops.custom_gradient": "recompute_grad",
    "ops.image_ops_impl": "combined_non_max_suppression",
    "ops.linalg.linalg_impl": "matrix_exponential",
    "ops.nn_impl": "weighted_moments",
    "ops.nn_impl_distribute": "compute_average_loss",
    "ops.signal.dct_ops": "idct",
    "ops.signal.fft_ops": "fftshift ifftshift",
    "ops.signal.spectral_ops": "inverse_stft_window_fn",
    "ops.special_math_ops": "bessel_i0 bessel_i1",
    "training.sync_replicas_optimizer": "SyncReplicasOptimizer.apply_gradients",
}
_RARE_FAMILIES = {
    "distribute.distribute_lib": "StrategyExtendedV2._scope",
    "ops.linalg.linear_operator": "LinearOperator.__init__",
    "ops.parallel_for.pfor": "PFor.__init__",
    "ops.ragged.row_partition": "RowPartition.__init__",
    "ops.stateful_random_ops": "Generator.__init__",
}
_RARE_GRADIENTS = """
    BesselI1e Betainc EuclideanNorm Igamma Igammac IRFFT IRFFT2D Svd
    Case If StatelessCase StatelessIf StatelessWhile While
""".split()  # noqa: SIM905
# The linear operators whose ops have not changed.
_SAME_OPERATORS = ("LinearOperatorDiag",)


def _is_real(call: Any) -> bool:
    return not (tf.is_tensor(call.input) and call.input.dtype.is_complex)


def _has_unknown_sizes(call: Any) -> bool:
    return not tf.is_tensor(call.x) or not call.x.shape.is_fully_defined()


def _losing(table: dict[str, str], rule: Rule) -> dict[str, Rule]:
    return by_target(
        "tensorflow.python", {module: dict.fromkeys(names.split(), rule) for module, names in table.items()}
    )


def _gradient(when: Callable[[tf.Operation], bool] = lambda op: True) -> Rule:
    def rule(today: Today, op: tf.Operation, *grads: Any) -> Any:
        if when(op):
            ledger.lose_count(known.RARE_GRADIENT)
        return today(op, *grads)

    return rule


def outside_loops(rule: Rule) -> Rule:
    """For the rule of a gradient that reads other tensors than 1.15's did, which costs ops only in a loop."""
    return lambda today, op, *grads: _gradient(control_flow_util.IsInWhileLoop)(
        lambda *args: rule(today, *args), op, *grads
    )


RULES = {
    **_losing(_RARE_FUNCTIONS, loses(known.RARE_FUNCTION)),
    **_losing(_RARE_FAMILIES, loses(known.RARE_FAMILY, lambda call: type(call.self).__name__ not in _SAME_OPERATORS)),
    **_losing({"ops.data_flow_ops": "FIFOQueue.__init__"}, loses(known.RARE_FUNCTION, in_control_flow)),
    **_losing({"ops.math_ops": "angle"}, loses(known.RARE_FUNCTION, _is_real)),
    **_losing({"ops.nn_impl": "sufficient_statistics"}, loses(known.RARE_FUNCTION, _has_unknown_sizes)),
}

GRADIENTS = dict.fromkeys(_RARE_GRADIENTS, _gradient())
