"""All that one recorder watches: the tensors behind each name, and the name of each one's curve."""

import difflib
import fnmatch
import itertools
import threading
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import UsageError
from tf1compat.graph import updates
from tf1compat.graph.control_flow import ControlFlow
from tf1compat.logs.layout import check_name
from tf1compat.origins import Place
from tf1compat.watch.names import autograph, capture, graph_names, lineage, probes, selectors, values
from tf1compat.watch.names.bindings import MAX_TENSORS, NameBindings
from tf1compat.watch.names.selectors import Selector, Site
from tf1compat.watch.names.values import TensorRef
from tf1compat.watch.safety import Fuse

# Names as `--watch` takes them, or tensors by the name that their curves should have.
Names = str | Iterable[str] | Mapping[str, Any]


@dataclass(eq=False)
class Watched:
    """One watched tensor."""

    tensor: TensorRef
    stem: str  # its curve's name, less the index that tells it from others of that name
    asked_as: str
    origin: str
    is_incidental: bool = False  # one of many that a glob swept up, so not worth a note of its own
    is_diagnostic: bool = False  # belongs to the runs that start the update of one of our optimizers
    is_python_name: bool = False  # then its origin is a line of source
    curve: str | None = None
    has_values: bool = False


@dataclass
class _GraphMatches:
    """The graph names that match in one graph. Only ops added since the last look are searched."""

    ops_searched: int = 0
    enclosed: set[str] = field(default_factory=set)  # by a loop or a branch
    exact: dict[Selector, list[TensorRef]] = field(default_factory=lambda: defaultdict(list))
    unscoped: dict[Selector, list[TensorRef]] = field(default_factory=lambda: defaultdict(list))


class _Siblings:
    """The tensors that share a stem."""

    def __init__(self, members: Iterable[Watched]) -> None:
        self.index = {watched: index for index, watched in enumerate(members)}
        self.taken = {watched.curve for watched in self.index}
        counts: dict[object, Iterator[int]] = defaultdict(itertools.count)
        self.index_in_graph = {watched: next(counts[watched.tensor.graph]) for watched in self.index}

    def free_name_for(self, watched: Watched) -> str:
        if len(self.index) == 1 and watched in self.index:
            return watched.stem
        names = (f"{watched.stem}/{index}" for index in itertools.count(self.index.get(watched, len(self.index))))
        return next(name for name in names if name not in self.taken)


class Selection:
    """Follows the watched names while the script builds its graphs."""

    def __init__(self, names: Names, further: Sequence[str], fuse: Fuse) -> None:
        self._fuse = fuse
        self.revision = 0  # grows whenever a Python name may have gained or lost a tensor
        self._lock = threading.RLock()
        self._given = _given_tensors(names) if isinstance(names, Mapping) else []
        # A tensor that two names match goes by the first, and `further` decides whether it is kept whole.
        texts = [text for text in further if text not in dict(self._given)]
        texts += [] if isinstance(names, Mapping) else texts_of(names)
        self._selectors = list(dict.fromkeys(map(selectors.parse, texts)))
        self.is_empty = not self._given and not self._selectors
        self._bindings = {selector: NameBindings(selector) for selector in self._selectors if selector.name}
        self._graph_matches: weakref.WeakKeyDictionary[tf.Graph, _GraphMatches] = weakref.WeakKeyDictionary()
        self._by_stem: dict[str, dict[TensorRef, Watched]] = defaultdict(dict)
        # (an Estimator's folder, stem, index in one graph) -> the curve that its later graphs go on with.
        self._continued: dict[tuple[str, str, int], str] = {}
        self._matched: set[str] = set()
        self._overflowed: set[str] = set()
        # The names that a measure records, since no tensor has them. Those on offer are suggested for a mistyped name.
        self.claimed: set[str] = set()
        self._on_offer: set[str] = set()
        self._siblings: dict[str, _Siblings] = {}
        self._stops = [capture.start(self._selectors), autograph.install()] if self._bindings else []
        probes.listeners.append(self._on_bind)
        for bindings in self._bindings.values():
            bindings.look_in_running_code()

    def close(self) -> None:
        probes.listeners.remove(self._on_bind)
        for stop in self._stops:
            stop()

    def resolve(self, graph: tf.Graph) -> list[Watched]:
        """What is watched in `graph` as it stands."""
        with self._lock:
            matches = self._search(graph)
            found = [Watched(tensor, curve, curve, tensor.name) for curve, tensor in self._given]
            for selector in self._selectors:
                found += (own := self._of_script(selector, graph, matches))
                if selector.text not in self.claimed and not any(each.tensor.graph() is graph for each in own):
                    found += self._of_stock_optimizers(selector, graph)
            self._matched.update(watched.asked_as for watched in found)
            return self._merge(found, graph)

    def unmatched(self, graph: tf.Graph | None, name: str) -> list[Selector]:
        """The selectors that ask for `name`, unless they have a tensor for it."""
        with self._lock:
            asking = [
                selector
                for selector in self._selectors
                if selector.text == name or (selector.is_glob and fnmatch.fnmatchcase(name, selector.text))
            ]
            if graph is not None and any(selector.is_glob for selector in asking):
                self.resolve(graph)
            is_taken = bool(self._by_stem.get(name))
            return [each for each in asking if not (is_taken if each.is_glob else self._has_tensor(each, graph))]

    def claim(self, name: str) -> None:
        with self._lock:
            self.revision += name not in self.claimed
            self.claimed.add(name)

    def offer(self, names: Iterable[str]) -> None:
        self._on_offer.update(names)

    def name_curve(self, watched: Watched) -> None:
        """Call it as late as possible, at the first value: until then, more tensors of that name may appear."""
        with self._lock:
            if watched.stem not in self._siblings:
                self._siblings[watched.stem] = _Siblings(self._by_stem[watched.stem].values())
            siblings = self._siblings[watched.stem]
            watched.curve = siblings.free_name_for(watched)
            if watched in siblings.index_in_graph and (model := lineage.running_model()):
                key = model, watched.stem, siblings.index_in_graph[watched]
                watched.curve = self._continued.setdefault(key, watched.curve)
            siblings.taken.add(watched.curve)

    def everything(self) -> list[Watched]:
        """What is watched in any graph, including names that were bound after the last run."""
        with self._lock:
            known = [watched for siblings in self._by_stem.values() for watched in siblings.values()]
            late = [watched for selector in self._selectors for watched in self._by_python_name(selector)]
            self._matched.update(watched.asked_as for watched in late)
            return known + [watched for watched in late if watched.tensor not in self._by_stem[watched.stem]]

    def problems(self, graph: tf.Graph | None) -> Iterator[tuple[str, str]]:
        """Each name that matches nothing or too much so far, with a sentence about it."""
        for selector in self._selectors:
            bindings = self._bindings.get(selector)
            if selector.text in self._overflowed or (bindings and bindings.overflowed):
                yield selector.text, f"matches more than {MAX_TENSORS} tensors. Only the first are recorded."
            elif selector.text in self._matched or selector.text in self.claimed:
                continue
            elif bindings and bindings.other_value:
                site, what = bindings.other_value
                yield selector.text, f"holds {what} at {_place(site)}, not a graph tensor."
            else:
                yield selector.text, f"matches no tensor.{_suggestions(selector, graph, self._on_offer)}"

    def _on_bind(self, site: Site, path: probes.Path, owner: Any, value: Any) -> None:
        for selector, bindings in self._bindings.items():
            if selector.matches(site):
                with self._fuse, self._lock:
                    self.revision += bindings.bind(site, path, owner, value)

    def _search(self, graph: tf.Graph) -> _GraphMatches:
        matches = self._graph_matches.setdefault(graph, _GraphMatches())
        added = graph.get_operations()[matches.ops_searched :] if self._selectors else []
        matches.ops_searched += len(added)
        enclosing = ControlFlow().enclosing
        for selector in self._selectors:
            if not selector.file:
                matches.exact[selector] += (found := list(graph_names.find(selector, added)))
                names = [each.name for each in found] if selector.is_glob else []
                matches.enclosed.update(name for name in names if enclosing(graph.get_tensor_by_name(name)))
            if selector.text == selector.name:
                matches.unscoped[selector] += graph_names.find(selector, added, last_part=True)
        return matches

    def _has_tensor(self, selector: Selector, graph: tf.Graph | None) -> bool:
        if graph is None:
            return selector.text in self._matched and selector.text not in self.claimed
        return any(each.tensor.graph() is graph for each in self._of_script(selector, graph, self._search(graph)))

    def _of_script(self, selector: Selector, graph: tf.Graph, matches: _GraphMatches) -> list[Watched]:
        found = list(self._by_python_name(selector))
        if not any(watched.tensor.graph() is graph for watched in found):
            found += self._by_graph_name(selector, graph, matches)
        return found

    def _of_stock_optimizers(self, selector: Selector, graph: tf.Graph) -> Iterator[Watched]:
        if bindings := self._bindings.get(selector):
            for tensor, site in bindings.stock_tensors(graph).items():
                yield Watched(tensor, selector.text, selector.text, _place(site), is_python_name=True)

    def _by_python_name(self, selector: Selector) -> Iterator[Watched]:
        if bindings := self._bindings.get(selector):
            bindings.look_in_running_code()
            for tensor, site in bindings.tensors().items():
                yield Watched(tensor, selector.text, selector.text, _place(site), is_python_name=True)

    def _by_graph_name(self, selector: Selector, graph: tf.Graph, matches: _GraphMatches) -> Iterator[Watched]:
        diagnostics = graph_names.diagnostics(selector, graph)
        tensors = diagnostics or matches.exact[selector] or matches.unscoped[selector]
        if selector.is_glob:
            # Each pass through a loop costs time, so `*` must not sweep up a whole RNN.
            tensors = [each for each in tensors if each.name not in matches.enclosed] or tensors
        if len(tensors) > MAX_TENSORS:
            self._overflowed.add(selector.text)
        for tensor in tensors[:MAX_TENSORS]:
            if diagnostics:
                yield Watched(tensor, selector.text, selector.text, "the optimizer", is_diagnostic=True)
            else:
                curve = graph_names.curve_of(graph.get_tensor_by_name(tensor.name), tensor.is_variable)
                yield Watched(tensor, curve, selector.text, "the graph", selector.is_glob and len(tensors) > 1)

    def _merge(self, found: list[Watched], graph: tf.Graph) -> list[Watched]:
        """Replaces this graph's tensors with `found`. One that stays keeps its `Watched`, and so its curve."""
        earlier, self._by_stem, self._siblings = self._by_stem, defaultdict(dict), {}
        for siblings in earlier.values():
            for tensor, watched in siblings.items():
                if tensor.graph() is not graph and watched.curve:
                    self._by_stem[watched.stem][tensor] = watched
        for watched in found:
            self._by_stem[watched.stem].setdefault(watched.tensor, earlier[watched.stem].get(watched.tensor, watched))
        everything = (watched for siblings in self._by_stem.values() for watched in siblings.values())
        return [watched for watched in everything if watched.tensor.graph() is graph]


def texts_of(names: str | Iterable[str]) -> list[str]:
    texts = names.split(",") if isinstance(names, str) else list(names)
    for text in texts:
        if not isinstance(text, str):
            kind = type(text).__name__
            raise UsageError(f"a name to watch is a string, not {kind}. Give tensors as {{label: tensor}}.")
    return [text.strip() for text in texts]


def _given_tensors(tensors_by_curve: Mapping[str, Any]) -> list[tuple[str, TensorRef]]:
    given = []
    for curve, value in tensors_by_curve.items():
        check_name(curve)
        tensors = values.tensors_in(value)
        if not tensors:
            raise UsageError(f"cannot watch {curve}: it is {values.describe(value)}, not a graph tensor.")
        given += [(curve, tensor) for tensor in tensors]
    return given


def _place(site: Site) -> str:
    return Place(site.file, site.line).brief


def _suggestions(selector: Selector, graph: tf.Graph | None, on_offer: set[str]) -> str:
    python_names = sorted((capture.names_seen | on_offer) - {selector.text})
    wanted = selector.name or selector.text
    by_last_part = {name.rpartition(".")[2]: name for name in reversed(python_names)}
    close = [by_last_part[name] for name in difflib.get_close_matches(wanted, by_last_part, n=3)]
    op_names = [op.name for op in graph.get_operations() if op.outputs and not updates.is_gradient(op)] if graph else []
    close += difflib.get_close_matches(selector.text, op_names, n=3)
    unreached = selector.text in capture.names_seen
    hint = " The code that assigns it has not run." if unreached else ""
    return f"{hint} Close matches: {', '.join(dict.fromkeys(close))}." if close else hint
