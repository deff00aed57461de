"""What a check finds."""

import enum
from dataclasses import dataclass, field

from tf1compat.legacy.table import RELEASE

# The kind of the finding for an import that nothing provides.
NOT_INSTALLED = "not installed"


class State(str, enum.Enum):
    """What becomes of a library's name under tf1compat. The order is from best to worst."""

    WORKS = "works as it is"
    RESTORED = "restored by tf1compat"
    DIFFERENT = "behaves differently"
    UNAVAILABLE = "not available"


class Severity(str, enum.Enum):
    BLOCKER = "blocker"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    severity: Severity
    kind: str
    message: str
    name: str | None = None
    # In a notebook, `line` counts within this cell.
    cell: int | None = None


@dataclass
class Entry:
    """A script, notebook or shell script that a user would start, and what its run would meet."""

    file: str
    command: str
    # The files whose code the run can reach.
    files: list[str] = field(default_factory=list)
    blockers: list[Finding] = field(default_factory=list)
    # The faults in imported code that the run meets only if it takes their branch.
    risks: list[Finding] = field(default_factory=list)
    uses_tensorflow: bool = False
    # What `run` would choose.
    python2: bool = False
    tensorflow: str = RELEASE

    @property
    def needs_only_packages(self) -> bool:
        return all(each.kind == NOT_INSTALLED for each in self.blockers)


@dataclass
class Report:
    files_checked: int = 0
    files_skipped: int = 0
    findings: list[Finding] = field(default_factory=list)
    names: dict[str, State] = field(default_factory=dict)
    # File -> the names in it that are worth giving to `--watch`.
    watch: dict[str, list[str]] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    # What to type, in order.
    commands: list[str] = field(default_factory=list)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)
