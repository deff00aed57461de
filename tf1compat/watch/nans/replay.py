"""Repeats one run on a copy of its graph, and looks at every op's values as it goes.

Looking at everything costs many times what a step does, so it is done only for the step that went wrong. The copy
starts from the variables that the step started from, and its random ops, queues and `py_func`s give the values that
they gave then. The script's own session is not touched.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph import interception, updates
from tf1compat.graph.dependencies import VARIABLES, has_effects, is_scratch, origin_of
from tf1compat.graph.interception import Run
from tf1compat.watch.nans.summary import Summary

NAN, INF = "NaN", "inf"
# What the ops of a loop's arrays and stacks call the value that they store or give back.
ELEMENTS = ("value", "elem")
_PREFIX = "tf1compat_replay"
_ROUTING = {"Enter", "Exit", "Merge", "NextIteration", "Switch"}
# They would end the repeat before its last op.
_ALARMS = {"Assert", "CheckNumerics", "CheckNumericsV2"}
_REPEATABLE = {"DestroyTemporaryVariable", "TemporaryVariable", *updates.CALLS, *_ALARMS}


class Sighting(NamedTuple):
    """One execution of an op."""

    order: int  # among all sightings
    execution: int  # counts from 1, and passes 1 only in a loop
    inputs: list[tuple[tf.Tensor, Summary]]
    outputs: list[Summary]


@dataclass
class Trace:
    """What the repeat saw, by the ops of the script's own graph."""

    ops: Collection[tf.Operation]
    fed: Mapping[str, Any]
    connections: Mapping[str, tf.Tensor]
    before: Mapping[tf.Operation, np.ndarray]
    after: dict[tf.Operation, np.ndarray] = field(default_factory=dict)
    losses: Sequence[np.ndarray] = ()
    # The first execution of each op that gave a NaN, and the first that gave an inf.
    first: dict[tuple[tf.Operation, str], Sighting] = field(default_factory=dict)
    executions: Counter[tf.Operation] = field(default_factory=Counter)


def is_variable(op: tf.Operation) -> bool:
    return op.type in VARIABLES


def is_routing(op: tf.Operation) -> bool:
    return op.type.removeprefix("Ref") in _ROUTING or op.type == "RefIdentity"


def is_draw(op: tf.Operation) -> bool:
    return "seed2" in op.node_def.attr


def is_source(op: tf.Operation) -> bool:
    """Whether its values cannot be computed again, and so must be kept from the run."""
    return _needs_session(op) and all(map(_is_array, op.outputs))


def is_worse(value: np.ndarray, before: np.ndarray | None) -> bool:
    now, then = Summary.of(value), Summary.of(np.zeros(0) if before is None else before)
    return now.nans > then.nans or now.infs > then.infs


def repeat(
    run: Run,
    ops: Collection[tf.Operation],
    losses: Sequence[tf.Tensor],
    variables: Mapping[tf.Operation, np.ndarray],
    recorded: Mapping[str, Sequence[Any]],
) -> Trace:
    """Executes `ops`. `recorded` has the values of the sources among them, by tensor name."""
    fed = {key.deref().name: value for key, value in run.feeds.items()}
    trace = Trace(ops, fed, run.connections, variables)
    with tf.Graph().as_default() as graph:
        copy = _Copy(run.session.graph, trace, recorded)
        tf.import_graph_def(copy.definition, name="")
        tensor, operation = graph.get_tensor_by_name, graph.get_operation_by_name
        handles = [tensor(f"{variable.name}:0") for variable in variables]
        slots = [tf.placeholder(variable.get_attr("dtype")) for variable in variables]
        loads, reads = list(map(_assign, handles, slots)), list(map(_read, handles, slots))
        feeds = {tensor(name).ref(): value for name, value in fed.items()}
        targets = [operation(name) for name in copy.observers]
        with tf.Session(config=_as_written()) as session:
            interception.evaluate(
                session, [], dict(zip((s.ref() for s in slots), variables.values(), strict=True)), loads
            )
            trace.losses = interception.evaluate(session, [tensor(loss.name) for loss in losses], feeds, targets)
            trace.after = dict(zip(variables, interception.evaluate(session, reads, {}), strict=True))
    return trace


class _Copy:
    """The graph's definition, with stand-ins for the sources and an observer beside each op."""

    def __init__(self, graph: tf.Graph, trace: Trace, recorded: Mapping[str, Sequence[Any]]) -> None:
        self.definition = graph.as_graph_def()
        self.observers: list[str] = []
        self._trace = trace
        self._numbers = itertools.count()
        self._functions: list[Callable[..., Any]] = []
        # TensorFlow keeps a Python function for as long as the graph that a `py_func` was made in.
        self._py_func = tf.numpy_function(
            self._call, [tf.constant(0, name=f"{_PREFIX}/index")], [], name=f"{_PREFIX}/call"
        )
        for node in list(self.definition.node):
            node.device = ""
            if "parallel_iterations" in node.attr:  # observers and stand-ins count on the order of iterations
                node.attr["parallel_iterations"].i = 1
            op = graph.get_operation_by_name(node.name)
            if (source := trace.connections.get(f"{node.name}:0")) is not None:
                _become(node, "Identity", [source.name], T=source.dtype)
            elif op in trace.ops:
                self._replace(node, op, recorded)
                self._observe(op)

    def _call(self, index: int, *values: Any) -> Any:
        return self._functions[index](*values)

    def _replace(self, node: tf.NodeDef, op: tf.Operation, recorded: Mapping[str, Sequence[Any]]) -> None:
        controls = [name for name in node.input if name.startswith("^")]
        if op.type in _ALARMS and op.outputs:
            _become(node, "Identity", node.input, T=op.outputs[0].dtype)
        elif op.type == "Identity" and op.inputs[0].dtype._is_ref_dtype:
            # This read would share the variable's memory, and so show the update to an observer that runs late.
            _become(node, "DeepCopy", node.input, T=op.outputs[0].dtype)
        elif op.type in _ALARMS or (_needs_session(op) and not op.outputs):
            _become(node, "NoOp", [*map(self._wait_for, op.inputs), *controls])
        elif is_source(op) and any(tensor.name in recorded for tensor in op.outputs):
            values = [iter(recorded.get(tensor.name, ())) for tensor in op.outputs]
            waits = [*map(self._wait_for, op.inputs), *controls]
            self._call_from(node, lambda: _next_of_each(values, op.outputs), [], op.outputs, waits)
        elif _needs_session(op) and [tensor.dtype for tensor in op.outputs] == [tf.resource]:
            # An iterator, queue or table. Only stand-ins use it, and they ignore it.
            _become(node, "VarHandleOp", [*map(self._wait_for, op.inputs), *controls], dtype=tf.float32)
            node.attr["shape"].shape.SetInParent()

    def _observe(self, op: tf.Operation) -> None:
        is_writer = bool(updates.variables_written(op))
        outputs = (
            [] if is_writer else [tensor for tensor in op.outputs if _is_seen(tensor) and tensor.dtype.is_floating]
        )
        if is_routing(op) or is_variable(op) or not (outputs or is_writer):
            return
        # An array's flow is a float that only orders its ops, and may hold anything.
        if is_scratch(op) and not (outputs := [tensor for tensor in outputs if _is_element(tensor)]):
            return
        inputs = [] if is_scratch(op) else list(filter(_is_seen, op.inputs))

        def see(*values: np.ndarray) -> None:
            self._trace.executions[op] += 1
            given, made = values[: len(inputs)], values[len(inputs) :]
            kinds = {kind for value in made for kind in _kinds_in(value)} if not is_writer else {NAN, INF}
            if new := [kind for kind in kinds if (op, kind) not in self._trace.first]:
                summaries = list(zip(inputs, map(Summary.of, given), strict=True))
                seen = Sighting(next(self._numbers), self._trace.executions[op], summaries, [*map(Summary.of, made)])
                self._trace.first.update(((op, kind), seen) for kind in new)

        node = self._new_node()
        self._call_from(node, see, [*inputs, *outputs], [], [f"^{op.name}"])
        self.observers.append(node.name)

    def _call_from(
        self,
        node: tf.NodeDef,
        function: Callable[..., Any],
        inputs: Sequence[tf.Tensor],
        outputs: Sequence[tf.Tensor],
        controls: Sequence[str],
    ) -> None:
        # The controls put the constant into the same loop and branch.
        index = self._new_node()
        _become(index, "Const", controls, dtype=tf.int32)
        index.attr["value"].tensor.CopyFrom(tf.make_tensor_proto(len(self._functions), tf.int32))
        self._functions.append(function)
        _become(node, "PyFunc", [index.name, *(tensor.name for tensor in inputs)])
        node.attr["token"].s = self._py_func.get_attr("token")
        node.attr["Tin"].list.type.extend(each.base_dtype.as_datatype_enum for each in (tf.int32, *_dtypes(inputs)))
        node.attr["Tout"].list.SetInParent()
        node.attr["Tout"].list.type.extend(each.as_datatype_enum for each in _dtypes(outputs))

    def _wait_for(self, tensor: tf.Tensor) -> str:
        """A control input on one output. That of a `Switch` itself would hold in both branches."""
        node = self._new_node()
        _become(node, "Identity", [tensor.name], T=tensor.dtype)
        return f"^{node.name}"

    def _new_node(self) -> tf.NodeDef:
        return self.definition.node.add(name=f"{_PREFIX}_{len(self.definition.node)}")


def _become(node: tf.NodeDef, kind: str, inputs: Sequence[str], **dtypes: tf.DType) -> None:
    node.CopyFrom(tf.NodeDef(name=node.name, op=kind, input=list(inputs)))
    for name, dtype in dtypes.items():
        node.attr[name].type = dtype.base_dtype.as_datatype_enum


def _needs_session(op: tf.Operation) -> bool:
    """Whether it uses a state other than variables: a random stream, an iterator, a queue, a table, or Python."""
    if op.type in _REPEATABLE or updates.is_writer(op):
        return False
    return has_effects(op) or "Table" in op.type


def _is_array(tensor: tf.Tensor) -> bool:
    return tensor.dtype.is_numpy_compatible and not tensor.dtype._is_ref_dtype


def _is_seen(tensor: tf.Tensor) -> bool:
    """Not a variable itself, which may have changed by the time that an observer runs."""
    is_number = tensor.dtype.is_floating or tensor.dtype.is_integer
    return is_number and not (tensor.dtype._is_ref_dtype and is_variable(origin_of(tensor).op))


def _is_element(tensor: tf.Tensor) -> bool:
    return tensor.op.op_def.output_arg[tensor.value_index].name in ELEMENTS


def _kinds_in(value: np.ndarray) -> Iterator[str]:
    if not np.isfinite(value).all():
        yield from [NAN] * bool(np.isnan(value).any()) + [INF] * bool(np.isinf(value).any())


def _dtypes(tensors: Sequence[tf.Tensor]) -> list[tf.DType]:
    return [tensor.dtype for tensor in tensors]


def _next_of_each(values: Sequence[Iterator[Any]], outputs: Sequence[tf.Tensor]) -> list[np.ndarray]:
    """An output that the script fed has no values, and nothing reads it."""
    return [
        np.asarray(next(each, b"" if tensor.dtype == tf.string else 0), tensor.dtype.as_numpy_dtype)
        for each, tensor in zip(values, outputs, strict=True)
    ]


def _assign(handle: tf.Tensor, value: tf.Tensor) -> tf.Operation:
    if handle.dtype == tf.resource:
        return tf.raw_ops.AssignVariableOp(resource=handle, value=value)
    return tf.raw_ops.Assign(ref=handle, value=value, validate_shape=False).op


def _read(handle: tf.Tensor, like: tf.Tensor) -> tf.Tensor:
    return tf.raw_ops.ReadVariableOp(resource=handle, dtype=like.dtype) if handle.dtype == tf.resource else handle


def _as_written() -> tf.ConfigProto:
    """No op is fused or folded away, and one runs at a time."""
    config = tf.ConfigProto(allow_soft_placement=True, inter_op_parallelism_threads=1, use_per_session_threads=True)
    config.graph_options.optimizer_options.opt_level = tf.OptimizerOptions.L0
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    return config
