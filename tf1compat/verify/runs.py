"""Starts the recorded runs of one script, one at a time."""

import contextlib
import itertools
import json
import os
import signal
import site
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tf1compat.legacy import release
from tf1compat.legacy.table import RELEASE
from tf1compat.packages import old_keras
from tf1compat.verify import lowering, recorder
from tf1compat.verify.isolation import Isolation
from tf1compat.verify.recording import Recording


class Runs:
    def __init__(
        self,
        scratch: Path,
        logdir: Path,
        target: Sequence[str],
        steps: int,
        version: str = RELEASE,
        is_python_2: bool = False,
    ) -> None:
        # Our side gets the reference's Python and release, whatever the project suggests.
        self._flags = [f"--tensorflow={version}", "--python2" if is_python_2 else "--nopython2"]
        is_old = is_python_2 or release.is_before("1.14", version)  # 1.14 was the first to need wrapt
        self._recorder = str(lowering.write_recorder(scratch / "recorder") if is_old else recorder.__file__)
        self.isolation = Isolation(scratch, target, logdir)
        self._scratch, self._logdir, self._steps = scratch, logdir, steps
        self._numbers = itertools.count()

    def ours(self, name: str, **settings: Any) -> Recording:
        """`name` is for the file of what it prints. `settings` are the recorder's."""
        return self._record(name, [sys.executable, "-m", "tf1compat.verify.recorded_run"], {}, settings, self._flags)

    def reference(self, python: str, name: str, last_on_path: Sequence[str], **settings: Any) -> Recording:
        # Packages that pip put on the path were built for today's Python, so the reference's own must come first.
        folders = [os.path.abspath(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
        installed = [folder for folder in folders if any(Path(folder).glob("*.dist-info"))]
        first = [*(folder for folder in folders if folder not in installed), *self._folder_with_keras(folders)]
        environment = {"PYTHONPATH": os.pathsep.join(first)}
        if self._flags[1] == "--python2":
            environment["PYTHONHASHSEED"] = "0"  # it randomized hashes only if asked to
        if settings.pop("more_threads", False):
            environment["TF_NUM_INTEROP_THREADS"] = str(4 * (os.cpu_count() or 1))
        settings["last_on_path"] = [*installed, *last_on_path]
        return self._record(name, [python, self._recorder], environment, settings)

    def _folder_with_keras(self, folders: list[str]) -> list[str]:
        """The reference gets the real Keras that we would use, in place of its own. Nothing else comes with it."""
        copy = old_keras.find([*folders, *site.getsitepackages()])
        if copy is None or not copy.is_supported:
            return []
        link = self._scratch / "old-keras" / "keras"
        if not link.is_symlink():
            link.parent.mkdir()
            link.symlink_to(copy.folder)
        return [str(link.parent)]

    def _record(
        self,
        name: str,
        program: list[str],
        environment: dict[str, str],
        settings: dict[str, Any],
        flags: Sequence[str] = (),
    ) -> Recording:
        records, output = self._scratch / f"{next(self._numbers)}.jsonl", self._logdir / f"{name}.txt"
        # The order of a set of strings follows from this seed. Agg keeps `plt.show()` from waiting.
        defaults = {"PYTHONHASHSEED": str(settings.pop("hash_seed", 0)), "MPLBACKEND": "Agg", "PYTHONUNBUFFERED": "1"}
        with (
            open(records, "ab") as records_file,
            open(self._scratch / "initial-weights", "a+b") as weights_file,
            open(output, "wb") as output_file,
            self.isolation.launch() as launch,
        ):
            descriptors = records_file.fileno(), weights_file.fileno()
            complete = recorder.Settings(self._steps, *descriptors, launch.undo_folder, launch.exempt, **settings)
            process = subprocess.Popen(
                [*program, json.dumps(complete._asdict()), *flags, *launch.target],
                cwd=launch.folder,
                env=defaults | dict(os.environ) | environment | launch.environment,
                stdin=subprocess.DEVNULL,
                stdout=output_file,
                stderr=subprocess.STDOUT,
                pass_fds=descriptors,
                start_new_session=True,
            )
            try:
                process.wait()
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        return Recording(records, output, process.returncode, self.isolation.original)
