"""Gives a function of today the parameter list that it had when legacy code was written."""

import functools
import inspect
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import Parameter, Signature
from typing import Any

_SENTINEL = "_sentinel"
_ANY_ARGUMENTS = inspect.signature(lambda *args, **kwargs: None)


@dataclass(frozen=True, eq=False)
class OldSignature:
    """How a function's old parameters differ from today's. Today's keywords keep working."""

    # Parameters that came later, and so have no position.
    newer: tuple[str, ...] = ()
    # The same, but also left out of `inspect.signature`, for old libraries that compare it with their own.
    hidden: tuple[str, ...] = ()
    # Parameter -> (the one that it followed, its default), for those that moved or sank into **kwargs.
    placed: Mapping[str, tuple[str, object]] = field(default_factory=dict)
    # Old keyword -> today's, or None if it no longer has an effect.
    renamed: Mapping[str, str | None] = field(default_factory=dict)
    # Parameter -> its old default.
    defaults: Mapping[str, object] = field(default_factory=dict)
    # Whether the parameters that are keyword-only today could also be given by position.
    positional_options: bool = False
    # Whether a first parameter `_sentinel` refused all positional arguments.
    has_sentinel: bool = False

    def restore(self, function: Callable[..., Any]) -> Callable[..., Any]:
        try:
            today = inspect.signature(function)
        except ValueError:  # older NumPy gives no signature for a compiled function
            today = _ANY_ARGUMENTS
        # An installed release may be old enough to still have the keyword.
        renamed = {old: new for old, new in self.renamed.items() if old not in today.parameters}
        parameters = self._old_parameters(today)
        order, todays_order = _positional(parameters), _positional(list(today.parameters.values()))
        # Arguments stay positional as far as the two orders agree, since decorators may count on that.
        pairs = enumerate(itertools.zip_longest(order, todays_order))
        agreed = next((position for position, (old, new) in pairs if old != new), None)
        name = getattr(function, "__name__", "The function")

        @functools.wraps(function)
        def restored(*args: Any, **kwargs: Any) -> Any:
            if agreed is not None and len(args) > agreed:
                args, kwargs = args[:agreed], _by_keyword(name, order, args, kwargs, agreed)
            if self.has_sentinel and kwargs.pop(_SENTINEL, None) is not None:
                keywords = ", ".join(f"{each}=..." for each in todays_order[:2])
                raise ValueError(f"Name the arguments, as in {name}({keywords}).")
            for old, new in renamed.items():
                value = kwargs.pop(old, None)
                if new and value is not None:
                    kwargs[new] = value
            for parameter, default in self.defaults.items():
                if parameter not in order[: len(args)]:
                    kwargs.setdefault(parameter, default)
            return function(*args, **kwargs)

        old_names = {new: old for old, new in renamed.items()}
        shown = [each.replace(name=old_names.get(each.name, each.name)) for each in parameters]
        return with_signature(restored, today.replace(parameters=shown))

    def _old_parameters(self, today: Signature) -> list[Parameter]:
        """In their old order and with their old defaults, but under today's names."""
        parameters = [
            parameter.replace(kind=self._old_kind(parameter), default=self.defaults.get(name, parameter.default))
            for name, parameter in today.parameters.items()
            if name not in self.placed and name not in self.hidden
        ]
        for name, (predecessor, default) in self.placed.items():
            position = [parameter.name for parameter in parameters].index(predecessor) + 1
            parameters.insert(position, Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=default))
        if self.has_sentinel:
            parameters.insert(0, Parameter(_SENTINEL, Parameter.POSITIONAL_OR_KEYWORD, default=None))
        return sorted(parameters, key=lambda parameter: parameter.kind)

    def _old_kind(self, parameter: Parameter) -> Any:
        if parameter.name in self.newer:
            return Parameter.KEYWORD_ONLY
        if self.positional_options and parameter.kind is Parameter.KEYWORD_ONLY:
            return Parameter.POSITIONAL_OR_KEYWORD
        return parameter.kind


POSITIONAL_OPTIONS = OldSignature(positional_options=True)


def with_signature(wrapper: Callable[..., Any], signature: Signature) -> Callable[..., Any]:
    """Has both Python's and TensorFlow's introspection report `signature` for `wrapper`."""
    # TensorFlow's would look past the wrapper, to the function that this attribute holds.
    vars(wrapper).pop("_tf_decorator", None)
    vars(wrapper)["__signature__"] = signature
    return wrapper


def _positional(parameters: list[Parameter]) -> list[str]:
    return [each.name for each in parameters if each.kind <= Parameter.POSITIONAL_OR_KEYWORD]


def _by_keyword(
    function: str, order: list[str], args: tuple[Any, ...], kwargs: dict[str, Any], start: int
) -> dict[str, Any]:
    """`kwargs`, and the positional arguments from `start` on under the names that `order` gives them."""
    if len(args) > len(order):
        raise TypeError(f"{function}() takes at most {len(order)} positional arguments, but {len(args)} were given")
    named = dict(zip(order[start:], args[start:], strict=False))
    if repeated := named.keys() & kwargs.keys():
        raise TypeError(f"{function}() got multiple values for argument {min(repeated)!r}")
    return named | kwargs
