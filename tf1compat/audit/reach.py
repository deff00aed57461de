"""Works out what the run of one script can reach: the project's files, and the functions and classes in them.

A function or class counts as reached once reached code mentions its name. That errs towards too much.
"""

import ast
import collections
import os
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tf1compat.audit import modules
from tf1compat.audit.catalog import PYTHON_2, is_provided
from tf1compat.audit.file_check import FileCheck
from tf1compat.audit.scopes import ANY_NAME, Scope, Use, dotted
from tf1compat.legacy import names

_TRAINING = re.compile(r"(?i)_*(build|fit|train).*|\w*model")
_EXTENDING_THE_PATH = ("path.append", "path.extend", "path.insert", "site.addsitedir")


class Import(NamedTuple):
    file: FileCheck
    use: Use
    # None if it does not lead into the project.
    location: modules.Location | None


class Reach:
    def __init__(self, script: FileCheck, path: tuple[str, ...], load: Callable[[str], FileCheck | None]) -> None:
        self.script = script
        self.files: list[FileCheck] = []
        self.scopes: set[Scope] = set()
        self.imports: list[Import] = []
        # The folders in which imports are looked for, as far as that can be told.
        self.path = [_folder_of(script), *path]
        self.changes_path = False
        # A folder above the script that its imports need on the path.
        self.needed_folder: str | None = None
        self._load = load
        # `tf.app.run` calls `main` without a word.
        self._mentioned = {"main"}
        self._imports_by_name = False
        self._waiting: dict[str, list[tuple[FileCheck, Scope]]] = collections.defaultdict(list)
        self._pending: collections.deque[tuple[FileCheck, Scope]] = collections.deque()
        self._add_file(script)
        while self._pending:
            self._enter(*self._pending.popleft())
            if not self._pending and self._imports_by_name:
                self._follow_strings()
        self.sure_scopes = self._surely_reached()

    @property
    def uses_tensorflow(self) -> bool:
        return any(names.is_redirected(each.use.name) for each in self.imports)

    def _surely_reached(self) -> set[Scope]:
        """The part of `scopes` that the run gets to without taking a branch. Training is taken to happen."""
        sure, mentioned, size = {self.script.facts.top}, {"__call__", "__init__", "call", "main"}, 0
        tops = {os.path.abspath(file.source.path): file.facts.top for file in self.files}
        while size < len(sure):
            size = len(sure)
            mentioned.update(*(scope.sure_mentions for scope in sure))
            for scope in self.scopes:
                is_wanted = not scope.name or scope.name in mentioned or _TRAINING.fullmatch(scope.name)
                # A method of a class that only a branch makes needs more than a common name.
                owner = scope.parent
                if owner and owner.is_class and owner not in sure and _TRAINING.fullmatch(scope.name):
                    owner = owner.parent
                if owner in sure and is_wanted and not scope.is_optional:
                    sure.add(scope)
            for file, use, location in self.imports:
                if (
                    location
                    and use.place.scope in sure
                    and not (use.place.is_optional or file.is_allowed_for(use.place))
                ):
                    sure.update(tops[path] for path in location.files if path in tops)
        return sure

    def _add_file(self, file: FileCheck | None) -> None:
        if file and file not in self.files:
            self.files.append(file)
            self._pending.append((file, file.facts.top))
            for call, _ in file.facts.calls:
                if (dotted(call.func) or "").endswith(_EXTENDING_THE_PATH):
                    self.changes_path = True
                    self.path += _folders_meant(call, file, self.script)

    def _enter(self, file: FileCheck, scope: Scope) -> None:
        self.scopes.add(scope)
        for child in scope.children:
            if not child.called_as or not self._mentioned.isdisjoint((child.called_as, ANY_NAME)):
                self._pending.append((file, child))
            else:
                self._waiting[child.called_as].append((file, child))
        self._mention(scope.mentions)
        self._imports_by_name |= "import_module" in scope.mentions or "__import__" in scope.mentions
        for use in file.facts.imports.get(scope, ()):
            location = self._locate(use, file)
            self.imports.append(Import(file, use, location))
            self._add_files(location)

    def _add_files(self, location: modules.Location | None) -> None:
        for path in location.files if location else ():
            if path.endswith(".py"):
                self._add_file(self._load(path))

    def _mention(self, mentions: set[str]) -> None:
        for name in list(self._waiting) if ANY_NAME in mentions else mentions - self._mentioned:
            self._pending += self._waiting.pop(name, ())
        self._mentioned |= mentions

    def _follow_strings(self) -> None:
        """Some projects name their code in strings, such as "training.loop.train", and import it as they run."""
        for file in list(self.files):
            for text in file.facts.dotted_strings:
                if found := modules.locate(text, self.path[0], self.path, os.path.isfile):
                    self._add_files(found)
                    self._mention(set(found.rest.split(".")))

    def _locate(self, use: Use, file: FileCheck) -> modules.Location | None:
        name = use.name
        found = modules.locate(name, _folder_of(file), self.path, os.path.exists)
        if found is None and not name.startswith("."):
            folders = modules.above(self.path[0])
            root = modules.root_of(self.script.source.path)
            # The project's folder may itself be the package.
            end = folders.index(root) + 1 + (name.partition(".")[0] == os.path.basename(root))
            found = modules.locate(name, _folder_of(file), folders[1:end], os.path.isfile)
            if found and not self.changes_path:
                self.needed_folder = found.start
        if found is None and not name.startswith(".") and not is_provided(name.partition(".")[0]):
            # Python 2 also looked beside the importing file.
            found = modules.locate(name, _folder_of(file), [_folder_of(file)], os.path.isfile)
            if found and not self.changes_path:
                file.add_need(
                    use.line, use.place, PYTHON_2, f"the implicit relative import of {name.partition('.')[0]}"
                )
        return found


def _folder_of(file: FileCheck) -> str:
    return os.path.dirname(os.path.abspath(file.source.path))


def _folders_meant(call: ast.Call, file: FileCheck, script: FileCheck) -> Iterator[str]:
    """The folders that exist, of those that the strings in a call such as `sys.path.append(...)` may name."""
    strings = [each for each in ast.walk(call) if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    parts = [str(each.value).strip("/") for each in sorted(strings, key=lambda each: (each.lineno, each.col_offset))]
    own = modules.above(_folder_of(file))
    for start in dict.fromkeys([*own[:2], _folder_of(script), modules.root_of(script.source.path)]):
        for ending in (parts, *([part] for part in parts)):
            if os.path.isdir(folder := os.path.abspath(os.path.join(start, *ending))):
                yield folder
