"""Tells from a project's source whether it runs ops outside a session's own graph, where no kernel can be swapped."""

import re

from tf1compat.audit.reach import Reach

_EAGER_OR_FUNCTION = re.compile(
    r"\benable_(eager_execution|v2_behavior)$|\b(tf|tfe|tensorflow|eager|v1)\.(function|defun)$"
)


def runs_outside_sessions(reach: Reach) -> bool:
    uses = (use for file in reach.files for use in file.facts.uses if use.place.scope in reach.scopes)
    return any(_EAGER_OR_FUNCTION.search(use.name) for use in uses)
