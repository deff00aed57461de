"""The recorder of `run`, which unlike one that a script makes may handle signals and end the process."""

from typing import Any

from tf1compat import notes
from tf1compat.errors import NotFiniteError
from tf1compat.logs.description import Description
from tf1compat.messages import say
from tf1compat.runtime import termination
from tf1compat.watch.recorder import Recorder


class ProcessRecorder(Recorder):
    def __init__(self, description: Description, **settings: Any) -> None:
        self._given_description = description
        super().__init__(**settings)

    def close(self) -> None:
        with termination.sigterm_put_off():
            super().close()

    def _first_description(self) -> Description:
        return self._given_description

    def _stop_at_nan(self, error: NotFiniteError) -> None:
        say(str(error))
        say("--find_nan ends the run here.")
        notes.stop()

    def _finish_with_child(self) -> None:
        super()._finish_with_child()
        # A forked child starts without the handler, so that one which records nothing ends at once.
        termination.before_sigterm(self.close)
