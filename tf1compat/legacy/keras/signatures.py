"""Gives a function of tf-keras the parameter list that it had in 2019."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Any


@dataclass(frozen=True)
class OldSignature:
    """How the old parameters differ from today's."""

    # Parameters that came later. They stay usable by keyword.
    newer: tuple[str, ...] = ()
    # Parameter -> (the one that it followed, its default), for those that moved or sank into **kwargs.
    placed: dict[str, tuple[str, object]] = field(default_factory=dict)
    # Today's name -> the old one.
    renamed: dict[str, str] = field(default_factory=dict)
    defaults: dict[str, object] = field(default_factory=dict)

    def restore(self, function: Callable[..., Any]) -> Callable[..., Any]:
        today = inspect.signature(function)
        old = self._applied_to(today)
        old_order, new_order = _positional(old), _positional(today)
        # Arguments stay positional as far as the orders agree, since decorators may count on that.
        agreed = next((i for i, pair in enumerate(zip(old_order, new_order, strict=False)) if len(set(pair)) > 1), None)
        new_names = {old_name: name for name, old_name in self.renamed.items()}

        @functools.wraps(function)
        def restored(*args: Any, **kwargs: Any) -> Any:
            old.bind_partial(*args, **kwargs)  # raises TypeError for surplus and repeated arguments
            kept = args[: len(new_order) if agreed is None else agreed]
            moved = dict(zip(old_order[len(kept) :], args[len(kept) :], strict=False))
            defaults = {name: value for name, value in self.defaults.items() if name not in old_order[: len(kept)]}
            keywords = defaults | moved | kwargs
            return function(*kept, **{new_names.get(name, name): value for name, value in keywords.items()})

        restored.__signature__ = old  # type: ignore[attr-defined]
        return restored

    def _applied_to(self, signature: inspect.Signature) -> inspect.Signature:
        parameters = [
            parameter.replace(
                name=self.renamed.get(name, name),
                kind=Parameter.KEYWORD_ONLY if name in self.newer else parameter.kind,
                default=self.defaults.get(name, parameter.default),
            )
            for name, parameter in signature.parameters.items()
            if name not in self.placed
        ]
        for name, (predecessor, default) in self.placed.items():
            position = [parameter.name for parameter in parameters].index(predecessor) + 1
            parameters.insert(position, Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=default))
        return signature.replace(parameters=sorted(parameters, key=lambda parameter: parameter.kind))


def _positional(signature: inspect.Signature) -> list[str]:
    return [name for name, each in signature.parameters.items() if each.kind is Parameter.POSITIONAL_OR_KEYWORD]
