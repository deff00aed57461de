"""Seeds a script, records what its sessions do, and stops it after some training steps.

Both sides of a comparison run this one file, so it must work on Python 3.6 with TensorFlow 0.12 to 1.15, where
tf1compat is not installed. For older references, `lowering.py` rewrites it. There it is the program:

    python recorder.py SETTINGS (SCRIPT | -m MODULE) [ARGS...]

It adds no op to a graph, since the number of ops decides the seeds. It writes a line of JSON for each record, which
`recording.py` reads.
"""

import atexit
import base64
import collections
import functools
import hashlib
import itertools
import json
import os
import random
import re
import runpy
import signal
import sys
import sysconfig
import threading
import weakref
from typing import (
    Any,
    Callable,
    Counter,
    Dict,
    Iterable,
    List,
    MutableMapping,
    NamedTuple,
    Optional,
    Sequence,
    Set,
    Tuple,
)

import wrapt

if __package__:
    from tf1compat.verify.undo_log import UndoLog
else:  # as the program, it finds the modules beside it
    from undo_log import UndoLog  # type: ignore[no-redef, import-not-found]

SEED = 1234
# An array of more elements is folded into this many sums, which keep the distance between two arrays to about 5%.
SKETCH_SIZE = 256
# Between two training steps, only so many other runs of one file are recorded.
MAX_RUNS_BETWEEN_STEPS = 500
# How far a nudge moves each weight, in units of its last place.
NUDGE = 8

_CHUNK_SIZE = SKETCH_SIZE * 1024
_MAX_LOSSES = 8
_MIN_CONSTANT_DATA = 32
_VARIABLES = {"Variable", "VariableV2", "VarHandleOp"}
_OVERWRITERS = {"Assign", "AssignVariableOp"}
_OPTIMIZER_KERNEL = re.compile(r"(Resource)?(Sparse)?Apply|.*AccumulatorApplyGradient")
_WRITER = re.compile(r"(Resource)?(Scatter(?!Nd$)|StridedSliceAssign)|Assign")
_READS_DATA = re.compile(r"IteratorGetNext(Sync)?$|QueueDequeue")
_FILE_WRITERS = {"Save", "SaveSlices", "SaveV2", "WriteFile"}
_BOOKKEEPING = {"Assign", "IsVariableInitialized", "VarIsInitializedOp", *_VARIABLES}
_PRODUCT = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep
_STANDARD_LIBRARY = sysconfig.get_path("stdlib") + os.sep
_INSTALLED = re.compile(r"[/\\](?:site|dist)-packages[/\\](\w+)")
_FRAMEWORKS = re.compile(r"tensorflow|keras|tf_keras|tf_slim|wrapt|absl|six")


class Settings(NamedTuple):
    steps: int
    # Open files, which the launcher passes on.
    records_file: int
    weights_file: int
    undo_folder: str
    exempt_from_undo: Sequence[str]
    saves_initial_weights: bool = False
    loads_initial_weights: bool = False
    nudges_weights: bool = False
    # Folders of modules, which come after the interpreter's own packages.
    last_on_path: Sequence[str] = ()


# The user's lines


@functools.lru_cache(maxsize=None)
def _ownership(path: str) -> int:
    """2 for a file of the user's project, 1 for a library that may hold a model, and 0 for the rest."""
    installed = _INSTALLED.search(path)
    if path.startswith(("<", _PRODUCT)) or not os.path.isfile(path) or "__autograph_generated" in path:
        return 0
    keras = getattr(sys.modules.get("keras"), "__path__", None)
    if keras and path.startswith(os.path.join(next(iter(keras)), "")):  # a project may have its own
        return 0
    if installed:
        return 0 if _FRAMEWORKS.match(installed.group(1)) else 1
    return 0 if path.startswith(_STANDARD_LIBRARY) else 2


def _place(innermost_first: Iterable[Tuple[str, int]]) -> Optional[List[Any]]:
    owned = [(path, line) for path, line in innermost_first if _ownership(path)]
    if not owned:
        return None
    path, line = max(owned, key=lambda frame: _ownership(frame[0]))
    return [os.path.abspath(path), line]


def _running_place() -> Optional[List[Any]]:
    frames = []
    frame: Any = sys._getframe(1)
    while frame is not None:
        frames.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return _place(frames)


def _place_of(op: Any) -> Optional[List[Any]]:
    return _place((frame[0], frame[1]) for frame in reversed([tuple(each) for each in op.traceback or ()]))


# Values


@functools.lru_cache(maxsize=None)
def _signs() -> Any:
    import numpy as np

    return np.random.RandomState(SEED).randint(0, 2, _CHUNK_SIZE) * 2.0 - 1.0


def summary_of(value: Any) -> Dict[str, Any]:
    """What is kept of an array: a sketch of its finite numbers, and a digest of whatever must match exactly."""
    import numpy as np

    array = np.asarray(value)
    summary: Dict[str, Any] = {"shape": list(array.shape), "dtype": array.dtype.name}
    flat, digest = array.reshape(-1), hashlib.sha256()
    if array.dtype.kind in "OSU":
        for text in flat:
            data = text if isinstance(text, bytes) else text.encode("utf-8")
            digest.update(("b" + repr(bytes(data)).lstrip("b")).encode())  # as Python 3 spells it
        return dict(summary, digest=digest.hexdigest()[:16])
    if array.dtype.kind == "c":
        flat = np.stack([flat.real, flat.imag], axis=1).reshape(-1)
    sketch = np.zeros(min(flat.size, SKETCH_SIZE))
    for number, start in enumerate(range(0, flat.size, _CHUNK_SIZE)):
        chunk = flat[start : start + _CHUNK_SIZE].astype(np.float64)
        if flat.size == 1:
            summary["number"] = float(chunk[0])
        not_finite = np.flatnonzero(~np.isfinite(chunk))
        if not_finite.size:
            digest.update((not_finite + start).tobytes() + np.nan_to_num(chunk[not_finite]).tobytes())
            chunk[not_finite] = 0
        if flat.size <= SKETCH_SIZE:
            sketch = chunk
        else:
            chunk *= np.roll(_signs(), number)[: chunk.size] if number else _signs()[: chunk.size]
            sketch += np.pad(chunk, (0, -chunk.size % SKETCH_SIZE), "constant").reshape(-1, SKETCH_SIZE).sum(axis=0)
    return dict(summary, digest=digest.hexdigest()[:16], sketch=base64.b64encode(sketch.tobytes()).decode())


def _only_element(value: Any) -> Any:
    return value.item() if getattr(value, "size", None) == 1 else value


def _is_numeric(tensor: Any) -> bool:
    dtype = tensor.dtype.base_dtype
    return dtype.is_floating or dtype.is_integer or dtype.name == "bool" or dtype.is_complex


def _is_data(tensor: Any) -> bool:
    """The handle of an iterator is text too, but it holds addresses."""
    is_handle = any("StringHandle" in op.type for op in tensor.consumers())
    return _is_numeric(tensor) or (tensor.dtype.name == "string" and not is_handle)


# What a run does


def _needed(roots: Iterable[Any], fed: Set[str], known: Any = frozenset()) -> Set[Any]:
    """The ops that running `roots` executes, besides those that are `known`."""
    found, pending = set(), list(roots)
    while pending:
        op = pending.pop()
        if op not in found and op not in known:
            found.add(op)
            pending += [tensor.op for tensor in op.inputs if tensor.name not in fed]
            pending += op.control_inputs
    return found


def _downstream(sources: Set[Any], within: Set[Any], by_control: bool = False) -> Set[Any]:
    found, pending = set(), list(sources & within)
    followers = collections.defaultdict(list)
    for op in within if by_control else ():
        for earlier in op.control_inputs:
            followers[earlier].append(op)
    while pending:
        op = pending.pop()
        if op not in found:
            found.add(op)
            pending += [user for tensor in op.outputs for user in tensor.consumers() if user in within]
            pending += followers[op]
    return found


def _is_unconditional(op: Any) -> bool:
    return op._get_control_flow_context() is None and op.graph.is_fetchable(op)


def _source_of(tensor: Any) -> Any:
    op = tensor.op
    while op.type in ("Identity", "ReadVariableOp"):
        op = op.inputs[0].op
    return op


def _is_bookkeeping(tensor: Any) -> bool:
    """Frameworks set, probe and read variables at moments of their own. The variables are compared anyway."""
    return _source_of(tensor).type in _BOOKKEEPING


def _is_constant_data(op: Any) -> bool:
    return (
        op.type == "Const"
        and _is_numeric(op.outputs[0])
        and op.outputs[0].get_shape().num_elements() >= _MIN_CONSTANT_DATA
    )


def _variables(graph: Any) -> Dict[Any, Any]:
    """Op -> variable. Local variables, such as a metric's sums, are no part of the model."""
    listed = graph.get_collection("variables") + graph.get_collection("trainable_variables")
    return {variable.op: variable for variable in listed if hasattr(variable, "initializer")}


class _Gradient(NamedTuple):
    """One call of `tf.gradients` that was for variables."""

    losses: List[Any]
    variable_ops: Set[Any]
    result_ops: Set[Any]


class _GraphNotes:
    def __init__(self) -> None:
        self.gradients: List[_Gradient] = []
        self.plans: Dict[Any, "_Plan"] = {}
        self.places: Dict[Any, Any] = {}
        self.recorded_constants: Set[Any] = set()
        self.recorded_ops = 0
        self.recorded_version = 0

    @staticmethod
    def of(graph: Any) -> "_GraphNotes":
        # Kept on the graph, since they refer to it and must not keep it alive.
        if not hasattr(graph, "_tf1compat_verify"):
            graph._tf1compat_verify = _GraphNotes()
        return graph._tf1compat_verify

    def describe(self, op: Any, name: str, value: Any) -> Dict[str, Any]:
        if op not in self.places:
            self.places[op] = _place_of(op)
        return dict(summary_of(value), name=name, place=self.places[op])


class _Plan:
    """What a run with these fetches, targets and feeds does, and what else to fetch with it."""

    def __init__(self, graph: Any, fetches: Sequence[Any], targets: Sequence[Any], fed: Set[str]) -> None:
        notes, variables = _GraphNotes.of(graph), _variables(graph)
        needed = _needed([*(tensor.op for tensor in fetches if tensor.name not in fed), *targets], fed)
        in_order = sorted(needed, key=lambda op: op._id)
        writers = {op for op in needed if _WRITER.match(op.type) or _OPTIMIZER_KERNEL.match(op.type)}
        gradients = [gradient for gradient in notes.gradients if gradient.result_ops & needed]
        from_gradients = _downstream({op for gradient in gradients for op in gradient.result_ops}, needed)

        self.written = {op.inputs[0].op for op in writers if _is_unconditional(op)} & set(variables)
        self.is_update = bool(writers & from_gradients) or any(_OPTIMIZER_KERNEL.match(op.type) for op in writers)
        if not notes.gradients and not self.is_update:
            self.is_update = self._moves_a_variable(writers, variables, fed)
        # An optimizer outside the graph, such as SciPy's, only asks for gradients.
        self.yields_gradients = any(tensor.op in from_gradients and _is_numeric(tensor) for tensor in fetches)
        self.yields_numbers = any(_is_numeric(tensor) and not _is_bookkeeping(tensor) for tensor in fetches)

        self.writes_files = any(op.type in _FILE_WRITERS for op in needed)
        readers = [op for op in in_order if _READS_DATA.match(op.type) and _is_unconditional(op)]
        self.inputs = [tensor for op in readers for tensor in op.outputs if _is_data(tensor) and tensor.name not in fed]
        self.constants = [op for op in in_order if _is_constant_data(op)]
        losses = [loss for gradient in gradients for loss in gradient.losses]
        self.losses = [loss for loss in losses if self._is_free_to_fetch(loss, needed, fed)][:_MAX_LOSSES]

        # No update waits for these, so a term such as weight decay may be computed from the old weights or the new.
        results = [tensor for tensor in (*fetches, *self.losses) if tensor.name not in fed] if self.is_update else []
        computed = _needed([tensor.op for tensor in results], fed)
        unordered = computed - _needed(writers, fed) - _downstream(writers, needed, by_control=True)
        reading = {op for op in unordered if any(_source_of(tensor) in self.written for tensor in op.inputs)}
        racing = _downstream(reading, computed)
        self.racing = {tensor.name for tensor in results if tensor.op in racing}
        # Those that a run of their own can compute before the step, when there is only one answer.
        self.previews = [
            tensor
            for tensor in {each.name: each for each in results if each.op in racing and _is_numeric(each)}.values()
            if self._is_free_to_fetch(tensor, set(), fed)
        ]

    @staticmethod
    def _moves_a_variable(writers: Set[Any], variables: Dict[Any, Any], fed: Set[str]) -> bool:
        """How a model with no gradient learns, such as k-means or a Boltzmann machine."""
        initializers = {variable.initializer for variable in variables.values()}
        updates = [op for op in writers - initializers if op.inputs[0].op in variables]
        if any(op.type not in _OVERWRITERS for op in updates):
            return True
        sources = _needed([op.inputs[1].op for op in updates if op.inputs[1].name not in fed], fed)
        return any(op.type in _VARIABLES for op in sources)

    @staticmethod
    def _is_free_to_fetch(loss: Any, needed: Set[Any], fed: Set[str]) -> bool:
        """A gradient does not need its loss's value, whose last ops might then draw, read data or lack a feed."""
        further = _needed([loss.op], fed, needed)
        stateful = [
            op
            for op in further
            if getattr(op.op_def, "is_stateful", False) and op.type not in ("ReadVariableOp", "Assert")
        ]
        is_fed = not any(op.type == "Placeholder" for op in further)
        return is_fed and _is_unconditional(loss.op) and all(op.type in _VARIABLES for op in stateful)


# Recording


class _Recorder:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.RLock()
        self._steps = 0
        self._has_seen_an_update = False
        self._runs_since_step: Counter[Any] = collections.Counter()
        # For each session: the op of each variable that has a value -> whether that value has been recorded.
        self._initialized: MutableMapping[Any, Dict[Any, bool]] = weakref.WeakKeyDictionary()
        self._saved_weights = _saved_weights(settings.weights_file) if settings.loads_initial_weights else {}
        self._unhooked_do_run: Any = None
        # Early sessions handed on the names of tensors.
        self._runs_by_name = False
        self._process = os.getpid()
        self.undo_log = UndoLog(settings.undo_folder, settings.exempt_from_undo)

    def write(self, kind: str, **fields: Any) -> None:
        with self._lock, open(self._settings.records_file, "ab", closefd=False) as file:
            file.write(json.dumps(dict(fields, kind=kind)).encode() + b"\n")

    def end(self, reason: str) -> None:
        paths = {vars(module).get("__file__") for module in list(sys.modules.values()) if type(module) is type(sys)}
        files = sorted(os.path.abspath(path) for path in paths if isinstance(path, str) and _ownership(path) == 2)
        self.write("end", reason=reason, files=files)

    def stop(self, reason: str) -> None:
        """Ends the script at once. It could catch an exception, or wait for its threads."""
        try:
            self.end(reason)
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os.kill(self._process, signal.SIGKILL)
            os._exit(0)  # this is a child of the script

    def hook_tensorflow(self, *_: Any) -> None:
        from tensorflow.python.client.session import BaseSession
        from tensorflow.python.framework import ops

        _seed_every_graph(ops)
        self.undo_log.hook_tensorflow()
        self._unhooked_do_run = BaseSession._do_run
        wrapt.wrap_function_wrapper(BaseSession, "_do_run", self._do_run)
        self._runs_by_name = _release() < (1, 3)
        hooks: List[Any] = [
            (BaseSession, "make_callable", _make_callable_through_run),
            (BaseSession, "_make_callable_from_options", self._make_callable_from_options),
            (ops, "enable_eager_execution_internal", lambda *_: self.stop("eager")),
        ]
        # Older releases lack some of them.
        for owner, name, hook in hooks + [(module, name, _note_gradients) for module, name in _differentiators()]:
            if hasattr(owner, name):
                wrapt.wrap_function_wrapper(owner, name, hook)

    def _plain_do_run(self, session: Any, targets: Any, fetches: Any, feeds: Any, *rest: Any) -> Any:
        rest = rest or (None, None)
        if not self._runs_by_name:
            return self._unhooked_do_run(session, None, targets, fetches, feeds, *rest)
        # Those sessions also refused to fetch a tensor twice.
        names = sorted({each.name.encode() for each in fetches})
        feeds = {tensor.name.encode(): value for tensor, value in feeds.items()}
        values = self._unhooked_do_run(session, None, [each.name.encode() for each in targets], names, feeds, *rest)
        return [values[names.index(each.name.encode())] for each in fetches]

    def _do_run(self, do_run: Any, session: Any, arguments: Any, _: Any) -> Any:
        (handle, targets, fetches, feeds), rest = arguments[:4], arguments[4:]
        if handle is not None:  # a partial run, whose fetches are fixed
            return do_run(*arguments)
        if self._runs_by_name:
            find = session.graph.as_graph_element
            targets, fetches = list(map(find, targets)), list(map(find, fetches))
            feeds = {find(name): value for name, value in feeds.items()}
        fed = [(key.deref() if hasattr(key, "deref") else key, value) for key, value in feeds.items()]

        def execute(more: Sequence[Any]) -> Any:
            if self._runs_by_name:
                return self._plain_do_run(session, targets, [*fetches, *more], feeds, *rest)
            return do_run(None, targets, [*fetches, *more], feeds, *rest)

        return self._run(session, fetches, targets, fed, (), execute)

    def _make_callable_from_options(self, make: Any, session: Any, arguments: Any, _: Any) -> Any:
        """Keras runs its steps through such a callable."""
        (options,) = arguments
        callables = {(): make(options)}

        def tensor(name: str) -> Any:
            return session.graph.get_tensor_by_name(name if ":" in name else name + ":0")

        fetches, fed = list(map(tensor, options.fetch)), list(map(tensor, options.feed))
        targets = [session.graph.get_operation_by_name(name.partition(":")[0]) for name in options.target]
        targets += [tensor(connection.from_tensor).op for connection in options.tensor_connection]
        connected = [tensor(connection.to_tensor).name for connection in options.tensor_connection]

        def call(*values: Any, **keywords: Any) -> Any:
            def execute(more: Sequence[Any]) -> Any:
                names: Any = tuple(each.name for each in more)
                if names not in callables:
                    extended = type(options)()
                    extended.CopyFrom(options)
                    extended.fetch.extend(names)
                    callables[names] = make(extended)
                return callables[names](*values, **keywords)

            return self._run(session, fetches, targets, list(zip(fed, values)), connected, execute)

        return call

    def _run(
        self,
        session: Any,
        fetches: Sequence[Any],
        targets: Sequence[Any],
        feeds: List[Tuple[Any, Any]],
        connected: Sequence[str],
        execute: Callable[[Sequence[Any]], Any],
    ) -> Any:
        notes = _GraphNotes.of(session.graph)
        fed = frozenset([*(tensor.name for tensor, _ in feeds), *connected])
        key = tuple(each.name for each in fetches), tuple(each.name for each in targets), fed
        with self._lock:
            if key not in notes.plans:
                notes.plans[key] = _Plan(session.graph, fetches, targets, set(fed))
            plan = notes.plans[key]
            self._has_seen_an_update |= plan.is_update
            is_step = plan.is_update or (plan.yields_gradients and not self._has_seen_an_update)
            place = _running_place() if is_step or plan.yields_numbers else None
            is_recorded = is_step or (plan.yields_numbers and self._has_room_for_a_run(place))
            if is_recorded:
                self._record_seeds(session.graph)
                self._record_initial_values(session)
            previews = self._preview(session, plan, feeds) if is_recorded and not connected else []
        # Without the lock: this run may wait for a queue that another thread fills.
        more = [*plan.inputs, *plan.losses] if is_recorded else []
        names = [value for tensor, value in feeds if plan.writes_files and tensor.dtype.name == "string"]
        with self.undo_log.saving_checkpoints([_only_element(name) for name in names]):
            values = execute(more)
        with self._lock:
            initialized = self._initialized.setdefault(session, {})
            for op in plan.written:
                initialized.setdefault(op, False)
            if is_recorded:
                results = list(zip([*fetches, *more], values))
                fetched, added = results[: len(fetches)], results[len(fetches) :]
                self._record_run(session, plan, is_step, place, feeds, previews, fetched, added)
        return values[: len(fetches)]

    def _preview(self, session: Any, plan: _Plan, feeds: List[Tuple[Any, Any]]) -> List[Dict[str, Any]]:
        if not plan.previews:
            return []
        values = self._plain_do_run(session, [], plan.previews, _feed_dict(feeds))
        notes = _GraphNotes.of(session.graph)
        return [notes.describe(tensor.op, tensor.name, value) for tensor, value in zip(plan.previews, values)]

    def _has_room_for_a_run(self, place: Optional[List[Any]]) -> bool:
        file = place and place[0]
        self._runs_since_step[file] += 1
        return self._runs_since_step[file] <= MAX_RUNS_BETWEEN_STEPS

    def _record_run(
        self, session: Any, plan: _Plan, is_step: bool, place: Any, feeds: Any, previews: Any, fetched: Any, more: Any
    ) -> None:
        from tensorflow.python.framework.tensor_util import MakeNdarray

        notes = _GraphNotes.of(session.graph)

        def described(pairs: Iterable[Tuple[Any, Any]], is_wanted: Any = _is_data) -> List[Dict[str, Any]]:
            return [
                dict(notes.describe(tensor.op, tensor.name, value), may_race=tensor.name in plan.racing)
                for tensor, value in pairs
                if is_wanted(tensor)
            ]

        constants = [op for op in plan.constants if op not in notes.recorded_constants]
        notes.recorded_constants.update(constants)
        initialized = [op for op in _variables(session.graph) if op in self._initialized[session]] if is_step else []
        weights = self._read(session, initialized)
        self.write(
            "step" if is_step else "run",
            place=place,
            constant=described((op.outputs[0], MakeNdarray(op.get_attr("value"))) for op in constants),
            feed=described(feeds),
            input=described(more[: len(plan.inputs)]),
            preview=previews,
            fetch=described(fetched, _is_numeric),
            loss=described((loss, value.mean()) for loss, value in more[len(plan.inputs) :]),
            weight=[notes.describe(op, op.name, value) for op, value in weights.items()],
        )
        if is_step:
            self._steps += 1
            self._runs_since_step.clear()
            if self._steps == self._settings.steps:
                self.stop("steps")
            if self._settings.nudges_weights:
                self._nudge(session, weights)

    def _record_seeds(self, graph: Any) -> None:
        notes = _GraphNotes.of(graph)
        if notes.recorded_version == graph.version:
            return
        new_ops = graph.get_operations()[notes.recorded_ops :]
        notes.recorded_version, notes.recorded_ops = graph.version, notes.recorded_ops + len(new_ops)
        is_random: Dict[str, bool] = {}
        seeds = []
        for op in new_ops:
            if op.type not in is_random:
                is_random[op.type] = any(attribute.name == "seed2" for attribute in getattr(op.op_def, "attr", ()))
            if is_random[op.type]:
                seed = [op.get_attr("seed"), op.get_attr("seed2")]
                seeds.append({"name": op.name, "type": op.type, "seed": seed, "place": _place_of(op)})
        self.write("seeds", seeds=seeds)

    def _record_initial_values(self, session: Any) -> None:
        """A variable's initial value is the one that it has when the model is first used, perhaps from a checkpoint."""
        initialized = self._initialized.setdefault(session, {})
        if all(initialized.values()):
            return
        new = [op for op in _variables(session.graph) if initialized.get(op) is False]
        initialized.update(dict.fromkeys(initialized, True))
        if self._settings.loads_initial_weights:
            saved = {op: self._saved_weights[op.name].pop(0) for op in new if self._saved_weights.get(op.name)}
            self._assign(session, saved)
        values = self._read(session, new)
        notes = _GraphNotes.of(session.graph)
        self.write("initial", initial=[notes.describe(op, op.name, value) for op, value in values.items()])
        if self._settings.saves_initial_weights:
            _save_weights(self._settings.weights_file, {op.name: value for op, value in values.items()})
        if self._settings.nudges_weights:
            self._nudge(session, values)

    def _read(self, session: Any, ops: List[Any]) -> Dict[Any, Any]:
        variables = _variables(session.graph) if ops else {}
        reads = [variables[op]._as_graph_element() for op in ops]
        return dict(zip(ops, self._plain_do_run(session, [], reads, {}))) if ops else {}

    def _assign(self, session: Any, values: Dict[Any, Any]) -> None:
        """Runs each variable's initializer with another value fed to it."""
        import numpy as np

        variables = _variables(session.graph)
        # Variables that share the tensor of their initial value cannot be fed in one run.
        by_source = collections.defaultdict(list)
        for op, value in values.items():
            initializer = variables[op].initializer
            if initializer.type in _OVERWRITERS and variables[op].get_shape().is_compatible_with(np.shape(value)):
                by_source[initializer.inputs[1].name].append((initializer, value))
        for turn in itertools.zip_longest(*by_source.values()):
            pairs = list(filter(None, turn))
            feeds = _feed_dict((initializer.inputs[1], value) for initializer, value in pairs)
            self._plain_do_run(session, [initializer for initializer, _ in pairs], [], feeds)

    def _nudge(self, session: Any, values: Dict[Any, Any]) -> None:
        """Changes the last bits of the weights, as another processor's rounding would."""
        import numpy as np

        differentiated = {op for each in _GraphNotes.of(session.graph).gradients for op in each.variable_ops}
        generator = np.random.RandomState(self._steps)
        nudged = {}
        for op, value in values.items():
            if (op in differentiated or not differentiated) and np.asarray(value).dtype.kind == "f":
                size = np.finfo(value.dtype).eps * NUDGE
                nudged[op] = value + value * size * (generator.randint(0, 2, np.shape(value), np.int8) * 2 - 1)
        self._assign(session, nudged)


def _feed_dict(feeds: Iterable[Tuple[Any, Any]]) -> Dict[Any, Any]:
    """As `_do_run` takes it, on either release."""
    import numpy as np

    return {
        tensor.ref() if hasattr(tensor, "ref") else tensor: np.array(value, tensor.dtype.as_numpy_dtype)
        for tensor, value in feeds
    }


def _make_callable_through_run(make: Any, _: Any, arguments: Any, keywords: Any) -> Any:
    def with_a_feed_list(fetches: Any, feed_list: Any = None, accept_options: bool = False) -> Any:
        # Given any feed list, even an empty one, the callable goes through `Session.run`.
        return make(fetches, feed_list or [], accept_options)

    return with_a_feed_list(*arguments, **keywords)


def _release() -> Tuple[int, ...]:
    return tuple(int(part) for part in sys.modules["tensorflow"].__version__.split(".")[:2])


def _differentiators() -> List[Tuple[Any, str]]:
    """Where to hear of every call of `tf.gradients`."""
    modules = [sys.modules.get("tensorflow.python.ops.gradients" + ending) for ending in ("_util", "_impl", "")]
    helpers = [(module, "_GradientsHelper") for module in modules if hasattr(module, "_GradientsHelper")]
    return helpers[:1] or [(modules[-1], "gradients"), (sys.modules["tensorflow"], "gradients")]


def _note_gradients(differentiate: Any, _: Any, arguments: Any, keywords: Any) -> Any:
    results = differentiate(*arguments, **keywords)
    given = list(arguments[:2]) + [keywords[name] for name in ("ys", "xs") if name in keywords]
    losses, sources = (list(each) if isinstance(each, (list, tuple)) else [each] for each in given)
    variable_ops = {source.op for source in sources if hasattr(source, "op") and source.op.type in _VARIABLES}
    if variable_ops:
        result_ops = {result.op for result in results if result is not None}
        tensors = [loss for loss in losses if hasattr(loss, "consumers")]
        graph = next(iter(variable_ops)).graph
        _GraphNotes.of(graph).gradients.append(_Gradient(tensors, variable_ops, result_ops))
    return results


def _save_weights(descriptor: int, weights: Dict[str, Any]) -> None:
    import numpy as np

    with open(descriptor, "ab", closefd=False) as file:
        for name, value in weights.items():
            if np.asarray(value).dtype.kind in "biufc":
                np.save(file, name)
                np.save(file, value)


def _saved_weights(descriptor: int) -> Dict[str, List[Any]]:
    """Name -> its initial values, in the order of the sessions that had such a variable."""
    import numpy as np

    weights = collections.defaultdict(list)
    with open(descriptor, "rb", closefd=False) as file:
        file.seek(0)
        while file.tell() < os.fstat(descriptor).st_size:
            name = str(np.load(file))
            weights[name].append(np.load(file))
    return weights


# Seeding


def _seed_every_graph(ops: Any) -> None:
    plain = ops.Graph.seed

    def set_seed(graph: Any, seed: Optional[int]) -> None:
        # An Estimator sets its graph's seed to None unless its configuration has one.
        plain.fset(graph, SEED if seed is None and type(graph) is ops.Graph else seed)

    def initialize(initialize_plainly: Any, graph: Any, arguments: Any, keywords: Any) -> None:
        initialize_plainly(*arguments, **keywords)
        if type(graph) is ops.Graph:  # a function's graph takes the seed of its outer graph
            graph.seed = SEED

    ops.Graph.seed = plain.setter(set_seed)
    wrapt.wrap_function_wrapper(ops.Graph, "__init__", initialize)
    if ops._default_graph_stack._global_default_graph is not None:
        ops.get_default_graph().seed = SEED


def _seed_gym(seeding: Any) -> None:
    """An environment that the script does not seed takes its seed from the system."""
    seeds = itertools.count(SEED)

    def np_random(plain: Any, _: Any, arguments: Any, keywords: Any) -> Any:
        seed = arguments[0] if arguments else keywords.get("seed")
        return plain(next(seeds) if seed is None else seed)

    wrapt.wrap_function_wrapper(seeding, "np_random", np_random)


def start(settings_as_json: str) -> Callable[..., None]:
    """Returns what to call once TensorFlow has loaded. That is left to the script, which may set variables first."""
    settings = Settings(**json.loads(settings_as_json))
    recorder = _Recorder(settings)
    recorder.undo_log.hook_python()
    sys.path += settings.last_on_path
    random.seed(SEED)
    wrapt.register_post_import_hook(lambda module: module.seed(SEED), "numpy.random")
    wrapt.register_post_import_hook(_seed_gym, "gym.utils.seeding")
    atexit.register(recorder.end, "exit")
    return recorder.hook_tensorflow


def _accept_keras_modules(applications: Any) -> None:
    """Keras 2.2.0 to 2.2.2 call this function, which later releases of the package lack."""

    def set_keras_submodules(**modules: Any) -> None:
        vars(applications).update(("_KERAS_" + name.upper(), module) for name, module in modules.items())

    vars(applications).setdefault("set_keras_submodules", set_keras_submodules)


def main() -> None:
    del sys.path[0]
    wrapt.register_post_import_hook(_accept_keras_modules, "keras_applications")
    wrapt.register_post_import_hook(start(sys.argv[1]), "tensorflow")
    if sys.argv[2] == "-m":
        sys.argv = sys.argv[3:]
        sys.path.insert(0, os.getcwd())
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        sys.argv = sys.argv[2:]
        sys.path.insert(0, os.path.dirname(os.path.realpath(sys.argv[0])))
        runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
