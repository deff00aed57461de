"""A number that is worked out, with NumPy, from some of a run's tensors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import tensorflow.compat.v1 as tf

from tf1compat.graph import interception
from tf1compat.graph.control_flow import ControlFlow
from tf1compat.graph.dependencies import origin_of, own_read
from tf1compat.graph.execution import Execution
from tf1compat.graph.interception import Run
from tf1compat.logs.description import Legend


class Before(NamedTuple):
    """A variable as the run finds it."""

    variable: tf.Operation


class After(NamedTuple):
    """A variable as the run leaves it."""

    variable: tf.Operation


Ingredient: TypeAlias = tf.Tensor | Before | After


@dataclass(eq=False)
class Measure:
    curve: str
    legend: Legend
    ingredients: Sequence[Ingredient]
    # Given the ingredients' values. None is no row.
    compute: Callable[..., Any]


class Gathering:
    """How one kind of run yields the ingredients of some measures."""

    def __init__(self, execution: Execution, measures: Sequence[Measure]) -> None:
        control_flow = ControlFlow()
        self.measures = measures
        self._sources: dict[str, dict[str, tf.Tensor]] = {
            how: {} for how in ("fed", "fetched", "tapped", "before", "after")
        }
        self._keys: dict[Measure, list[tuple[str, str]]] = {}
        for measure in measures:
            sources = [_source_of(each, execution, control_flow) for each in measure.ingredients]
            self._keys[measure] = [(how, tensor.name) for how, tensor in sources]
            for how, tensor in sources:
                self._sources[how][tensor.name] = tensor
        self.tensors, self.tapped = (list(self._sources[how].values()) for how in ("fetched", "tapped"))

    def read(self, run: Run, when: str) -> dict[str, Any]:
        reads = self._sources[when]
        return dict(zip(reads, interception.evaluate(run.session, [*reads.values()], {}), strict=True)) if reads else {}

    def results(self, run: Run, before: dict[str, Any], values: Sequence[Any]) -> list[Any]:
        """One for each measure. It is None if an ingredient lies in a branch that was not taken."""
        taps = zip(self._sources["tapped"], values[len(self.tensors) :], strict=True)
        found = {
            "fed": {name: run.feeds.get(tensor.ref()) for name, tensor in self._sources["fed"].items()},
            "fetched": dict(zip(self._sources["fetched"], values, strict=False)),
            "tapped": {name: iterations[-1] if iterations else None for name, iterations in taps},
            "before": before,
            "after": self.read(run, "after"),
        }
        arguments = ([found[how][name] for how, name in self._keys[measure]] for measure in self.measures)
        return [
            None if any(value is None for value in each) else measure.compute(*each)
            for measure, each in zip(self.measures, arguments, strict=True)
        ]


def _source_of(ingredient: Ingredient, execution: Execution, control_flow: ControlFlow) -> tuple[str, tf.Tensor]:
    if isinstance(ingredient, Before | After):
        return "before" if isinstance(ingredient, Before) else "after", own_read(ingredient.variable)
    if ingredient.name in execution.fed:
        return "fed", ingredient
    # A ref variable's read shares its memory, so a fetch could show what the run writes later.
    if (origin := origin_of(ingredient)).op.type in ("Variable", "VariableV2"):
        return "fed" if origin.name in execution.fed else "before", origin
    return "tapped" if control_flow.enclosing(ingredient) else "fetched", ingredient
