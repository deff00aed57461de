"""Puts the fast path into every session."""

import sys
from types import ModuleType

import wrapt

from tf1compat.patching import features, patch
from tf1compat.runtime import garbage
from tf1compat.runtime.fast import switch

_SESSION = "tensorflow.python.client.session:BaseSession"
_RUNTIME = "tensorflow.python.client.pywrap_tf_session"
_OPS = "tensorflow.python.framework.ops"


def install() -> None:
    _shorten_runs()
    if switch.is_on:
        _configure_sessions()
        wrapt.register_post_import_hook(_shorten_keras_steps, "tf_keras")


@features.optional("the faster Session.run")
def _shorten_runs() -> None:
    from tf1compat.graph import interception
    from tf1compat.runtime.fast import callables, calls, plans, thread_state

    features.require(_SESSION, "_run _do_run _do_call _extend_graph _call_tf_sessionrun _closed _config _session")
    features.require(_RUNTIME, "TF_SessionRun_wrapper TF_SessionMakeCallable TF_SessionRunCallable")
    features.require(f"{_OPS}:Graph", "_handle_feeders _unfeedable_tensors _unfetchable_ops")
    features.require(f"{_OPS}:Operation", "_c_op")
    features.require(f"{_OPS}:SymbolicTensor", "_as_tf_output")
    # Two layers, so that observers and subclasses can still stand between them.
    interception.accelerate(plans.reusing_plans, calls.reusing_calls, callables.scheduling_callables)
    # Other systems name C++ functions otherwise, and never had this.
    if switch.is_on and sys.platform == "linux" and not thread_state.CAN_SET:
        features.tell_missing("the faster choice of threads", "the C++ functions for a thread's state")


@features.optional("the choice of kernels and threads, without which oneDNN can hide a NaN")
def _configure_sessions() -> None:
    from tf1compat.runtime.fast import process, sessions
    from tf1compat.runtime.fast.rewriting import outside_sessions

    features.require(_SESSION, "_config")
    features.require("tensorflow.python.util._pywrap_util_port", "IsMklEnabled")
    reason = "a session gets a thread pool for small ops, and our rules for its graph"
    patch(f"{_SESSION}.__init__", reason, sessions.configuring)
    garbage.exit_checks.append(sessions.may_hold_resources)
    if process.uses_onednn():
        outside_sessions.install()


def _shorten_keras_steps(_: ModuleType) -> None:
    features.install_each("tf1compat.runtime.fast", {"keras_steps": "the faster step of Keras"})
