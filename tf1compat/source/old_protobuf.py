"""The transform for `*_pb2.py` files from before protoc 3.19, which today's protobuf refuses.

Such a file spells out every descriptor by hand, but also holds its whole schema as bytes. The classes are made from
those, as a newly generated file would make them.
"""

import ast
from typing import Any

from tf1compat.source.transforms import Stage, Transform

# The schema takes the place of the dots.
_DEFINE_MESSAGES = f"__import__({__name__!r}, fromlist=['define_messages']).define_messages(..., globals())"


def define_messages(schema: bytes, namespace: dict[str, Any]) -> None:
    """What a transformed file calls."""
    from google.protobuf import descriptor_pool
    from google.protobuf.internal import builder

    namespace["DESCRIPTOR"] = file = descriptor_pool.Default().AddSerializedFile(schema)
    builder.BuildMessageAndEnumDescriptors(file, namespace)
    builder.BuildTopDescriptorsAndMessages(file, namespace["__name__"], namespace)


def _rewrite(path: str, tree: ast.Module) -> bool:
    for position, statement in enumerate(tree.body):
        if schema := _schema_in(statement):
            definition: Any = ast.parse(_DEFINE_MESSAGES).body[0]
            for node in ast.walk(definition):
                ast.copy_location(node, statement)
            definition.value.args[0] = schema
            # Later assignments and calls only set up descriptors. Anything else, such as a gRPC stub, stays.
            rest = [each for each in tree.body[position:] if not isinstance(each, ast.Assign | ast.Expr)]
            tree.body[position:] = [definition, *rest]
            return True
    return False


def _schema_in(statement: ast.stmt) -> ast.expr | None:
    if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Call):
        return next((each.value for each in statement.value.keywords if each.arg == "serialized_pb"), None)
    return None


TRANSFORM = Transform(
    Stage.OLD_PROTOBUF,
    wants_module=lambda name: name.endswith("_pb2") and not name.startswith("google.protobuf."),
    wants_source=lambda path, source: b"descriptor.FileDescriptor(" in source,
    rewrite=_rewrite,
)
