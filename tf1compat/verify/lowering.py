"""Writes the recorder's files anew in the syntax that Python 2.7 reads. It knows only what those files use."""

import ast
from pathlib import Path
from typing import Any

_FILES = ("recorder.py", "undo_log.py")
_STAND_INS = "stand_ins"
# The names that `stand_ins.py` supplies.
_SUPPLIED = ("builtins", "contextlib", "functools", "glob", "itertools", "os", "pathlib", "shlex", "shutil", "wrapt")


def write_recorder(folder: Path) -> Path:
    """Returns the program's path."""
    folder.mkdir(exist_ok=True)
    here = Path(__file__).parent
    for name in _FILES:
        tree = _Lowering().visit(ast.parse((here / name).read_bytes()))
        header = f"from __future__ import absolute_import, division\nfrom {_STAND_INS} import open, record\n"
        (folder / name).write_text(header + ast.unparse(ast.fix_missing_locations(tree)), encoding="ascii")
    tree = _Lowering(keeps_imports=True).visit(ast.parse((here / f"{_STAND_INS}.py").read_bytes()))
    (folder / f"{_STAND_INS}.py").write_text(ast.unparse(ast.fix_missing_locations(tree)), encoding="ascii")
    return folder / _FILES[0]


def _call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


class _Lowering(ast.NodeTransformer):
    def __init__(self, keeps_imports: bool = False) -> None:
        self._keeps_imports = keeps_imports

    def visit_Import(self, node: ast.Import) -> ast.stmt:
        is_supplied = node.names[0].name in _SUPPLIED and not self._keeps_imports
        return ast.ImportFrom(_STAND_INS, node.names, 0) if is_supplied else node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | None:
        return None if node.module == "typing" else node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        return ast.Assign([node.target], self.visit(node.value)) if node.value else ast.Pass()

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if [getattr(each, "id", "") for each in node.bases] != ["NamedTuple"]:
            return self.generic_visit(node)
        fields: list[Any] = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        names = ast.Constant(" ".join(each.target.id for each in fields))
        defaults = ast.Tuple([each.value for each in fields if each.value], ast.Load())
        return ast.Assign([ast.Name(node.name, ast.Store())], _call("record", ast.Constant(node.name), names, defaults))

    def _visit_display(self, node: Any) -> ast.AST:
        self.generic_visit(node)
        if not any(isinstance(each, ast.Starred) for each in node.elts):
            return node
        parts = [
            _call("list", each.value) if isinstance(each, ast.Starred) else ast.List([each], ast.Load())
            for each in node.elts
        ]
        return _call(
            type(node).__name__.lower(), _call("sum", ast.List(list(parts), ast.Load()), ast.List([], ast.Load()))
        )

    visit_List = visit_Set = visit_Tuple = _visit_display

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        parts = [_call("str", each.value) if isinstance(each, ast.FormattedValue) else each for each in node.values]
        return ast.Call(ast.Attribute(ast.Constant(""), "join", ast.Load()), [ast.List(parts, ast.Load())], [])
