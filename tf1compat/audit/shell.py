"""Finds the scripts that a shell script starts. It follows plain variables and `cd`, and runs nothing."""

import os
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from tf1compat.audit import modules

_STARTED = (".py", ".ipynb", ".sh", ".bash")
_PYTHON = re.compile(r"(.*/)?i?python[\d.]*")
# These only handle a file.
_NOT_STARTING = {"cat", "chmod", "cp", "curl", "echo", "ln", "mv", "printf", "rm", "sed", "touch", "wget", "[", "[["}
_OWN_FOLDER = re.compile(r"""\$\(\s*dirname\s[^)]*\)|`\s*dirname\s[^`]*`""")
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")


class Start(NamedTuple):
    line: int
    file: str
    # Where its imports are looked for, besides its own folder.
    path: tuple[str, ...]


def started_by(text: str, file: str) -> Iterator[Start]:
    own_folder, root = os.path.dirname(os.path.abspath(file)), modules.root_of(file)
    # It may be meant to start in either.
    folders = [own_folder, root]
    variables: dict[str, str] = {}
    for line, words in _commands(_OWN_FOLDER.sub("${_own_folder}", text)):
        variables["_own_folder"] = own_folder
        words = [_VARIABLE.sub(lambda found: variables.get(found[1], "."), word) for word in words]
        while words and (words[0] in ("do", "else", "export", "then") or re.match(r"\w+=", words[0])):
            name, _, variables[name] = words.pop(0).partition("=")
        if not words or words[0] in _NOT_STARTING:
            continue
        if words[0] in ("cd", "pushd") and len(words) > 1:
            moved = [os.path.abspath(os.path.join(each, words[1])) for each in folders]
            folders = [*filter(os.path.isdir, moved), own_folder, root][:4]
            continue
        listed = variables.get("PYTHONPATH", "").split(":")
        for folder in folders:
            path = tuple(os.path.abspath(os.path.join(folder, each)) for each in listed if each)
            if found := _script_in(words, folder, path):
                yield Start(line, found, (folder, *path) if "-m" in words else path)
                break


def _commands(text: str) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for line in re.split(r"(?<!\\)\n", text):
        lexer = shlex.shlex(line.replace("\\\n", " "), posix=True, punctuation_chars=";&|()")
        lexer.whitespace_split = True
        try:
            tokens = list(lexer)
        except ValueError:  # a quotation that goes on in the next line
            tokens = line.split()
        words: list[str] = []
        for token in [*tokens, ";"]:
            if token and not token.strip(";&|()"):
                yield number, words
                words = []
            else:
                words.append(token)
        number += line.count("\n") + 1


def _script_in(words: list[str], folder: str, path: tuple[str, ...]) -> str | None:
    for index, word in enumerate(words):
        if word.endswith(_STARTED) and os.path.isfile(file := os.path.abspath(os.path.join(folder, word))):
            return file
        is_module = index > 1 and words[index - 1] == "-m" and any(map(_PYTHON.fullmatch, words[:index]))
        if is_module and re.fullmatch(r"\w[\w.]*", word):
            found = modules.locate(f"{word}.__main__", folder, (folder, *path), os.path.isfile)
            return found.files[-1] if found and found.files else None
    return None
