"""What happens in each Python that starts under `exec`."""

import os
import re
import sys

from tf1compat import origins
from tf1compat.errors import Tf1CompatError
from tf1compat.messages import say
from tf1compat.runtime.launching import environment

_SCRIPT_RUNNER = os.path.join(environment.HOOK_FOLDER, "tf1compat_script.py")
_PIP = re.compile(r"pip[\d.]*|__pip-runner__\.py")
_PACKAGING_TOOLS = ("build", "compileall", "ensurepip", "venv", "virtualenv")
# Their parent hands its own set-up to these.
_WORKERS = re.compile(r"from multiprocessing\.|\bloky\.backend\.")


def start() -> None:
    """Called while the interpreter starts, before it has looked at its program."""
    if not environment.is_extended() or sys.argv[0] == _SCRIPT_RUNNER:
        return
    # `sys.argv` starts with the script, or with a bare `-m` or `-c`. The text that follows those is only here.
    position = len(sys.orig_argv) - len(sys.argv)
    is_script = sys.argv[0] not in ("", "-", "-c", "-m")
    program = sys.orig_argv[position]
    if sys.argv[0] == "-m":
        program = re.sub(r"^-\w*?m", "", program)
    name = os.path.basename(program) if is_script else program
    is_command = sys.argv[0] == "-m" or (is_script and not name.endswith(".py")) or name.startswith("__")
    if is_command and _PIP.fullmatch(name):
        from tf1compat.packages import stack

        stack.protect_from_pip(sys.argv)
    elif (is_command and (origins.is_native(name) or name in _PACKAGING_TOOLS)) or _WORKERS.search(name):
        return
    elif is_script and os.path.exists(program):
        command = [sys.executable, *sys.orig_argv[1:position], _SCRIPT_RUNNER, *sys.argv]
        if sys.platform == "win32":  # its `execv` ends this process at once, and the caller would not wait
            import subprocess

            os._exit(subprocess.call(command))
        os.execv(sys.executable, command)
    else:
        _apply_settings(module=program if sys.argv[0] == "-m" else None)


def run_script() -> None:
    _apply_settings(path=sys.argv[1])
    from tf1compat.runtime import script, tracebacks

    tracebacks.remember_launcher(sys._getframe())
    try:
        with tracebacks.cleaning_uncaught_errors():
            script.load_script(*sys.argv[1:])()
    except Tf1CompatError as error:
        if tracebacks.passed_through_script(error):
            raise
        say(str(error))
        sys.exit(2)


def _apply_settings(path: str | None = None, module: str | None = None) -> None:
    import dataclasses

    from tf1compat.runtime import script
    from tf1compat.runtime.launching import subprocesses
    from tf1compat.runtime.settings import Settings

    settings = Settings.from_json(os.environ[environment.SETTINGS])
    if os.environ.pop(environment.CALLED_AS_PYTHON_2, "") and settings.python2 is None:
        settings = dataclasses.replace(settings, python2=True)
    settings = settings.for_script(script.source_of_module(module) if module else path)
    os.environ[environment.SETTINGS] = settings.as_json()
    if settings.recording:
        settings = dataclasses.replace(settings, recording=settings.recording.for_another_run())
    try:
        settings.apply(int(os.environ.get(environment.SUPERVISOR) or 0) or None)
    except Tf1CompatError as error:
        # The interpreter would print the error and run the program all the same.
        say(str(error))
        os._exit(1)
    subprocesses.install()
