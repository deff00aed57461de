"""Lets a module that no longer exists be imported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


@dataclass(eq=False)
class RemovedModuleFinder:
    """Makes such a module anew. It belongs last on `sys.meta_path`, so that a real module of that name wins."""

    restores: Callable[[str], bool]
    fill: Callable[[ModuleType], object]

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if self.restores(name) else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.fill(module)
