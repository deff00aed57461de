"""Puts the fast path into every session."""

from tf1compat.patching import patch
from tf1compat.runtime.fast import calls, plans

_SESSION = "tensorflow.python.client.session:BaseSession"


def install() -> None:
    # Two layers, so that watching and subclasses can still stand between them.
    patch(f"{_SESSION}._run", plans.reusing_plans)
    patch(f"{_SESSION}._do_run", calls.reusing_calls)
