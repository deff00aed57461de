"""Turns contrib's rules on, when a graph first gets a seed."""

from tf1compat.legacy.contrib.seeds import unmeasured
from tf1compat.legacy.seeds import rules


def enforce_rules(reason: str) -> None:
    rules.enforce(unmeasured.RULES, reason)
