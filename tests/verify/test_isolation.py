"""Whatever a run does to files, they are as before when it has ended."""

import json
import os
import subprocess
import sys

import pytest

from tf1compat.verify import isolation

HOOKED = """
import json, os, pathlib, shutil, subprocess, sys
from tf1compat.verify.undo_log import UndoLog
UndoLog(*json.loads(sys.argv[1])).hook_python()
os.chdir(sys.argv[2])
"""
CHANGES = [
    "open('a.txt', 'w').write('new'); open('a.txt', 'a').write('more'); open('b.txt', 'x').close()",
    "pathlib.Path('tree/leaf').write_text('new'); pathlib.Path('x/y').mkdir(parents=True)",
    "os.close(os.open('a.txt', os.O_WRONLY | os.O_TRUNC)); os.remove('link'); os.symlink('tree', 'link')",
    "open('link', 'w').close(); os.rmdir('empty')",
    "open('tree/leaf', 'w').close(); shutil.rmtree('tree'); os.makedirs('tree/other'); open('tree/leaf', 'w').close()",
    "os.rename('tree', 'moved'); os.replace('moved/leaf', 'a.txt'); shutil.copytree('moved', 'tree')",
    "os.system('rm -rf tree/* && mkdir -p x/y; cp a.txt empty; echo new > a.txt'); subprocess.run(['mv', 'link', 'x'])",
    "import h5py; h5py.File('a.txt', 'w').close()",
    "os.fork() or (open('a.txt', 'w').write('child'), os._exit(0)); os.wait(); open('a.txt', 'w').write('parent')",
]


def contents(folder):
    return {
        path.relative_to(folder): path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.fixture
def folders(tmp_path, monkeypatch):
    for name in ("project", "elsewhere"):
        for child in ("tree", "empty"):
            (tmp_path / name / child).mkdir(parents=True)
        for file in ("a.txt", "tree/leaf"):
            (tmp_path / name / file).write_text(f"my {file}")
        (tmp_path / name / "link").symlink_to("a.txt")
    (tmp_path / "scratch").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path


def run_isolated(folders, code, where):
    with isolation.Isolation(folders / "scratch", ["-m", "main"], folders / "out").launch() as launch:
        before = contents(launch.folder / where)
        settings = json.dumps([launch.undo_folder, launch.exempt])
        command = [sys.executable, "-c", HOOKED + code, settings, where]
        subprocess.run(command, cwd=launch.folder, env=os.environ | launch.environment, check=True)
        assert contents(launch.folder / where) != before


@pytest.mark.parametrize("where", [".", "../elsewhere"])
@pytest.mark.parametrize("code", CHANGES)
def test_changes_are_undone(folders, code, where):
    before = contents(folders)
    run_isolated(folders, code, where)
    assert contents(folders) == before


def test_what_is_too_large_to_copy_is_linked_and_still_safe(folders, monkeypatch):
    monkeypatch.setattr(isolation, "MAX_COPIED_BYTES", 1)
    before = contents(folders)
    run_isolated(folders, "assert open('a.txt').read() == 'my a.txt'; open('a.txt', 'w'); open('new', 'w')", ".")
    assert contents(folders) == before
