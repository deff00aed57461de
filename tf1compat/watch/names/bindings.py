"""Which tensors a Python name stands for, given every value that it was bound to."""

import sys
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat import origins
from tf1compat.graph.dependencies import origin_of
from tf1compat.watch.names import values
from tf1compat.watch.names.probes import Path
from tf1compat.watch.names.selectors import Kind, Selector, Site
from tf1compat.watch.names.values import TensorRef

MAX_TENSORS = 2_000


@dataclass(eq=False)
class _Binding:
    site: Site
    path: Path
    owner: Callable[[], Any]  # gives the object whose attribute it is, while that lives
    tensors: list[TensorRef]
    container: Any = None  # a list or dict that the script may still be filling

    def replaces(self, earlier: "_Binding") -> bool:
        """Whether this is a later value of the same name, rather than one more value."""
        if self.tensors[0].graph != earlier.tensors[0].graph:
            return False
        if bool(self.site.owner) != bool(earlier.site.owner) or self.owner() is not earlier.owner():
            return False
        if (self.site.file, self.site.scope) != (earlier.site.file, earlier.site.scope):
            # An attribute outlives the method that set it.
            return bool(self.site.owner)
        return all(ours == theirs for ours, theirs in zip(self.path, earlier.path, strict=False))

    def is_next_turn_of(self, earlier: "_Binding") -> bool:
        is_same_loop = len(self.path) == len(earlier.path) > 1 and self.path[:-1] == earlier.path[:-1]
        is_same_name = self.site == earlier.site and not self.site.owner
        is_same_graph = self.tensors[0].graph == earlier.tensors[0].graph
        return is_same_loop and is_same_name and is_same_graph and self.path != earlier.path


class NameBindings:
    """The values of one selector's Python name."""

    def __init__(self, selector: Selector) -> None:
        self.selector = selector
        self.overflowed = False
        # Where the name held something else, for the message if it never holds a tensor.
        self.other_value: tuple[Site, str] | None = None
        self._bindings: list[_Binding] = []
        self._of_stock: dict[tuple[object, ...], _Binding] = {}
        self._unfilled: dict[Site, _Binding] = {}

    def bind(self, site: Site, path: Path, owner: Any, value: Any) -> bool:
        """Takes note of one assignment. Returns whether the name's tensors may have changed."""
        binding = _Binding(site, path, _weakly(owner), values.tensors_in(value))
        if site.kind == Kind.STOCK:
            if binding.tensors and len(self._of_stock) < MAX_TENSORS:
                self._of_stock[site.file, site.scope, path] = binding
            return bool(binding.tensors)
        if previous := self._unfilled.pop(site, None):
            self._settle(previous)
        if isinstance(value, list | dict) and (binding.tensors or not value):
            binding.container = value
            self._unfilled[site] = binding
        if not binding.tensors:
            if self.other_value is None and site.kind != Kind.PARAMETER:
                self.other_value = site, values.describe(value)
            return previous is not None and bool(previous.tensors)
        self._add(binding)
        return True

    def look_in_running_code(self) -> None:
        """Reads the name from the frames on the stack. Code that is already running cannot be given probes."""
        if any(binding.site.kind != Kind.FOUND for binding in self._bindings):
            return
        frame: FrameType | None = sys._getframe()
        while frame is not None:
            file = frame.f_code.co_filename
            if origins.is_legacy_namespace(frame.f_globals) and not origins.is_standard_library(file):
                for scope, namespace in ((frame.f_code.co_name, frame.f_locals), ("", frame.f_globals)):
                    site = Site(file, scope, "", str(self.selector.name), frame.f_lineno, Kind.FOUND)
                    if tensors := values.tensors_in(self._look_up(site, namespace)):
                        others = [old for old in self._bindings if old.tensors[0].graph != tensors[0].graph]
                        self._bindings = [*others, _Binding(site, (), _weakly(None), tensors)]
                        return
            frame = frame.f_back

    def tensors(self) -> dict[TensorRef, Site]:
        """Each tensor once, in order of creation, with the place that bound it."""
        for binding in self._unfilled.values():
            self._reread(binding)
        best_kind: dict[weakref.ref[tf.Graph], int] = {}
        for binding in self._bindings:
            graph = binding.tensors[0].graph
            best_kind[graph] = min(binding.site.kind, best_kind.get(graph, Kind.FOUND))
        found: dict[TensorRef, Site] = {}
        for binding in self._bindings:
            if binding.site.kind == best_kind[binding.tensors[0].graph]:
                for tensor in binding.tensors:
                    found.setdefault(tensor, binding.site)
        self.overflowed |= len(found) > MAX_TENSORS
        return dict(list(found.items())[:MAX_TENSORS])

    def stock_tensors(self, graph: tf.Graph) -> dict[TensorRef, Site]:
        """Those of the stock optimizers. One value that their methods hand on under the same name counts once."""
        by_origin = {}
        for binding in self._of_stock.values():
            for tensor in binding.tensors:
                if tensor.graph == weakref.ref(graph):
                    by_origin[origin_of(graph.get_tensor_by_name(tensor.name)).name] = tensor, binding.site
        return dict(by_origin.values())

    def _look_up(self, site: Site, namespace: Any) -> Any:
        if self.selector.matches(site):
            return namespace.get(site.name)
        if not self.selector.qualifiers or self.selector.file:
            return None
        first, *attributes = *self.selector.qualifiers, site.name
        value = namespace.get(first)
        for attribute in attributes:
            value = getattr(value, "__dict__", {}).get(attribute)
        return value

    def _add(self, binding: _Binding) -> None:
        # A further turn of the same loop replaces nothing that the last did not. Checking would take quadratic time.
        last = self._bindings[-1] if self._bindings else None
        is_next_turn = last is not None and binding.is_next_turn_of(last)
        kept = self._bindings if is_next_turn else [each for each in self._bindings if not binding.replaces(each)]
        if len(kept) < MAX_TENSORS:
            self._bindings = [*kept, binding]
        else:
            self.overflowed = True

    def _reread(self, binding: _Binding) -> None:
        was_empty = not binding.tensors
        binding.tensors = values.tensors_in(binding.container) or binding.tensors
        if was_empty and binding.tensors:
            self._add(binding)

    def _settle(self, binding: _Binding) -> None:
        self._reread(binding)
        binding.container = None


def _weakly(owner: Any) -> Callable[[], Any]:
    try:
        return weakref.ref(owner)
    except TypeError:
        return lambda: owner
