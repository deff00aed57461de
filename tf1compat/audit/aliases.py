"""Follows a name in the code back to the library name that it stands for, also through the project's own modules."""

import ast
import os
from typing import NamedTuple

from tf1compat.audit import catalog, modules
from tf1compat.audit.scopes import Binding, Facts, Scope, dotted

# Ends a circle of aliases or imports.
_MAX_HOPS = 12


class Meaning(NamedTuple):
    """`alias` is what the code had named elsewhere, and `rest` what it adds here."""

    alias: str
    rest: str = ""

    @property
    def name(self) -> str:
        return f"{self.alias}.{self.rest}" if self.alias and self.rest else self.alias + self.rest


def reaching(name: str, scope: Scope, line: int) -> list[Binding]:
    """The bindings of `name` that code at `line` may see."""
    holder = scope.holder(name)
    bindings = holder.bindings[name] if holder else []
    earlier = [each for each in bindings if each.scope is scope and each.line < line]
    if not earlier:
        return bindings
    certain = [index for index, each in enumerate(earlier) if not each.is_conditional]
    return earlier[certain[-1] :] if certain else earlier


class Aliases:
    def __init__(self, facts_by_file: dict[str, Facts]) -> None:
        self._facts = {os.path.abspath(path): facts for path, facts in facts_by_file.items()}
        self._own_modules: dict[tuple[str, str], tuple[str, str] | None] = {}
        self._exported: dict[tuple[str, str], list[Meaning]] = {}

    def meanings(self, file: str, name: str, scope: Scope, line: int, hops: int = _MAX_HOPS) -> list[Meaning]:
        """Each library name that `name` may stand for. None if it may just as well be a value of the project's."""
        root, _, rest = name.partition(".")
        bindings = reaching(root, scope, line)
        if not bindings:
            return self._from_star_imports(os.path.abspath(file), name, hops)
        found: list[Meaning] = []
        for binding in bindings:
            # `tf = None` in a handler is only a mark that the import failed.
            if not (isinstance(binding.value, ast.Constant) and binding.value.value is None):
                own = self._bound_to(file, binding, rest, hops - 1) if hops else []
                if not own:
                    return []
                found += own
        return list(dict.fromkeys(found))

    def is_own_module(self, file: str, name: str) -> bool:
        return self._own_module(os.path.abspath(file), name) is not None

    def _bound_to(self, file: str, binding: Binding, rest: str, hops: int) -> list[Meaning]:
        if isinstance(binding.value, str):
            return self._imported(os.path.abspath(file), Meaning(binding.value, rest), hops)
        if binding.value and (alias := dotted(binding.value)):
            return [Meaning(each.name, rest) for each in self.meanings(file, alias, binding.scope, binding.line, hops)]
        return []

    def _imported(self, file: str, meaning: Meaning, hops: int) -> list[Meaning]:
        if own := self._own_module(file, meaning.name):
            return self._export(*own, hops)
        return [meaning] if catalog.covers(meaning.name) else []

    def _export(self, file: str, name: str, hops: int) -> list[Meaning]:
        if name and hops and (file, name) not in self._exported:
            self._exported[file, name] = []
            self._exported[file, name] = self.meanings(file, name, self._facts[file].top, 2**31, hops - 1)
        return self._exported.get((file, name), [])

    def _from_star_imports(self, file: str, name: str, hops: int) -> list[Meaning]:
        for module in reversed(self._facts[file].star_imports):
            meaning = Meaning(module, name) if module.strip(".") else Meaning(module + name)
            if self._own_module(file, module):
                if found := self._imported(file, meaning, hops):
                    return found
            elif catalog.offers(module, name.partition(".")[0]):
                return [meaning]
        return []

    def _own_module(self, file: str, name: str) -> tuple[str, str] | None:
        """The project's file that an imported name leads to, and the rest of the name."""
        key = os.path.dirname(file), name
        if key not in self._own_modules:
            # An absolute import starts where the script is, which may be any folder above this file.
            found = modules.locate(name, key[0], modules.above(key[0]), self._facts.__contains__)
            self._own_modules[key] = (found.files[-1], found.rest) if found and found.files else None
        return self._own_modules[key]
