"""Puts the fast path into every session."""

from tf1compat.graph import interception
from tf1compat.runtime.fast import calls, plans


def install() -> None:
    # Two layers, so that observers and subclasses can still stand between them.
    interception.accelerate(plans.reusing_plans, calls.reusing_calls)
