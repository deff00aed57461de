"""Saves each file before a script changes it, so that the change can be undone once the run has ended.

It covers what a script writes outside its copy of the project, such as checkpoints in a fixed folder. Like the
recorder, which starts it, it must work on Python 3.6, and after `lowering.py` on 2.7.
"""

import builtins
import contextlib
import functools
import glob
import io
import json
import os
import pathlib
import shlex
import shutil
import subprocess
import tempfile
import threading
from typing import Any, Callable, Iterable, Iterator, List, Optional, Sequence, Set

import wrapt

MAX_SAVED_BYTES = 16 * 2**30
_ENTRIES = "entries.jsonl"
_NOT_FILES = ("/dev", "/proc", "/sys")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class UndoLog:
    def __init__(self, folder: str, exempt: Sequence[str]) -> None:
        self._folder = folder
        # Paths that need nothing more, and neither does anything below them.
        self._covered: Set[str] = {*_NOT_FILES, *map(os.path.realpath, (folder, *exempt))}
        self._lock = threading.RLock()

    def before_writing(self, path: Any) -> None:
        """To a file, or to make a folder."""
        real = _as_text(path) and os.path.realpath(_as_text(path))
        if real and not os.path.isdir(real):
            self._save(real)

    def before_replacing(self, path: Any) -> None:
        """Or removing, or moving: a file, a link or a whole folder."""
        if _as_text(path):
            parent, name = os.path.split(os.path.abspath(_as_text(path)))
            self._save(os.path.join(os.path.realpath(parent), name))

    @contextlib.contextmanager
    def files_appearing(self, patterns: Sequence[str]) -> Iterator[None]:
        """For compiled code that chooses the names itself."""
        before = _matches(patterns)
        try:
            yield
        finally:
            for path in map(os.path.realpath, _matches(patterns) - before):
                if not self._is_covered(path):
                    self._add(path, None)

    def saving_checkpoints(self, prefixes: Sequence[Any]) -> Any:
        patterns = [glob.escape(_as_text(prefix)) + end for prefix in prefixes for end in ("", ".index", ".data-*")]
        for path in (*_matches(patterns), *prefixes):
            self.before_writing(path)
        return self.files_appearing(patterns)

    def _is_covered(self, path: str) -> bool:
        return not self._covered.isdisjoint([path, *map(str, pathlib.PurePath(path).parents)])

    def _save(self, path: str) -> None:
        with self._lock:
            if self._is_covered(path):
                return
            if not os.path.lexists(path):
                while not os.path.lexists(os.path.dirname(path)):
                    path = os.path.dirname(path)
                self._add(path, None)
            elif os.path.islink(path) or os.path.isfile(path) or os.path.isdir(path):
                if _size(path) > MAX_SAVED_BYTES:
                    raise RuntimeError(
                        f"tf1compat verify does not let the script change {path}: it could not undo that, since it "
                        f"saves at most {MAX_SAVED_BYTES >> 30} GiB."
                    )
                saved = os.path.join(tempfile.mkdtemp(dir=self._folder), os.path.basename(path))
                _copy(path, saved)
                self._add(path, saved)

    def _add(self, path: str, saved: Optional[str]) -> None:
        with open(os.path.join(self._folder, _ENTRIES), "a", encoding="ascii") as file:
            file.write(json.dumps([path, saved]) + "\n")
        self._covered.add(path)

    def hook_python(self) -> None:
        def opening(file: Any, mode: str = "r", *_: Any, **__: Any) -> None:
            if set(mode) & set("wxa+"):
                self.before_writing(file)

        def opening_descriptor(path: Any, flags: int, *_: Any, **__: Any) -> None:
            # tempfile makes a nameless file by opening its folder, which `before_writing` passes over.
            if flags & _WRITING:
                self.before_writing(path)

        def removing(path: Any, **_: Any) -> None:
            if os.path.islink(path) or not (os.path.isdir(path) and os.listdir(path)):  # else the call fails
                self.before_replacing(path)

        def renaming(src: Any, dst: Any, **_: Any) -> None:
            self.before_replacing(src)
            removing(dst)

        in_os: List[Any] = [
            ("open", opening_descriptor),
            ("mkdir truncate", lambda path, *_, **__: self.before_writing(path)),
            ("link symlink", lambda src, dst, *_, **__: removing(dst)),
            ("remove unlink rmdir", removing),
            ("rename replace", renaming),
        ]
        # Before Python 3.11, pathlib holds the functions itself.
        for owner in (os, getattr(pathlib, "_NormalAccessor", None)):
            for names, prepare in in_os:
                for name in names.split():
                    _precede(owner, name, opening if getattr(owner, name, None) is io.open else prepare)
        _precede(builtins, "open", opening)
        _precede(io, "open", opening)
        _precede(shutil, "rmtree", lambda path, *_, **__: self.before_replacing(path))
        _precede(os, "system", lambda command: self._before_command(command))
        _precede_method(subprocess.Popen, lambda args, *_, **named: self._before_command(args, named.get("cwd")))
        wrapt.register_post_import_hook(self._hook_h5py, "h5py")
        wrapt.register_post_import_hook(
            lambda cv2: _precede(cv2, "imwrite", lambda filename, *_, **__: self.before_writing(filename)), "cv2"
        )

    def _hook_h5py(self, h5py: Any) -> None:
        _precede_method(h5py.File, self._before_opening)

    def _before_opening(self, name: Any, mode: Optional[str] = None, *_: Any, **__: Any) -> None:
        if mode not in ("r", "rb"):
            self.before_writing(name)

    def _before_moving(self, source: Any, target: Any, *_: Any) -> None:
        self.before_replacing(source)
        self.before_replacing(target)

    def hook_tensorflow(self) -> None:
        from tensorflow.python.lib.io import file_io, tf_record
        from tensorflow.python.summary.writer.event_file_writer import EventFileWriter

        compiled = getattr(file_io, "_pywrap_file_io", None) or file_io.pywrap_tensorflow
        for name in ("CreateDir", "RecursivelyCreateDir"):
            _precede(compiled, name, lambda path, *_: self.before_writing(path))
        for name in ("DeleteFile", "DeleteRecursively"):
            _precede(compiled, name, lambda path, *_: self.before_replacing(path))
        _precede(compiled, "CopyFile", lambda _, target, *__: self.before_writing(target))
        _precede(compiled, "RenameFile", self._before_moving)
        _precede_method(file_io.FileIO, self._before_opening)
        _precede_method(tf_record.TFRecordWriter, lambda path, *_, **__: self.before_writing(path))

        def start_events(start: Any, writer: Any, arguments: Any, keywords: Any) -> None:
            logdir = _as_text(arguments[0] if arguments else keywords["logdir"])
            with self.files_appearing([os.path.join(glob.escape(logdir), "events.out.tfevents.*")]):
                start(*arguments, **keywords)
                writer._ev_writer.FileName()  # makes the file, which would wait for the first event

        wrapt.wrap_function_wrapper(EventFileWriter, "__init__", start_events)

    def _before_command(self, command: Any, folder: Any = None) -> None:
        """Research code often calls the shell to clear a folder, or to copy its source there."""
        for simple in _simple_commands(command):
            program, words = simple[0], simple[1:]
            patterns = [os.path.join(_as_text(folder), os.path.expanduser(word)) for word in words if word[:1] != "-"]
            paths = [path for pattern in patterns for path in sorted(glob.glob(pattern)) or [pattern]]
            name = os.path.basename(program)
            if name in ("cp", "ln", "mv") and paths:
                target = paths.pop()
                is_folder = os.path.isdir(target)
                for path in paths:
                    self.before_replacing(os.path.join(target, os.path.basename(path)) if is_folder else target)
            for path in paths:
                if name in ("rm", "rmdir", "mv"):
                    self.before_replacing(path)
                elif name in ("mkdir", "touch", "tee", ">"):
                    self.before_writing(path)


def undo(folder: str) -> None:
    """Puts back what the log in `folder` has saved, and removes what the run has made."""
    entries = pathlib.Path(folder, _ENTRIES)
    lines = entries.read_text(encoding="ascii").split("\n")[:-1] if entries.exists() else []
    # Backwards, since several processes may each have saved one path, and the first of them saw the original.
    for path, saved in map(json.loads, reversed(lines)):
        if os.path.isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        elif os.path.lexists(path) and not (saved and _is_plain_file(saved) and _is_plain_file(path)):
            os.unlink(path)
        if saved:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            _copy(saved, path)


def _precede(owner: Any, name: str, prepare: Callable[..., Any]) -> None:
    def call(plain: Any, *arguments: Any, **keywords: Any) -> Any:
        # Only `shutil.rmtree` works relative to an open folder, and its whole tree has been saved.
        if keywords.get("dir_fd") is None:
            prepare(*arguments, **keywords)
        return plain(*arguments, **keywords)

    if hasattr(owner, name):
        plain = getattr(owner, name)
        # Like the builtin that it replaces, a partial does not become a method in a class.
        setattr(owner, name, functools.update_wrapper(functools.partial(call, plain), plain))


def _precede_method(cls: type, prepare: Callable[..., Any]) -> None:
    def initialize(plain: Any, _: Any, arguments: Any, keywords: Any) -> None:
        prepare(*arguments, **keywords)
        plain(*arguments, **keywords)

    wrapt.wrap_function_wrapper(cls, "__init__", initialize)


def _simple_commands(command: Any) -> List[List[str]]:
    """The words of each command in a line for the shell. A redirection counts as the command `>`."""
    if isinstance(command, (list, tuple)):
        return [[_as_text(word) for word in command]] if command else []
    lexer = shlex.shlex(os.path.expandvars(_as_text(command)), posix=True, punctuation_chars=True)
    lexer.wordchars += "+,:@%[]"
    commands: List[List[str]] = [[]]
    with contextlib.suppress(ValueError):  # an open quote, which the shell will report
        for word in lexer:
            if word in (">", ">>", "&>"):
                commands.insert(0, [">", next(lexer, "")])
            elif word in (";", "&", "&&", "|", "||", "(", ")"):
                commands.append([])
            else:
                commands[-1].append(word)
    return list(filter(None, commands))


def _as_text(path: Any) -> str:
    """Empty for what is no path, such as a descriptor."""
    return os.fsdecode(path) if isinstance(path, (str, bytes, os.PathLike)) else ""


def _matches(patterns: Iterable[str]) -> Set[str]:
    return {path for pattern in patterns for path in glob.glob(pattern)}


def _is_plain_file(path: str) -> bool:
    return os.path.isfile(path) and not os.path.islink(path)


def _size(path: str) -> int:
    walk: Any = () if os.path.islink(path) else os.walk(path)
    below = [os.path.join(parent, name) for parent, _, names in walk for name in names]
    return sum(os.lstat(each).st_size for each in (path, *below))


def _copy(source: str, target: str) -> None:
    if os.path.isdir(source) and not os.path.islink(source):
        shutil.copytree(source, target, symlinks=True)
    else:
        shutil.copy2(source, target, follow_symlinks=False)
