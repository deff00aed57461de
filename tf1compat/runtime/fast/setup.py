"""Puts the fast path into every session."""

import wrapt

from tf1compat.graph import interception
from tf1compat.patching import patch
from tf1compat.runtime import garbage
from tf1compat.runtime.fast import callables, calls, keras_steps, plans, sessions, switch


def install() -> None:
    # Two layers, so that observers and subclasses can still stand between them.
    interception.accelerate(plans.reusing_plans, calls.reusing_calls, callables.scheduling_callables)
    if switch.is_on:
        reason = "a session gets a thread pool for small ops, and our rules for its graph"
        patch("tensorflow.python.client.session:BaseSession.__init__", reason, sessions.configuring)
        garbage.exit_checks.append(sessions.may_hold_resources)
        wrapt.register_post_import_hook(keras_steps.install, "tf_keras")
