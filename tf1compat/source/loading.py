"""The finder and loader through which legacy modules get their transforms."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

from tf1compat import origins
from tf1compat.source import transforms
from tf1compat.source.transforms import Transform


def register(transform: Transform) -> None:
    """Applies `transform` to the legacy modules that are imported from now on."""
    transforms.registered.add(transform)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


def unregister(transform: Transform) -> None:
    transforms.registered.discard(transform)
    if not transforms.registered and _FINDER in sys.meta_path:
        sys.meta_path.remove(_FINDER)


def compile_script(path: str, source: bytes) -> CodeType:
    transformed = transforms.compile_transformed("__main__", path, source)
    return transformed or compile(source, path, "exec", dont_inherit=True)


def with_transforms(spec: ModuleSpec) -> ModuleSpec:
    """Has `spec` load its source through the transforms, unless it is of the standard library or has no source file."""
    loader = spec.loader
    if (
        type(loader) is SourceFileLoader
        and not origins.is_standard_library(loader.path)
        and any(each.wants_path(loader.path) for each in transforms.wanting(spec.name))
    ):
        spec.loader = _TransformingLoader(loader.name, loader.path)
    return spec


class _TransformingLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        # Transformed code must never reach the bytecode cache, where a plain run would find it.
        transformed = transforms.compile_transformed(self.name, self.path, self.get_data(self.path))
        return transformed or super().get_code(fullname)


class _Finder:
    """Lets the other finders locate a module, then swaps its loader."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not transforms.wanting(name) or self not in sys.meta_path:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                return with_transforms(spec)
        return None


_FINDER = _Finder()
