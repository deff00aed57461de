"""A rule stands in for one of TensorFlow's functions while a seeded graph is built, and keeps the ledger right.

It is called with the function itself and then that function's arguments.
"""

import functools
import inspect
import weakref
from collections.abc import Callable, Mapping
from types import FunctionType, SimpleNamespace
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.differences.difference import Difference
from tf1compat.legacy.seeds import ledger
from tf1compat.patching import patch, patch_in_place

Rule = Callable[..., Any]
# The function that a rule stands in for.
Today = Callable[..., Any]
# A number of ops, or a function that works it out from the call, whose attributes are the arguments.
Ops = int | Callable[[Any], int]

_signatures: weakref.WeakKeyDictionary[Today, inspect.Signature] = weakref.WeakKeyDictionary()


def adds(ops: Ops) -> Rule:
    """1.15 built that many more ops than today's function, or fewer if negative. They follow any draw in it."""

    def rule(function: Today, /, *args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        ledger.add(_number(ops, function, args, kwargs))
        return result

    return rule


def counts(ops: Ops) -> Rule:
    """1.15 built that many ops in all. For a function that draws nothing."""

    def rule(function: Today, /, *args: Any, **kwargs: Any) -> Any:
        ledger.bring_in(*args, *kwargs.values())
        with ledger.counted_as(_number(ops, function, args, kwargs)):
            return function(*args, **kwargs)

    return rule


def forwards_only(rule: Rule) -> Rule:
    """`rule` is right for the call itself. A gradient through what it builds loses the count."""

    def marking(function: Today, /, *args: Any, **kwargs: Any) -> Any:
        ledger.bring_in(*args, *kwargs.values())
        with ledger.standing_in():
            return rule(function, *args, **kwargs)

    return marking


def loses(difference: Difference, when: Callable[[Any], bool] = lambda call: True) -> Rule:
    """We do not know what 1.15 built for the calls that `when` picks. A draw within the function counts as later."""

    def rule(function: Today, /, *args: Any, **kwargs: Any) -> Any:
        if when(_call(function, args, kwargs)):
            ledger.lose_count(difference)
        return function(*args, **kwargs)

    return rule


def substituted(function: Any, module: str | None = None, /, **substitutes: Any) -> Today:
    """A copy of `function` whose own code finds `substitutes` among its globals, or in its global `module`."""
    names = function.__globals__
    if module is not None:
        substitutes = {module: SimpleNamespace(**vars(names[module]) | substitutes)}
    copy = FunctionType(function.__code__, names | substitutes, function.__name__, function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def in_control_flow(call: Any) -> bool:
    return tf.get_default_graph()._get_control_flow_context() is not None


def rank(argument: Any) -> int | None:
    """The rank of an argument that is a tensor, if it is known."""
    return argument.shape.rank if tf.is_tensor(argument) else None


def constants(*arguments: Any) -> int:
    """The ops that it takes to turn these arguments into tensors."""
    return sum(not (argument is None or tf.is_tensor(argument)) for argument in arguments)


def by_target(package: str, by_module: Mapping[str, Mapping[str, Rule]]) -> dict[str, Rule]:
    return {f"{package}.{module}:{name}": rule for module, rules in by_module.items() for name, rule in rules.items()}


def enforce(rules: Mapping[str, Rule], reason: str) -> None:
    """Applies each rule to its target, "module:function" or "module:Class.method"."""
    for target, rule in rules.items():
        # By the time a seed is set, TensorFlow and the script hold a plain function under many names.
        change = patch if "." in target.partition(":")[2] else patch_in_place
        change(target, reason, functools.partial(_under_rule, rule))


def _number(ops: Ops, function: Today, args: tuple[Any, ...], kwargs: dict[str, Any]) -> int:
    return ops if isinstance(ops, int) else ops(_call(function, args, kwargs))


def _call(function: Today, args: tuple[Any, ...], kwargs: dict[str, Any]) -> SimpleNamespace:
    if function not in _signatures:
        _signatures[function] = inspect.signature(function)
    call = _signatures[function].bind(*args, **kwargs)
    call.apply_defaults()
    return SimpleNamespace(**call.arguments)


def _under_rule(rule: Rule, function: Today) -> Callable[..., Any]:
    @functools.wraps(function)
    def ruled(*args: Any, **kwargs: Any) -> Any:
        return rule(function, *args, **kwargs) if ledger.is_kept() else function(*args, **kwargs)

    # Keras reads a layer's arguments without following `__wrapped__`.
    vars(ruled)["__signature__"] = inspect.signature(function)
    return ruled
