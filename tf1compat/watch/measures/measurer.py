"""Chooses the measures for each kind of training run, and records them."""

import numbers
import threading
import weakref
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat import origins
from tf1compat.graph.execution import Execution
from tf1compat.graph.gradients import Backpropagation
from tf1compat.graph.interception import ByKind, Run
from tf1compat.logs import layout
from tf1compat.logs.description import Legend
from tf1compat.messages import say
from tf1compat.watch import labels, progress
from tf1compat.watch.curves import Curves
from tf1compat.watch.measures import gradient_sizes, keras_logs, rates, untrained
from tf1compat.watch.measures.measure import Gathering, Measure
from tf1compat.watch.names.selection import Selection
from tf1compat.watch.safety import Fuse


@dataclass(eq=False)
class _KerasModel:
    name: str
    batch_keys: set[str] = field(default_factory=set)
    steps: int = 0
    steps_at_epoch_start: int = 0


@dataclass
class _Plan:
    gathering: Gathering
    model: _KerasModel | None
    is_new: bool = True


class Measurer:
    """An observer of runs; see `interception`."""

    def __init__(self, selection: Selection, curves: Curves, fuse: Fuse, gradients: bool) -> None:
        self.fuse, self.curves = fuse, curves
        self._selection = selection
        self._wants_gradients = gradients
        self._plans: weakref.WeakKeyDictionary[tf.Session, ByKind[_Plan | None]] = weakref.WeakKeyDictionary()
        self._models: weakref.WeakKeyDictionary[Any, _KerasModel] = weakref.WeakKeyDictionary()
        self._members: dict[str, list[Hashable]] = {}
        self._reviewed: set[Hashable] = set()
        self._epoch_lengths: set[int] = set()
        self._of_thread = threading.local()
        self._epoch_ends = keras_logs.EpochEnds(self._on_epoch_end)

    def __call__(self, run: Run) -> "_Step | None":
        if self.fuse.is_blown:
            return None
        with self.fuse, self.curves.lock:
            if (plans := self._plans.get(run.session)) is None:
                plans = self._plans[run.session] = ByKind()
            plan = plans.of(run, self._plan)
            if plan is None:
                return None
            is_due = self.curves.is_any_due(measure.curve for measure in plan.gathering.measures) or plan.is_new
            return _Step(self, run, plan, plan.gathering.read(run, "before") if is_due else None)
        return None

    def close(self) -> None:
        self._epoch_ends.close()

    def record(self, plan: _Plan, results: Sequence[Any]) -> None:
        measures = plan.gathering.measures
        with self.curves.lock:
            if plan.is_new:
                plan.is_new = False
                pairs = zip(measures, results, strict=True)
                gradient_sizes.review([pair for pair in pairs if pair[0].curve not in self.curves.description.curves])
                for measure in measures:
                    self.curves.describe(measure.curve, measure.legend)
            if plan.model:
                plan.model.steps += 1
                self._of_thread.model = plan.model
            self.curves.record(
                [(measure.curve, result, False) for measure, result in zip(measures, results, strict=True)]
            )

    def _plan(self, run: Run) -> _Plan | None:
        execution = Execution(run)
        if not execution.training_ops:
            return None
        model = keras_logs.training_model(run)
        known = None if model is None else self._models.setdefault(model, _KerasModel(str(model.name)))
        measures = [*self._of_keras(model, known, run)] if known else []
        wants_rate = bool(self._selection.unmatched(execution.graph, rates.NAME))
        if self._wants_gradients or wants_rate:
            backpropagation = Backpropagation(execution.ops)
            if wants_rate:
                measures += self._of_rates(execution, rates.rates(backpropagation))
            if self._wants_gradients:
                trained = backpropagation.trained()
                measures += gradient_sizes.measures(trained)
                if (owner := progress.model_of(execution)) not in self._reviewed:
                    self._reviewed.add(owner)
                    untrained.report(execution, is_keras=known is not None)
                    if by_hand := [each.variable.name for each in trained if each.gradient is None]:
                        say(f"no grad_norm for {untrained.listed(by_hand)}: tf.gradients has no part in their updates.")
        return _Plan(Gathering(execution, measures), known) if measures or known else None

    def _of_keras(self, model: Any, known: _KerasModel, run: Run) -> Iterator[Measure]:
        self._epoch_ends.listen()
        logs = keras_logs.batch_logs(model, run)
        known.batch_keys.update(logs)
        self._selection.offer([*logs, *(f"val_{key}" for key in logs)])
        for key, tensor in logs.items():
            for stem, asked_as in self._asked_for(key, run.session.graph).items():
                yield Measure(self._member(stem, known), _keras_legend(known, asked_as), [tensor], np.asarray)
            # These come only at the end of the epoch, and are not to be reported as unmatched until then.
            self._asked_for(f"val_{key}", run.session.graph)

    def _asked_for(self, key: str, graph: tf.Graph | None) -> dict[str, str]:
        """The curves that a log goes to, each with the watched name that asks for it."""
        found: dict[str, str] = {}
        if not layout.is_plain_name(key):
            return found
        for name in sorted(keras_logs.synonyms(key)):
            for selector in self._selection.unmatched(graph, name):
                self._selection.claim(selector.text)
                found[key if selector.is_glob else name] = selector.text
        return found

    def _of_rates(self, execution: Execution, found: Sequence[rates.Rate]) -> Iterator[Measure]:
        for scope, writer, ingredients, compute in found:
            self._selection.claim(rates.NAME)
            curve = self._member(rates.NAME, (progress.model_of(execution), scope))
            yield Measure(curve, Legend(scope or curve, labels.source_of(writer), rates.NAME), ingredients, compute)

    def _member(self, stem: str, owner: Hashable) -> str:
        """The first owner's curve has the plain name, as for a tensor in a model that is built later."""
        owners = self._members.setdefault(stem, [])
        if owner not in owners:
            owners.append(owner)
        return f"{stem}/{index}" if (index := owners.index(owner)) else stem

    def _on_epoch_end(self, logs: Mapping[str, Any]) -> None:
        model = vars(self._of_thread).pop("model", None)
        if model is None or self.fuse.is_blown:  # we saw no step of this epoch
            return
        with self.fuse, self.curves.lock:
            self._note_epoch(model)
            samples = []
            for key, value in logs.items():
                if key not in model.batch_keys and isinstance(value, numbers.Real | np.ndarray):
                    for stem, asked_as in self._asked_for(key, None).items():
                        curve = self._member(stem, model)
                        self.curves.describe(curve, _keras_legend(model, asked_as))
                        samples.append((model.steps, curve, np.asarray(value), False))
            self.curves.record_at(samples)

    def _note_epoch(self, model: _KerasModel) -> None:
        self._epoch_lengths.add(model.steps - model.steps_at_epoch_start)
        model.steps_at_epoch_start = model.steps
        is_regular = len(self._epoch_lengths) == 1
        self.curves.description.steps_per_epoch = max(self._epoch_lengths) if is_regular else None


def _keras_legend(model: _KerasModel, asked_as: str) -> Legend:
    place = origins.user_place()
    return Legend(model.name, place.brief if place else "Keras", asked_as)


@dataclass
class _Step:
    measurer: Measurer
    run: Run
    plan: _Plan
    before: dict[str, Any] | None  # None if no measure is due

    @property
    def tensors(self) -> Sequence[tf.Tensor]:
        return () if self.before is None else self.plan.gathering.tensors

    @property
    def tapped(self) -> Sequence[tf.Tensor]:
        return () if self.before is None else self.plan.gathering.tapped

    def deliver(self, values: Sequence[Any]) -> None:
        gathering = self.plan.gathering
        # The script may have told NumPy to raise on NaN, which is just what must be recorded.
        with self.measurer.fuse, np.errstate(all="ignore"):
            nothing = [None] * len(gathering.measures)
            results = nothing if self.before is None else gathering.results(self.run, self.before, values)
            self.measurer.record(self.plan, results)

    def fail(self, error: tf.errors.OpError) -> None:
        """The run computes the ingredients anyway, so fetching them cannot have caused it."""
