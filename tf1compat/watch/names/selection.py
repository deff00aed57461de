"""All that one recorder watches: the tensors behind each name, and the label of each one's curve."""

import difflib
import os
import threading
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.errors import UsageError
from tf1compat.logs.layout import check_label
from tf1compat.watch.names import autograph, capture, graph_names, lineage, probes, selectors, values
from tf1compat.watch.names.bindings import MAX_TENSORS, NameBindings
from tf1compat.watch.names.selectors import Selector, Site
from tf1compat.watch.names.values import TensorRef
from tf1compat.watch.safety import Fuse

# Names as `--watch` takes them, or tensors by the label that they should have.
Names = str | Iterable[str] | Mapping[str, Any]


@dataclass(eq=False)
class Watched:
    """One watched tensor."""

    tensor: TensorRef
    stem: str  # its label, less the index that tells it from others of that name
    asked_as: str
    origin: str
    is_incidental: bool = False  # one of many that a glob swept up, so not worth a note of its own
    is_diagnostic: bool = False  # belongs to the runs that start the update of one of our optimizers
    label: str | None = None


@dataclass
class _GraphMatches:
    """The graph names that match in one graph. Only ops added since the last look are searched."""

    ops_searched: int = 0
    exact: dict[Selector, list[TensorRef]] = field(default_factory=lambda: defaultdict(list))
    unscoped: dict[Selector, list[TensorRef]] = field(default_factory=lambda: defaultdict(list))


class Selection:
    """Follows the watched names while the script builds its graphs."""

    def __init__(self, names: Names, fuse: Fuse) -> None:
        self._fuse = fuse
        self.revision = 0  # grows whenever a Python name may have gained or lost a tensor
        self._lock = threading.RLock()
        self._given = _given_tensors(names) if isinstance(names, Mapping) else []
        texts = () if isinstance(names, Mapping) else names.split(",") if isinstance(names, str) else names
        self._selectors = list(dict.fromkeys(map(_parse, texts)))
        if not self._given and not self._selectors:
            raise UsageError("there is nothing to watch: give at least one name.")
        self._bindings = {selector: NameBindings(selector) for selector in self._selectors if selector.name}
        self._graph_matches: weakref.WeakKeyDictionary[tf.Graph, _GraphMatches] = weakref.WeakKeyDictionary()
        self._by_stem: dict[str, dict[TensorRef, Watched]] = defaultdict(dict)
        # (an Estimator's folder, stem, index in one graph) -> the label that its later graphs go on with.
        self._continued: dict[tuple[str, str, int], str] = {}
        self._matched: set[str] = set()
        self._overflowed: set[str] = set()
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
            found = [Watched(tensor, label, label, tensor.name) for label, tensor in self._given]
            for selector in self._selectors:
                by_name = list(self._by_python_name(selector))
                found += by_name
                if not any(watched.tensor.graph() is graph for watched in by_name):
                    found += self._by_graph_name(selector, graph, matches)
            self._matched.update(watched.asked_as for watched in found)
            return self._merge(found, graph)

    def fix_label(self, watched: Watched) -> None:
        """Call it as late as possible, at the first value: until then, more tensors of that name may appear."""
        with self._lock:
            siblings = list(self._by_stem[watched.stem].values())
            taken = {sibling.label for sibling in siblings}
            index = siblings.index(watched) if watched in siblings else len(siblings)
            while f"{watched.stem}/{index}" in taken:
                index += 1
            watched.label = watched.stem if siblings == [watched] else f"{watched.stem}/{index}"
            same_graph = [each for each in siblings if each.tensor.graph == watched.tensor.graph]
            if watched in same_graph and (model := lineage.running_model()):
                key = model, watched.stem, same_graph.index(watched)
                watched.label = self._continued.setdefault(key, watched.label)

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
            elif selector.text in self._matched:
                continue
            elif bindings and bindings.other_value:
                site, what = bindings.other_value
                yield selector.text, f"holds {what} at {_place(site)}, not a graph tensor."
            else:
                yield selector.text, f"matches no tensor.{_suggestions(selector, graph)}"

    def _on_bind(self, site: Site, path: probes.Path, owner: Any, value: Any) -> None:
        for selector, bindings in self._bindings.items():
            if selector.matches(site):
                with self._fuse, self._lock:
                    self.revision += bindings.bind(site, path, owner, value)

    def _search(self, graph: tf.Graph) -> _GraphMatches:
        matches = self._graph_matches.setdefault(graph, _GraphMatches())
        added = graph.get_operations()[matches.ops_searched :] if self._selectors else []
        matches.ops_searched += len(added)
        for selector in self._selectors:
            if not selector.file:
                matches.exact[selector] += graph_names.find(selector, added)
            if selector.text == selector.name:
                matches.unscoped[selector] += graph_names.find(selector, added, last_part=True)
        return matches

    def _by_python_name(self, selector: Selector) -> Iterator[Watched]:
        if bindings := self._bindings.get(selector):
            bindings.look_in_running_code()
            for tensor, site in bindings.tensors().items():
                yield Watched(tensor, selector.text, selector.text, _place(site))

    def _by_graph_name(self, selector: Selector, graph: tf.Graph, matches: _GraphMatches) -> Iterator[Watched]:
        diagnostics = graph_names.diagnostics(selector, graph)
        tensors = diagnostics or matches.exact[selector] or matches.unscoped[selector]
        if len(tensors) > MAX_TENSORS:
            self._overflowed.add(selector.text)
        for tensor in tensors[:MAX_TENSORS]:
            if diagnostics:
                yield Watched(tensor, selector.text, selector.text, "the optimizer", is_diagnostic=True)
            else:
                label = graph_names.label_of(graph.get_tensor_by_name(tensor.name), tensor.is_variable)
                yield Watched(tensor, label, selector.text, "the graph", selector.is_glob and len(tensors) > 1)

    def _merge(self, found: list[Watched], graph: tf.Graph) -> list[Watched]:
        """Replaces this graph's tensors with `found`. One that stays keeps its `Watched`, and so its label."""
        earlier, self._by_stem = self._by_stem, defaultdict(dict)
        for siblings in earlier.values():
            for tensor, watched in siblings.items():
                if tensor.graph() is not graph and watched.label:
                    self._by_stem[watched.stem][tensor] = watched
        for watched in found:
            self._by_stem[watched.stem].setdefault(watched.tensor, earlier[watched.stem].get(watched.tensor, watched))
        everything = (watched for siblings in self._by_stem.values() for watched in siblings.values())
        return [watched for watched in everything if watched.tensor.graph() is graph]


def _parse(text: object) -> Selector:
    if not isinstance(text, str):
        raise UsageError(f"a name to watch is a string, not {type(text).__name__}. Give tensors as {{label: tensor}}.")
    return selectors.parse(text)


def _given_tensors(tensors_by_label: Mapping[str, Any]) -> list[tuple[str, TensorRef]]:
    given = []
    for label, value in tensors_by_label.items():
        check_label(label)
        tensors = values.tensors_in(value)
        if not tensors:
            raise UsageError(f"cannot watch {label}: it is {values.describe(value)}, not a graph tensor.")
        given += [(label, tensor) for tensor in tensors]
    return given


def _place(site: Site) -> str:
    return f"{os.path.basename(site.file)}:{site.line}"


def _suggestions(selector: Selector, graph: tf.Graph | None) -> str:
    python_names = sorted(capture.names_seen - {selector.text})
    wanted = selector.name or selector.text
    by_last_part = {name.rpartition(".")[2]: name for name in reversed(python_names)}
    close = [by_last_part[name] for name in difflib.get_close_matches(wanted, by_last_part, n=3)]
    op_names = [op.name for op in graph.get_operations() if op.outputs] if graph else []
    close += difflib.get_close_matches(selector.text, op_names, n=3)
    unreached = selector.text in capture.names_seen
    hint = " The code that assigns it has not run." if unreached else ""
    return f"{hint} Close matches: {', '.join(dict.fromkeys(close))}." if close else hint
