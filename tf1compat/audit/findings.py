"""What a check finds."""

import enum
from dataclasses import dataclass, field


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
class Report:
    files_checked: int = 0
    files_skipped: int = 0
    findings: list[Finding] = field(default_factory=list)
    names: dict[str, State] = field(default_factory=dict)
    # File -> the names in it that are worth giving to `--watch`.
    watch: dict[str, list[str]] = field(default_factory=dict)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)
