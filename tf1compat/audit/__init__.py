"""The static scan behind `tf1compat check`. It neither runs nor imports the project, nor TensorFlow."""

from tf1compat.audit.findings import Entry, Finding, Report, Severity, State
from tf1compat.audit.project import check

__all__ = ["Entry", "Finding", "Report", "Severity", "State", "check"]
