"""The one hook on `Session`. Observers add fetches to a run, by whichever route it is made, and an executor runs it.

    Session.run -> _run (checks and flattens) -> _do_run -> the observers -> the executor

The executor is TensorFlow's own `_do_run` until the fast path replaces it. Either may be set up first.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import tensorflow.compat.v1 as tf
from tensorflow.python.client import pywrap_tf_session

from tf1compat.graph import taps
from tf1compat.graph.recent import Recent
from tf1compat.patching import is_patched, patch

_SESSION = "tensorflow.python.client.session:BaseSession"

_Known = TypeVar("_Known")


class Run(NamedTuple):
    """One execution, after TensorFlow has checked and flattened its arguments."""

    session: tf.Session
    fetches: Sequence[tf.Tensor]
    targets: Sequence[tf.Operation]
    feeds: dict[Any, Any]  # `Tensor.ref()` -> array. An observer may add to them, though a callable ignores that
    connected: Sequence[tf.Tensor] = ()  # fed from other tensors, whose ops are among the targets
    sources: Sequence[tf.Tensor] = ()  # those other tensors

    @property
    def connections(self) -> dict[str, tf.Tensor]:
        """The source of each connected tensor, by that tensor's name."""
        return {tensor.name: source for tensor, source in zip(self.connected, self.sources, strict=True)}

    @property
    def roots(self) -> list[tf.Operation]:
        return [*self.targets, *(tensor.op for tensor in self.fetches)]

    @property
    def kind(self) -> tuple[int, ...]:
        """The same for all runs of a graph with the same fetches, targets and fed tensors."""
        # The graph keeps its ops and tensors alive, so their ids are stable. A feed's key hashes to its tensor's id.
        return (*map(id, self.fetches), *map(id, self.targets), 0, *map(hash, self.feeds), *map(id, self.connected))


class ExtendedFetches(list[tf.Tensor]):
    """A run's fetches with those of the observers. An executor can still tell what the script asked for."""

    def __init__(self, run: Run, further: Sequence[tf.Tensor]) -> None:
        super().__init__([*run.fetches, *further])
        self.run = run


class ByKind(Recent[_Known]):
    """What has been worked out for each kind of run of one graph."""

    def of(self, run: Run, work_out: Callable[[Run], _Known]) -> _Known:
        return self.get(run.kind, work_out, run)


class Request(Protocol):
    """What an observer wants of one run."""

    @property
    def tensors(self) -> Sequence[tf.Tensor]: ...

    @property
    def tapped(self) -> Sequence[tf.Tensor]:
        """Tensors inside loops and branches. Each yields a list of arrays, one for each time that it was computed."""

    def deliver(self, values: Sequence[Any]) -> None:
        """Gets the values of `tensors`, and then those of `tapped`."""

    def fail(self, error: tf.errors.OpError) -> None: ...


Observer = Callable[[Run], Request | None]

_Method = Callable[..., Any]
_Wrap = Callable[[_Method], _Method]

_observers: list[Observer] = []
_undo: dict[str, Callable[[], None]] = {}
_stock_do_run = tf.Session._do_run
_executor: _Method = _stock_do_run
_stock_make_callable = tf.Session._make_callable_from_options
_callable_maker: _Method | None = None


def add(observer: Observer) -> None:
    _hook_execution()
    _hook("make_callable", "a callable without feeds would bypass _do_run", _observing_make_callable)
    _observers.append(observer)


def remove(observer: Observer) -> None:
    """After the last observer, `Session` is as it was before the first."""
    _observers.remove(observer)
    if not _observers:
        for method, undo in _undo.items():
            if _executor is _stock_do_run or method == "make_callable":
                undo()


def accelerate(wrap_run: _Wrap, wrap_do_run: _Wrap, wrap_make_callable: _Wrap) -> None:
    """Replaces the steps above and beneath the observers for good. Each argument is given TensorFlow's own step."""
    global _executor, _callable_maker
    _hook("_run", "a repeated run reuses its plan", wrap_run)
    _hook_execution()
    _executor = wrap_do_run(_stock_do_run)
    _callable_maker = wrap_make_callable(_stock_make_callable)


def evaluate(
    session: tf.Session, tensors: Sequence[tf.Tensor], feeds: Mapping[Any, Any], targets: Sequence[tf.Operation] = ()
) -> Sequence[Any]:
    """A run of our own, which no observer sees."""
    return _stock_do_run(session, None, list(targets), tensors, feeds, None, None)


def _observed(run: Run, execute: Callable[[list[tf.Tensor], list[tf.Tensor]], Sequence[Any]]) -> Sequence[Any]:
    """Calls `execute` with the further tensors to fetch and to tap. Returns the values that the script asked for."""
    requests = [request for observer in tuple(_observers) if (request := observer(run))]
    if not requests:
        return execute([], [])
    further: list[tf.Tensor] = []
    tapped: list[tf.Tensor] = []
    for request in requests:
        further += request.tensors  # the runtime computes a tensor once, however often it is fetched
        tapped += request.tapped
    # In a cluster, the values would pile up on another machine's disk.
    to_tap = list({tensor.name: tensor for tensor in tapped}.values()) if tapped and not run.session.sess_str else []
    try:
        by_name: Mapping[str, Any] = {}
        if to_tap:
            with taps.collecting() as by_name:
                values = execute(further, to_tap)
        else:
            values = execute(further, to_tap)
    except tf.errors.OpError as error:
        for request in requests:
            request.fail(error)
        raise
    end = len(run.fetches)
    for request in requests:
        start, end = end, end + len(request.tensors)
        own = values[start:end]
        request.deliver([*own, *(by_name.get(tensor.name, []) for tensor in request.tapped)] if tapped else own)
    return values[: len(run.fetches)]


def _hook(method: str, reason: str, replace: Callable[[_Method], Any]) -> None:
    if not is_patched(target := f"{_SESSION}.{method}"):
        _undo[method] = patch(target, reason, replace)


def _hook_execution() -> None:
    _hook("_do_run", "watched tensors join a run, and a small run executes on the calling thread", _observing_do_run)
    _hook(
        "_make_callable_from_options",
        "Keras runs its steps through such a callable",
        lambda make: functools.partialmethod(_callable, make),
    )


def _observing_do_run(present: _Method) -> _Method:
    def _do_run(session: tf.Session, handle: Any, targets: Any, fetches: Any, feeds: Any, *rest: Any) -> Sequence[Any]:
        # If another library has wrapped the method, its wrapper must go on seeing the runs.
        execute = _executor if present is _stock_do_run else present
        # A partial run, which has a handle, fixed its fetches when it was set up.
        if not _observers or handle is not None:
            return execute(session, handle, targets, fetches, feeds, *rest)

        run = Run(session, fetches, targets, feeds)

        def extended(further: list[tf.Tensor], tapped: list[tf.Tensor]) -> Sequence[Any]:
            if not tapped:
                return execute(
                    session, None, targets, ExtendedFetches(run, further) if further else fetches, feeds, *rest
                )
            all_targets = [*targets, *dict.fromkeys(tensor.op for tensor in tapped)]
            with _with_taps(rest[0], tapped) as options:
                return execute(session, None, all_targets, ExtendedFetches(run, further), feeds, options, *rest[1:])

        return _observed(run, extended)

    return _do_run


@contextlib.contextmanager
def _with_taps(buffer: Any, tapped: list[tf.Tensor]) -> Iterator[Any]:
    """At this depth, a run's options are a buffer of the runtime's."""
    options = tf.RunOptions.FromString(pywrap_tf_session.TF_GetBuffer(buffer) if buffer else b"")
    taps.add_to_options(options, tapped)
    extended = pywrap_tf_session.TF_NewBufferFromString(options.SerializeToString())
    try:
        yield extended
    finally:
        pywrap_tf_session.TF_DeleteBuffer(extended)


def _observing_make_callable(make: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(make)
    def make_callable(session: tf.Session, fetches: Any, feed_list: Any = None, accept_options: bool = False) -> Any:
        make(session, fetches, feed_list, accept_options)  # so that bad fetches still fail here, not at the first call
        # Given any feed list, even an empty one, the callable goes through `Session.run`.
        return make(session, fetches, feed_list or [], accept_options)

    return make_callable


def registered_run(session: tf.Session, options: Any) -> Run:
    """What a callable with these `CallableOptions` executes. Its feeds have no values yet."""
    tensor = functools.partial(_named_tensor, session.graph)
    connected = [tensor(connection.to_tensor) for connection in options.tensor_connection]
    sources = [tensor(connection.from_tensor) for connection in options.tensor_connection]
    targets = [session.graph.as_graph_element(name.partition(":")[0]) for name in options.target]
    targets += [source.op for source in sources]
    feeds = dict.fromkeys(tensor(name).ref() for name in options.feed)
    return Run(session, [tensor(name) for name in options.fetch], targets, feeds, connected, sources)


def _callable(session: tf.Session, present: _Method, options: Any) -> Callable[..., Sequence[Any]]:
    """A callable's fetches are fixed, so there is one for each set of further fetches."""

    def make(session: tf.Session, extended: Any) -> Any:
        if _callable_maker and present is _stock_make_callable:
            return _callable_maker(session, extended, options)
        return present(session, extended)

    variants = {(): make(session, options)}
    registered = registered_run(session, options)

    def call(*arguments: Any, **keywords: Any) -> Sequence[Any]:
        if not _observers:
            return variants[()](*arguments, **keywords)

        def execute(further: list[tf.Tensor], tapped: list[tf.Tensor]) -> Sequence[Any]:
            key: Any = (*map(id, further), taps.folder(), *map(id, tapped)) if tapped else tuple(map(id, further))
            if key not in variants:
                extended = type(options)()
                extended.CopyFrom(options)
                extended.fetch.extend(each.name for each in further)
                extended.target.extend(dict.fromkeys(each.op.name for each in tapped))
                if tapped:
                    taps.add_to_options(extended.run_options, tapped)
                variants[key] = make(session, extended)
            return variants[key](*arguments, **keywords)

        return _observed(registered._replace(feeds=dict(zip(registered.feeds, arguments, strict=False))), execute)

    return call


def _named_tensor(graph: tf.Graph, name: str) -> tf.Tensor:
    return graph.get_tensor_by_name(name if ":" in name else f"{name}:0")
