"""Imports `*_pb2.py` files from before protoc 3.19, which today's protobuf refuses.

Such a file spells out every descriptor by hand, but also holds its whole schema as bytes. The classes are made from
those, as a newly generated file would make them.
"""

import ast
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from tf1compat import origins

_OLD_STYLE = b"descriptor.FileDescriptor("


def install() -> None:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.endswith("_pb2") or name.startswith("google.protobuf.") or origins.is_native(name):
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec is not None and type(spec.loader) is SourceFileLoader:
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        source = self.get_data(self.path)
        statements = ast.parse(source, self.path).body if _OLD_STYLE in source else []
        for position, statement in enumerate(statements):
            if schema := _schema_in(statement):
                self._execute(statements[:position], module)
                _define_messages(eval(compile(ast.Expression(schema), self.path, "eval"), vars(module)), module)
                # Later assignments and calls only set up descriptors. Anything else, such as a gRPC stub, stays.
                rest = [each for each in statements[position:] if not isinstance(each, ast.Assign | ast.Expr)]
                self._execute(rest, module)
                return
        super().exec_module(module)

    def _execute(self, statements: list[ast.stmt], module: ModuleType) -> None:
        exec(compile(ast.Module(statements, []), self.path, "exec", dont_inherit=True), vars(module))


def _schema_in(statement: ast.stmt) -> ast.expr | None:
    if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Call):
        return next((each.value for each in statement.value.keywords if each.arg == "serialized_pb"), None)
    return None


def _define_messages(schema: bytes, module: ModuleType) -> None:
    from google.protobuf import descriptor_pool
    from google.protobuf.internal import builder

    namespace: dict[str, Any] = vars(module)
    namespace["DESCRIPTOR"] = file = descriptor_pool.Default().AddSerializedFile(schema)
    builder.BuildMessageAndEnumDescriptors(file, namespace)
    builder.BuildTopDescriptorsAndMessages(file, module.__name__, namespace)
