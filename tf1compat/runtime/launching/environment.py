"""The variables through which the Pythons of a process tree learn that they are to be activated."""

import os
import sys
import sysconfig
from collections.abc import Mapping

HOOK_FOLDER = os.path.join(os.path.dirname(__file__), "hook")
_COMMANDS_FOLDER = os.path.join(os.path.dirname(__file__), "bin")
SETTINGS = "TF1COMPAT_SETTINGS"
SUPERVISOR = "TF1COMPAT_SUPERVISOR"
CALLED_AS_PYTHON_2 = "TF1COMPAT_PYTHON2"
_OURS = (SETTINGS, SUPERVISOR, "TF1COMPAT_HOOK", "TF1COMPAT_PREFIX", "TF1COMPAT_PYTHON")


def extend(settings: str, supervisor: int | None) -> None:
    """Has every Python that starts from here on apply `settings`."""
    # The second folder has this environment's own commands, such as pip and jupyter.
    folders = [_COMMANDS_FOLDER, sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)]
    os.environ.update(
        {SETTINGS: settings, SUPERVISOR: str(supervisor or "")},
        PATH=os.pathsep.join(folders),
        TF1COMPAT_HOOK=HOOK_FOLDER,
        TF1COMPAT_PREFIX=os.path.realpath(sys.prefix),
        TF1COMPAT_PYTHON=sys.executable,
    )
    os.environ.update(with_hook(os.environ))


def is_extended() -> bool:
    return SETTINGS in os.environ


def with_hook(variables: Mapping[str, str]) -> dict[str, str]:
    """What a child needs besides `variables`, which a script may have put together itself."""
    others = [entry for entry in variables.get("PYTHONPATH", "").split(os.pathsep) if entry != HOOK_FOLDER]
    path = os.pathsep.join([HOOK_FOLDER, *(others if any(others) else [])])
    return {name: os.environ[name] for name in _OURS if name in os.environ} | {"PYTHONPATH": path}
