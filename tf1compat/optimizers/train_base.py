"""The `tf.train` front end: state as slots, and any rule as `apply_gradients` and `plan`."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import tensorflow.compat.v1 as tf

from tf1compat.errors import UsageError
from tf1compat.optimizers import variables
from tf1compat.optimizers.plan import Plan, build_plan
from tf1compat.optimizers.reporting import Reporting, require_graph_mode
from tf1compat.optimizers.settings import whole_number
from tf1compat.optimizers.update import Batch, Update, chain

Built = TypeVar("Built")


class GroupedOptimizer(tf.train.Optimizer, Reporting):
    """An optimizer whose update is a sequence of op groups."""

    def __init__(self, name: str) -> None:
        tf.train.Optimizer.__init__(self, use_locking=False, name=name)
        Reporting.__init__(self)
        self._store = SlotStore(self)

    def apply_gradients(
        self, grads_and_vars: Iterable[tuple[Any, tf.Variable]], global_step: Any = None, name: str | None = None
    ) -> tf.Operation:
        """An op that updates the variables, once all gradients are there. A gradient of None is skipped."""

        def build(batch: Batch) -> tf.Operation:
            with tf.name_scope(name, self.get_name()) as scope:
                update = self._reported(self._update(batch))
                train_op = chain(update.fused, after=batch.gradients, name=scope)
            tf.add_to_collection(tf.GraphKeys.TRAIN_OP, train_op)
            return train_op

        return self._with_batch(build, grads_and_vars, global_step)

    def plan(
        self, loss: Any, var_list: list[tf.Variable] | None = None, block: int = 1, global_step: Any = None
    ) -> Plan:
        """The update as separate ops, on the mean gradient of `block` micro-batches.

        Args:
            loss: What to minimize.
            var_list: The variables to update. By default, all trainable ones.
            block: How many times `accumulate` runs before each update.
            global_step: A variable to increment once an update.
        """
        block = whole_number("block", block, least=1)

        def build(batch: Batch) -> Plan:
            with tf.name_scope(self.get_name()):
                return build_plan(batch, block, self._store, lambda means: self._reported(self._update(means)))

        return self._with_batch(build, self.compute_gradients(loss, var_list), global_step)

    def _update(self, batch: Batch) -> Update:
        raise NotImplementedError

    def _with_batch(
        self, build: Callable[[Batch], Built], grads_and_vars: Iterable[tuple[Any, tf.Variable]], global_step: Any
    ) -> Built:
        """Calls `build` once, however many replicas there are, with the sum of their gradients."""
        require_graph_mode(self)
        pairs = self._checked(list(grads_and_vars))
        weights = [variable for _, variable in pairs]
        if not tf.distribute.has_strategy():
            graph = tf.get_default_graph()
            with (graph if graph.building_function else weights[0].graph).as_default():
                return build(Batch(weights, [gradient for gradient, _ in pairs], global_step))

        def merged(strategy: tf.distribute.Strategy, pairs: list[tuple[Any, tf.Variable]], global_step: Any) -> Built:
            sums = strategy.extended.batch_reduce_to(tf.distribute.ReduceOp.SUM, pairs)
            return build(Batch([variable for _, variable in pairs], list(map(variables.first_copy, sums)), global_step))

        if tf.distribute.in_cross_replica_context():
            raise UsageError("Under a distribution strategy, build the update inside `strategy.run`.")
        return tf.distribute.get_replica_context().merge_call(merged, args=(pairs, global_step))

    def _checked(self, given: list[tuple[Any, tf.Variable]]) -> list[tuple[Any, tf.Variable]]:
        pairs = [(gradient, variable) for gradient, variable in given if gradient is not None]
        if not pairs:
            raise UsageError(f"No gradients provided for any variable: {[variable for _, variable in given]}.")
        seen = set()
        for _, variable in pairs:
            if not hasattr(variable, "read_value"):
                raise UsageError(f"Only a variable can be optimized, not {variable!r}.")
            if variable.name in seen:
                raise UsageError(f"{variable.name} is listed twice. Give each variable one gradient.")
            seen.add(variable.name)
        self._assert_valid_dtypes([variable for _, variable in pairs])
        return [(_as_gradient(gradient, variable), variable) for gradient, variable in pairs]


def _as_gradient(gradient: Any, variable: tf.Variable) -> tf.Tensor | tf.IndexedSlices:
    if isinstance(gradient, tf.IndexedSlices):
        return gradient
    gradient = tf.convert_to_tensor(gradient, dtype_hint=variable.dtype.base_dtype)
    if not gradient.shape.is_compatible_with(variable.shape):
        raise UsageError(f"{variable.name} has the shape {variable.shape}, but its gradient has {gradient.shape}.")
    return gradient


class SlotStore:
    """Keeps state as an optimizer's slots, `VARIABLE/NAME/SLOT`, and its non-slot variables, `NAME/SLOT`."""

    def __init__(self, optimizer: tf.train.Optimizer) -> None:
        self._optimizer = optimizer
        self._variable_sets: dict[tf.Graph, list[set[str]]] = {}

    def slot(self, variable: tf.Variable, name: str) -> tf.Variable:
        dtype = variables.working_dtype(variable)
        with tf.init_scope():
            if dtype == variable.dtype.base_dtype:  # this way also serves a variable whose shape is unknown
                return self._optimizer._zeros_slot(variable, name, self._scoped(name))
            return self._slot(variable, name, variable.shape, dtype)

    def scalar_slot(self, variable: tf.Variable, name: str, dtype: tf.DType) -> tf.Variable:
        with _making_resource_variables():
            return self._slot(variable, name, tf.TensorShape([]), dtype)

    def shared(self, weights: list[tf.Variable], name: str, dtype: tf.DType) -> tf.Variable:
        # Each set of variables, such as a GAN's generator and discriminator, gets counters of its own.
        first = min(weights, key=lambda variable: variable.name)
        known, names = self._variable_sets.setdefault(first.graph, []), {variable.name for variable in weights}
        if names not in known:
            known.append(names)
        suffix = f"_{known.index(names)}" if names != known[0] else ""
        # The stored name must not depend on the name scope, or a checkpoint would fit only the graph that wrote it.
        with _making_resource_variables(), tf.name_scope(f"{self._optimizer.get_name()}/"):
            return self._optimizer._create_non_slot_variable(lambda: tf.zeros([], dtype), name + suffix, first)

    def _slot(self, variable: tf.Variable, name: str, shape: tf.TensorShape, dtype: tf.DType) -> tf.Variable:
        make = self._optimizer._get_or_make_slot_with_initializer
        return make(variable, tf.zeros_initializer(), shape, dtype, name, self._scoped(name))

    def _scoped(self, name: str) -> str:
        return f"{self._optimizer.get_name()}/{name}"


@contextlib.contextmanager
def _making_resource_variables() -> Iterator[None]:
    """Scalars are resource variables even beside ref ones, because only then is a read a snapshot."""
    with tf.init_scope(), tf.variable_creator_scope(lambda make, **options: make(**options | {"use_resource": True})):
        yield
