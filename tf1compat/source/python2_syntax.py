"""Parses Python 2 with fissix's grammar, into a tree of today's. Every statement keeps its line.

This is only the syntax. What has no spelling today becomes a call of a helper, which `legacy.python2` supplies.
"""

import ast
import codecs
import functools
import re
from collections.abc import Iterator
from importlib import resources
from typing import Any, NamedTuple

from tf1compat.source import parsing

# The helpers are built-in names that start with this.
PREFIX = "_py2_"
_FUTURE = re.compile(r"^from\s+__future__\s+import\s+(\([^)]*\)|(?:.*\\\n)*.*)", re.MULTILINE)
_LITERAL = re.compile(r"""([a-zA-Z]*)('''|\"\"\"|'|")(.*)\2""", re.DOTALL)
# In a string of bytes, these mean something else today.
_CHANGED_ESCAPE = re.compile(r"\\(?:[uUN]|x[89a-fA-F]|[23][0-7]{2})")
_NEWER_NODES = (
    *(ast.AnnAssign, ast.AsyncFor, ast.AsyncFunctionDef, ast.AsyncWith, ast.JoinedStr),
    *(ast.MatMult, ast.NamedExpr, ast.YieldFrom),
)


class Parsed(NamedTuple):
    tree: ast.Module
    futures: frozenset[str]
    # Each piece of syntax that only Python 2 can run: its line, and what it is.
    constructs: list[tuple[int, str]]


def parse(text: str, path: str = "<source>", futures: frozenset[str] = frozenset()) -> Parsed:
    """Raises SyntaxError. `futures` are those that are already in force, as in a notebook."""
    futures |= {word for found in _FUTURE.findall(text) for word in re.findall(r"\w+", re.sub("#.*", "", found))}
    respelling = _Respelling(_concrete_tree(text, path, "print_function" in futures), "unicode_literals" in futures)
    respelled = respelling.text()
    tree = parsing.parse(respelled, path)
    pairs = zip(text.split("\n"), respelled.split("\n"), strict=False)
    moved = {number for number, (before, after) in enumerate(pairs, 1) if before != after}
    nodes: Iterator[Any] = ast.walk(tree)
    for node in nodes:
        if isinstance(node, ast.ExceptHandler | ast.FunctionDef | ast.Lambda):
            _unpack_parameters(node, respelling.patterns)
        if hasattr(node, "lineno") and not moved.isdisjoint((node.lineno, node.end_lineno)):
            # A traceback would underline the wrong part of the user's line.
            node.col_offset = node.end_col_offset = -1
    return Parsed(tree, futures, sorted(respelling.constructs))


def python_3_line(tree: ast.Module) -> int | None:
    """The line of something that Python 2 could not run, if there is one."""
    nodes: Iterator[Any] = ast.walk(tree)
    for node in nodes:
        is_bare_super = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super" and not node.args
        has_star = isinstance(node, ast.List | ast.Tuple) and any(isinstance(each, ast.Starred) for each in node.elts)
        has_newer_part = any(getattr(node, part, None) for part in ("annotation", "cause", "kwonlyargs", "returns"))
        if isinstance(node, _NEWER_NODES) or is_bare_super or has_star or has_newer_part:
            return getattr(node, "lineno", 1)
    return None


@functools.cache
def _grammar(has_print_statement: bool) -> Any:
    from fissix.pgen2 import pgen

    # fissix's own loader fails where its cache folder cannot be made.
    grammar = pgen.generate_grammar(str(resources.files("fissix") / "Grammar.txt"))
    for keyword in ("nonlocal", *([] if has_print_statement else ["print"])):
        del grammar.keywords[keyword]
    return grammar


def _concrete_tree(text: str, path: str, has_print_function: bool) -> Any:
    from fissix import pytree
    from fissix.pgen2 import driver, parse, tokenize

    try:
        return driver.Driver(_grammar(not has_print_function), pytree.convert).parse_string(f"{text}\n")
    except parse.ParseError as error:
        message, (line, column) = "invalid syntax", error.context[1]
    except tokenize.TokenError as error:
        message, (line, column) = error.args
    except IndentationError as error:
        message, line, column = error.msg, error.lineno or 1, 0
    lines = text.split("\n")
    line = min(line, len(lines))
    raise SyntaxError(message, (path, line, column + 1, lines[line - 1]))


def _leaves(node: Any) -> list[Any]:
    return list(node.leaves()) if node.children else [node]


class _Respelling:
    """Edits the leaves of fissix's tree until its text is Python 3. It adds and removes no line."""

    def __init__(self, tree: Any, has_unicode_literals: bool) -> None:
        from fissix.pgen2 import token

        self.constructs: list[tuple[int, str]] = []
        # The name that stands for each tuple among the parameters -> that tuple.
        self.patterns: dict[str, str] = {}
        self._leaves = _leaves(tree)
        self._has_unicode_literals = has_unicode_literals
        self._kinds = _grammar(True).number2symbol | token.tok_name
        for node in list(tree.pre_order()):
            if respell := getattr(self, f"_{self._kinds[node.type].lower()}", None):
                respell(node)

    def text(self) -> str:
        parts, indentation = [], ""
        for leaf in self._leaves:
            # A tab went to the next multiple of eight columns, whatever the lines around it used.
            indentation += leaf.prefix
            if self._kinds[leaf.type] == "INDENT":
                indentation += leaf.value
            elif leaf.value:
                parts += [indentation.expandtabs(), leaf.value]
                indentation = ""
        return "".join(parts)

    def _found(self, node: Any, what: str) -> None:
        self.constructs.append((_leaves(node)[0].lineno, what))

    def _enclose(self, node: Any, opening: str, closing: str = ")") -> None:
        """Puts `opening` in the place of the statement's keyword."""
        leaves = _leaves(node)
        leaves[0].value = opening
        leaves[-1].value += closing

    def _print_stmt(self, node: Any) -> None:
        _, first, *rest = (getattr(each, "value", None) for each in node.children)
        # One thing in brackets prints on Python 3 too.
        if rest or not str(node.children[1]).lstrip().startswith("("):
            self._found(node, "a print statement")
        if first == ">>":
            node.children[1].value = ""
        self._enclose(node, f"{PREFIX}print({rest[-1:] != [',']}, {'' if first == '>>' else 'None,'}")

    def _exec_stmt(self, node: Any) -> None:
        if len(node.children) > 2 or not str(node.children[1]).lstrip().startswith("("):
            self._found(node, "an exec statement")
        for each in node.children[2:3]:
            each.value = ","
        self._enclose(node, f"{PREFIX}exec(")

    def _raise_stmt(self, node: Any) -> None:
        if len(node.children) > 2 and node.children[2].value == ",":
            self._found(node, "`raise Error, message`")
            self._enclose(node, f"raise {PREFIX}exception(")

    def _except_clause(self, node: Any) -> None:
        if len(node.children) > 2 and node.children[2].value == ",":
            self._found(node, "`except Error, name`")
            node.children[2].value = " as "
        if len(node.children) > 2 and node.children[3].children:
            self._tfpdef(node.children[3], "a tuple or attribute that takes an error")

    def _testlist_safe(self, node: Any) -> None:
        self._found(node, "a comprehension over a bare tuple")
        self._enclose(node, f"({_leaves(node)[0].value}")

    def _tfpdef(self, node: Any, what: str = "a tuple as a parameter") -> None:
        if not _leaves(node)[0].value:  # it lies inside another
            return
        self._found(node, what)
        name = f"{PREFIX}tuple{len(self.patterns)}"
        self.patterns[name] = "".join(leaf.value for leaf in _leaves(node))
        for leaf in _leaves(node):
            leaf.value, leaf.prefix = "", leaf.prefix.replace("\n", "\\\n") if "#" not in leaf.prefix else leaf.prefix
        _leaves(node)[-1].value = name

    _vfpdef = _tfpdef

    def _atom(self, node: Any) -> None:
        first, *_, last = node.children
        if first.value == "`":
            self._found(node, "backticks")
            first.value, last.value = "repr((", "))" + last.value[1:]
        elif self._kinds[first.type] == "STRING":
            self._respell_strings(node.children)

    def _string(self, leaf: Any) -> None:
        siblings = leaf.parent.children
        if self._kinds[leaf.parent.type] != "atom" or self._kinds[siblings[0].type] != "STRING":
            self._respell_strings([leaf])

    def _notequal(self, leaf: Any) -> None:
        if leaf.value == "<>":
            self._found(leaf, "the operator <>")
            leaf.value = "!="

    def _number(self, leaf: Any) -> None:
        for pattern, todays, what in (
            (r"(?<=\w)[lL]\b", "", "a long"),
            (r"(?<![\w.+-])0(?=0*[1-7]\d*\b(?!\.))", "0o", "an octal"),
        ):
            leaf.value, count = re.subn(pattern, todays, leaf.value)
            if count:
                self._found(leaf, f"{what} literal")

    def _name(self, leaf: Any) -> None:
        if re.fullmatch(r"\(*(async|await|nonlocal)\)*", leaf.value):
            self._found(leaf, "a keyword of Python 3 as a name")
            leaf.value = re.sub(r"\w+", r"\g<0>_", leaf.value)
        elif leaf.value == "print" and self._kinds[leaf.parent.type] == "simple_stmt":
            leaf.value = f"{PREFIX}print(True, None)"

    def _respell_strings(self, leaves: list[Any]) -> None:
        """Leaves alone those that mean today what they meant, which is nearly all."""
        parts = [found for leaf in leaves if (found := _LITERAL.search(leaf.value))]
        prefixes = [each[1].lower() for each in parts]
        are_unicode = ["u" in each or (self._has_unicode_literals and "b" not in each) for each in prefixes]
        has_bytes = any("b" in each for each in prefixes)
        is_changed = "ur" in prefixes or has_bytes
        for found, prefix, is_unicode in zip(parts, prefixes, are_unicode, strict=True):
            is_changed |= not is_unicode and "r" not in prefix and bool(_CHANGED_ESCAPE.search(found[3]))
        if not is_changed or any("f" in each for each in prefixes):
            return
        if "ur" in prefixes:
            self._found(leaves[0], "a ur string")
        values = [
            _value_of(each[3], "r" in prefix, is_unicode)
            for each, prefix, is_unicode in zip(parts, prefixes, are_unicode, strict=True)
        ]
        if any(are_unicode):
            spelled = "u" + repr(
                "".join(each if isinstance(each, str) else each.decode(errors="replace") for each in values)
            )
        else:
            data = b"".join(values)
            text = data.decode(errors="replace")
            spelled = repr(data if has_bytes or "\ufffd" in text else text)
        for leaf, found in zip(leaves, parts, strict=True):
            # An enclosing statement may already have put its brackets around the literal.
            opening = f"({spelled}" if leaf is leaves[0] else ""
            closing = "\n" * found[0].count("\n") + (")" if leaf is leaves[-1] else "")
            leaf.value = leaf.value[: found.start()] + opening + closing + leaf.value[found.end() :]


def _value_of(body: str, is_raw: bool, is_unicode: bool) -> Any:
    with parsing.quietly():
        if is_unicode:
            return body.encode("raw_unicode_escape").decode("raw_unicode_escape" if is_raw else "unicode_escape")
        return body.encode() if is_raw else codecs.escape_decode(body.encode())[0]


def _unpack_parameters(function: Any, patterns: dict[str, str]) -> None:
    is_handler, is_lambda = isinstance(function, ast.ExceptHandler), isinstance(function, ast.Lambda)
    for name in filter(
        patterns.__contains__, [function.name] if is_handler else [each.arg for each in function.args.args]
    ):
        # An error could be unpacked like the tuple of its arguments.
        value = f"{name}.args" if is_handler and patterns[name].startswith("(") else name
        template = f"[0 for {patterns[name]} in [{name}]][0]" if is_lambda else f"{patterns[name]} = {value}"
        statement: Any = ast.parse(template).body[0]
        for node in ast.walk(statement):
            ast.copy_location(node, function)
        if is_lambda:
            statement.value.value.elt, function.body = function.body, statement.value
        else:
            function.body.insert(int(not is_handler and ast.get_docstring(function) is not None), statement)
