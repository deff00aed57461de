"""The flags of `run` and `exec`, as one object that can be put in force here or handed to another Python."""

import dataclasses
import json
import os
from dataclasses import dataclass

from tf1compat import notes
from tf1compat.legacy.table import RELEASE
from tf1compat.runtime import activation, children, eras, watching


@dataclass(frozen=True)
class Settings:
    native: list[str]
    fast: bool
    old_behaviour: bool
    strict: bool
    recording: watching.Options | None
    # None leaves each to the evidence in the script.
    python2: bool | None = None
    tensorflow: str | None = None

    def for_script(self, path: str | None) -> "Settings":
        if path is None:
            return self
        python2, tensorflow = eras.decide(path, self.python2, self.tensorflow)
        # The Pythons that this one starts are of the same project, but may have evidence of their own.
        older = None if tensorflow == RELEASE and not self.tensorflow else tensorflow
        return dataclasses.replace(self, python2=python2 or self.python2, tensorflow=older)

    @property
    def may_stop(self) -> bool:
        """Whether we may end the run ourselves."""
        return self.strict or bool(self.recording and self.recording.find_nan)

    def apply(self, supervisor: int | None = None) -> None:
        """`supervisor` is the process to tell if we end the run."""
        activation.activate(self.native, self.fast, self.old_behaviour, bool(self.python2), self.tensorflow)
        if self.may_stop:
            prepare, process = notes.be_strict if self.strict else notes.allow_stopping, os.getpid()
            prepare()
            notes.report_stops_to(supervisor)
            children.repeat_in_children(prepare, lambda: (process,))
        if self.recording:
            watching.start(self.recording)

    def as_json(self) -> str:
        return json.dumps(dataclasses.asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Settings":
        fields = json.loads(text)
        recording = fields.pop("recording")
        return cls(**fields, recording=recording and watching.Options(**recording))
