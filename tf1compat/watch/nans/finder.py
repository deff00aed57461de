"""Looks at the loss and the variables after each run, and keeps what it takes to repeat that run."""

import re
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.errors import NotFiniteError
from tf1compat.graph import gradients, interception, updates
from tf1compat.graph.control_flow import ControlFlow
from tf1compat.graph.dependencies import needed_ops, own_read
from tf1compat.graph.execution import Execution
from tf1compat.graph.interception import ByKind, Run
from tf1compat.watch.nans import cause, replay
from tf1compat.watch.progress import Progress
from tf1compat.watch.safety import Fuse

# What `check_numerics` and a histogram summary say. They fail the run before its values can be looked at.
_OWN_ALARM = re.compile(r"Tensor had (NaN|Inf)|(Nan|Infinity) in summary histogram")

_Values = dict[tf.Operation, np.ndarray]


class _Check:
    """What to look at in one kind of run."""

    def __init__(self, run: Run) -> None:
        execution = Execution(run)
        control_flow = ControlFlow()
        self.is_training = bool(execution.training_ops)
        self.written = list(dict.fromkeys(each for written in execution.writers.values() for each in written))
        self.losses = [] if execution.initializes else [*_losses(execution, control_flow)]
        kept = updates.model_and_state(execution.graph)
        updated = {variable for op in execution.updating for variable in execution.writers[op]}
        self.guarded = [
            variable
            for variable in self.written
            if variable in updated and variable.get_attr("dtype").is_floating and (variable in kept or not kept)
        ]
        needed = needed_ops([*(loss.op for loss in self.losses), *execution.updating], execution.fed)
        self.needed = {*needed, *needed_ops(tensor.op for tensor in execution.connections.values())}
        sources = [tensor for op in self.needed if replay.is_source(op) for tensor in op.outputs]
        sources = [tensor for tensor in sources if tensor.name not in execution.fed]
        self.tapped = [tensor for tensor in sources if control_flow.enclosing(tensor)]
        self.tensors = [*self.losses, *(tensor for tensor in sources if not control_flow.enclosing(tensor))]


class _SessionState:
    def __init__(self) -> None:
        self.checks: ByKind[_Check] = ByKind()
        # What one step left in the variables is what the next starts from, which saves reading them twice.
        self.values: _Values = {}


class NanFinder:
    """An observer of runs; see `interception`."""

    def __init__(self, progress: Progress, fuse: Fuse, stop: Callable[[NotFiniteError], None]) -> None:
        self.progress, self.fuse, self.stop = progress, fuse, stop
        self._sessions: weakref.WeakKeyDictionary[tf.Session, _SessionState] = weakref.WeakKeyDictionary()

    def __call__(self, run: Run) -> "_Step | None":
        if self.fuse.is_blown:
            return None
        with self.fuse:
            state = self._sessions.get(run.session) or self._sessions.setdefault(run.session, _SessionState())
            check = state.checks.of(run, _Check)
            known = {each: value for each in check.written if (value := state.values.pop(each, None)) is not None}
            if check.losses or check.guarded:
                before = known | _read(run.session, [each for each in check.written if each not in known])
                return _Step(self, run, check, state, before)
        return None

    def overlook(self, run: Run) -> None:
        """A run that is not checked may still have changed the variables."""
        if state := self._sessions.get(run.session):
            state.values.clear()


@dataclass
class _Step:
    finder: NanFinder
    run: Run
    check: _Check
    state: _SessionState
    before: _Values

    @property
    def tensors(self) -> Sequence[tf.Tensor]:
        return self.check.tensors

    @property
    def tapped(self) -> Sequence[tf.Tensor]:
        return self.check.tapped

    def deliver(self, values: Sequence[Any]) -> None:
        error = None
        with self.finder.fuse:
            after = _read(self.run.session, self.check.written)
            if not self.run.session.sess_str:  # in a cluster, other workers write them too
                self.state.values.update(after)
            has_bad_loss = not all(map(_is_finite, values[: len(self.check.losses)]))
            spoiled = [each for each in self.check.guarded if self._is_spoiled(each, after.get(each))]
            if has_bad_loss or spoiled:
                reached = "the loss" if has_bad_loss else f"the variable {spoiled[0].name}"
                error = self._explain(self._recorded(values), reached, self.finder.progress.step)
        if error:
            self.finder.stop(error)

    def fail(self, failure: tf.errors.OpError) -> None:
        error = None
        if _OWN_ALARM.search(failure.message):
            with self.finder.fuse:
                # The run's draws and batch are lost. Without a batch it cannot be repeated; other draws may do.
                sources = [tensor.op for tensor in (*self.check.tensors[len(self.check.losses) :], *self.check.tapped)]
                if all(map(replay.is_draw, sources)):
                    error = self._explain({}, None, self.finder.progress.step + self.check.is_training)
        if error:
            self.finder.stop(error)

    def _is_spoiled(self, variable: tf.Operation, value: np.ndarray | None) -> bool:
        """A variable may hold infinities on purpose, such as the best loss so far."""
        if value is None or _is_finite(value):
            return False
        return replay.is_worse(value, self.before.get(variable))

    def _recorded(self, values: Sequence[Any]) -> dict[str, list[Any]]:
        start, end = len(self.check.losses), len(self.check.tensors)
        found = {
            tensor.name: [value] for tensor, value in zip(self.check.tensors[start:], values[start:], strict=False)
        }
        return found | {tensor.name: each for tensor, each in zip(self.check.tapped, values[end:], strict=True)}

    def _explain(self, recorded: dict[str, list[Any]], reached: str | None, step: int) -> NotFiniteError | None:
        when = f"at step {step}" if self.check.is_training else f"in a run after step {step}"
        unwritten = [op for op in self.check.needed if replay.is_variable(op) and op not in self.before]
        variables = _read(self.run.session, unwritten) | self.before
        try:
            trace = replay.repeat(self.run, self.check.needed, self.check.losses, variables, recorded)
            report = cause.explain(trace, self.check.losses, self.check.guarded, when)
            why_not = "It did not when the run was repeated, so it may come from a race between threads."
        except (tf.errors.OpError, ValueError) as failure:
            report, why_not = None, f"The run could not be repeated to find its cause: {str(failure).splitlines()[0]}"
        if report is None and reached:
            report = f"{when}, a NaN or inf reached {reached}. {why_not}"
        return NotFiniteError(report) if report else None


def _losses(execution: Execution, control_flow: ControlFlow) -> list[tf.Tensor]:
    """Those that the run differentiates, if it can yield them harmlessly, and those that it merely computes."""
    own = gradients.Backpropagation(execution.ops).losses()
    obstacles = execution.obstacles(own)
    computed = filter(execution.computes, gradients.of_training(execution.graph).losses())
    losses = {loss.name: loss for loss in (*own, *computed) if loss.op not in obstacles}
    return [loss for loss in losses.values() if loss.name not in execution.fed and not control_flow.enclosing(loss)]


def _read(session: tf.Session, variables: Sequence[tf.Operation]) -> _Values:
    """Leaves out those that have no value yet."""
    reads = {variable: read for variable in variables if (read := own_read(variable)) is not None}
    try:
        return dict(zip(reads, interception.evaluate(session, [*reads.values()], {}), strict=True)) if reads else {}
    except tf.errors.FailedPreconditionError:
        half = len(variables) // 2
        return _read(session, variables[:half]) | _read(session, variables[half:]) if half else {}


def _is_finite(value: np.ndarray) -> bool:
    return bool(np.isfinite(value).all())
