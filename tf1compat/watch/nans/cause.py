"""Follows a NaN or inf from the loss, or from a variable, back to the op that made it, and puts that into words.

Going backwards is what keeps a mask from being blamed: an infinity that a softmax turns into zero is never met.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.graph import building, updates
from tf1compat.graph.dependencies import is_scratch, named_inputs, origin_of
from tf1compat.watch.nans import replay
from tf1compat.watch.nans.replay import INF, NAN, Sighting, Trace
from tf1compat.watch.nans.summary import Summary

_READS = {"Identity", "ReadVariableOp", "ResourceGather", "ResourceGatherNd"}
_MAX_INPUTS_SHOWN = 10


class _Link(NamedTuple):
    """An op that gave a NaN or an inf."""

    op: tf.Operation
    kind: str
    # For what the run did not compute but was given: a feed, or a variable's value from before.
    given: Summary | None = None


def explain(trace: Trace, losses: Sequence[tf.Tensor], variables: Sequence[tf.Operation], when: str) -> str | None:
    """None if the repeat gave no NaN or inf."""
    tracer = _Tracer(trace)
    reached = {
        link: "the loss"
        for loss, value in zip(losses, trace.losses, strict=True)
        if (kind := _kind_of(Summary.of(value)))
        for link in tracer.makers_of(loss, kind)
    }
    if not reached:
        for variable in variables:
            if variable in trace.after and replay.is_worse(trace.after[variable], trace.before[variable]):
                for link in tracer.writers_of(variable):
                    reached.setdefault(link, f"the variable {variable.name}")
    if not reached:
        return None
    chain = tracer.chain_to_origin(list(reached))
    return _report(trace, chain, reached[chain[-1]], when)


class _Tracer:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._writers = updates.writers_by_variable(trace.ops)
        self._stored: dict[tuple[object, ...], list[tf.Tensor]] = defaultdict(list)
        for op in sorted(filter(is_scratch, trace.ops), key=lambda op: op._id):
            for name, tensor in named_inputs(op).items():
                if name in replay.ELEMENTS:
                    self._stored[_container_of(op)].append(tensor)

    def chain_to_origin(self, ends: list[_Link]) -> list[_Link]:
        """From the origin to one of `ends`. Of several origins, a computed one goes first, and then the earliest."""
        leads_to: dict[_Link, _Link | None] = dict.fromkeys(ends)
        links, origins = list(ends), []
        for link in links:
            causes = list(self._causes_of(link))
            origins += [] if causes else [link]
            for each in causes:
                if each not in leads_to:
                    leads_to[each] = link
                    links.append(each)
        chain = [min(origins or links[-1:], key=self._rank)]
        while following := leads_to[chain[-1]]:
            chain.append(following)
        return chain

    def makers_of(self, tensor: tf.Tensor, kind: str) -> Iterator[_Link]:
        """Looks through the ops that only route a value into and out of loops and branches."""
        pending, seen = [tensor], set()
        while pending:
            tensor = pending.pop()
            if tensor.name in seen:
                continue
            seen.add(tensor.name)
            if tensor.name in self._trace.connections:
                pending.append(self._trace.connections[tensor.name])
            elif tensor.name in self._trace.fed:
                yield from _if_given(tensor.op, self._trace.fed[tensor.name], kind)
            elif replay.is_routing(tensor.op):
                pending += [each for each in tensor.op.inputs if each.dtype.is_floating]
            elif (tensor.op, kind) in self._trace.first:
                yield _Link(tensor.op, kind)

    def writers_of(self, variable: tf.Operation) -> list[_Link]:
        kind = _kind_of(Summary.of(self._trace.after.get(variable, np.zeros(0))))
        return [_Link(op, kind) for op in self._writers.get(variable, ()) if kind and (op, kind) in self._trace.first]

    def _causes_of(self, link: _Link) -> Iterator[_Link]:
        if link.given:
            return
        if is_scratch(link.op):
            for tensor in self._stored[_container_of(link.op)]:
                yield from self.makers_of(tensor, link.kind)
            return
        inputs = self._trace.first[link.op, link.kind].inputs
        variables = [source for tensor in link.op.inputs if replay.is_variable(source := origin_of(tensor).op)]
        # A NaN comes from a NaN if any went in, and otherwise from an inf.
        for kind in (NAN, INF) if link.kind == NAN else (INF,):
            causes = [
                each for tensor, summary in inputs if _has(summary, kind) for each in self.makers_of(tensor, kind)
            ]
            causes = causes or [
                each for variable in variables for each in _if_given(variable, self._trace.before.get(variable), kind)
            ]
            if causes:
                yield from causes
                return
        if link.op.type in _READS and variables:  # this run had already written it
            yield from self.writers_of(variables[0])

    def _rank(self, origin: _Link) -> tuple[bool, int]:
        return _may_be_a_mask(origin), -1 if origin.given else self._trace.first[origin.op, origin.kind].order


def _container_of(op: tf.Operation) -> tuple[object, ...]:
    """What tells one of a loop's arrays or stacks from the others. An array's gradient is an array of its own."""
    maker = origin_of(op.inputs[0]).op
    return (maker.get_attr("source"), *_container_of(maker)) if maker.type.startswith("TensorArrayGrad") else (maker,)


def _if_given(op: tf.Operation, value: np.ndarray | None, kind: str) -> list[_Link]:
    summary = Summary.of(value) if value is not None and op.outputs[0].dtype != tf.string else None
    return [_Link(op, kind, summary)] if summary and _has(summary, kind) else []


def _has(summary: Summary, kind: str) -> bool:
    return bool(summary.nans if kind == NAN else summary.infs)


def _kind_of(summary: Summary) -> str | None:
    return NAN if summary.nans else INF if summary.infs else None


def _may_be_a_mask(link: _Link) -> bool:
    return link.kind == INF and (link.given is not None or link.op.type == "Const")


def _report(trace: Trace, chain: list[_Link], reached: str, when: str) -> str:
    origin = chain[0]
    first_nan = next((link for link in chain if link.kind == NAN), None)
    # An infinity that was put there on purpose is no fault. What makes a NaN of it is.
    culprit = first_nan if first_nan and _may_be_a_mask(origin) else origin
    article = "a NaN" if culprit.kind == NAN else "an inf"
    lines = [f"{_at(culprit.op)}{when}, {_subject(trace, culprit)} {_verb(culprit)} {article} that reached {reached}."]
    lines += _values(trace, culprit)
    if culprit is not origin:
        lines.append(f"  {_at(origin.op)}the inf in its input comes from {_subject(trace, origin)}.")
    elif first_nan and first_nan is not origin:
        lines.append(f"  {_at(first_nan.op)}{_subject(trace, first_nan)} then made a NaN of it.")
    return "\n".join(lines)


def _at(op: tf.Operation) -> str:
    return f"{place}: " if (place := building.place_of(op)) else ""


def _subject(trace: Trace, link: _Link) -> str:
    op = link.op
    if link.given:
        return f"the variable {op.name}" if replay.is_variable(op) else f"the value fed to {op.name}"
    repeats = trace.executions[op]
    pass_ = f", in pass {trace.first[op, link.kind].execution} of {repeats} through its loop," if repeats > 1 else ""
    if source := updates.forward_op(op):
        return f"the gradient of {source.type} ({op.type} op {op.name}){pass_}"
    return f"{op.type} (op {op.name}){pass_}"


def _verb(link: _Link) -> str:
    if link.given or link.op.type == "Const":
        return "already held" if replay.is_variable(link.op) else "held"
    return "gave" if replay.is_source(link.op) else "made"


def _values(trace: Trace, link: _Link) -> list[str]:
    if link.given:
        return [f"  value: {link.given}"]
    seen: Sighting = trace.first[link.op, link.kind]
    lines = [f"  input {tensor.name}: {summary}" for tensor, summary in seen.inputs[:_MAX_INPUTS_SHOWN]]
    lines += [f"  output: {summary}" for summary in seen.outputs if _kind_of(summary)]
    # A gradient op often takes only the result, where the cause shows in what went into the forward op.
    if (source := updates.forward_op(link.op)) and source.inputs:
        lines.append(f"  the forward op is {source.name}, of {', '.join(tensor.name for tensor in source.inputs[:3])}")
    return lines
