"""Turns contrib's rules on, when a graph first gets a seed."""

import wrapt

from tf1compat.legacy.contrib.seeds import unmeasured
from tf1compat.legacy.differences.contrib import UNMEASURED
from tf1compat.legacy.seeds import rules

# Its ops are built by a decorator, so `unmeasured` does not see the function among the calls.
_SLIM_RULES = {"tf_slim.layers.layers:scale_gradient": rules.loses(UNMEASURED)}


def enforce_rules(reason: str) -> None:
    rules.enforce(unmeasured.RULES, reason)
    wrapt.register_post_import_hook(lambda _: rules.enforce(_SLIM_RULES, reason), "tf_slim.layers.layers")
