"""`keras.legacy.interfaces`: decorators that let a function take the arguments of Keras 1."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

__all__ = [
    "generate_legacy_interface",
    "legacy_add_weight_support",
    "legacy_generator_methods_support",
    "legacy_get_updates_support",
    "legacy_model_constructor_support",
]

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
# The positional arguments (with `self`), the keywords, and which (old, new) names were converted.
Arguments = tuple[Any, dict[str, Any], list[tuple[str, str]]]


def generate_legacy_interface(
    allowed_positional_args: Iterable[str] | None = None,
    conversions: Iterable[tuple[str, str]] | None = None,
    preprocessor: Callable[[Any, dict[str, Any]], Arguments] | None = None,
    value_conversions: Mapping[str, Mapping[Any, Any]] | None = None,
    object_type: str = "class",
) -> Decorator:
    """A decorator that runs `preprocessor`, converts values by the old keyword, and then renames keywords."""
    renamings = list(conversions or ())
    most_positional = None if allowed_positional_args is None else len(list(allowed_positional_args))

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def converting(*args: Any, **kwargs: Any) -> Any:
            name = type(args[0]).__name__ if object_type == "class" else function.__name__
            if preprocessor:
                args, kwargs, _ = preprocessor(args, kwargs)
            if most_positional is not None and len(args) - 1 > most_positional:
                raise TypeError(f"{name} takes {most_positional} positional arguments, but got {len(args) - 1}.")
            for keyword, values in (value_conversions or {}).items():
                if keyword in kwargs:
                    kwargs[keyword] = values.get(kwargs[keyword], kwargs[keyword])
            for old, new in renamings:
                if old in kwargs and new in kwargs:
                    raise TypeError(f"{name} got both {new} and its Keras 1 spelling, {old}.")
                if old in kwargs:
                    kwargs[new] = kwargs.pop(old)
            return function(*args, **kwargs)

        return converting

    return decorate


def _without_constraints(args: Any, kwargs: dict[str, Any]) -> Arguments:
    """`get_updates(params, constraints, loss)` became `get_updates(loss, params)`."""
    kwargs.pop("constraints", None)
    if len(args) == 4:
        return (args[0], args[3], args[1]), kwargs, []
    if len(args) == 3 and isinstance(args[1], list | tuple):
        return args[:1], {**kwargs, "params": args[1]}, []
    return args, kwargs, []


def _shape_first(args: Any, kwargs: dict[str, Any]) -> Arguments:
    if len(args) > 1 and isinstance(args[1], list | tuple):
        return (args[0], kwargs.pop("name", None), *args[1:]), kwargs, []
    return args, kwargs, []


def _steps_from_samples(args: Any, kwargs: dict[str, Any]) -> Arguments:
    generator = args[1] if len(args) > 1 else kwargs.get("generator")
    if "samples_per_epoch" in kwargs:
        kwargs["samples_per_epoch"] //= getattr(generator, "batch_size", 1)
    return args, kwargs, []


legacy_get_updates_support = generate_legacy_interface(preprocessor=_without_constraints, object_type="method")
legacy_add_weight_support = generate_legacy_interface(preprocessor=_shape_first, object_type="method")
legacy_model_constructor_support = generate_legacy_interface(conversions=[("input", "inputs"), ("output", "outputs")])
legacy_generator_methods_support = generate_legacy_interface(
    conversions=[
        ("samples_per_epoch", "steps_per_epoch"),
        ("val_samples", "steps"),
        ("nb_epoch", "epochs"),
        ("nb_val_samples", "validation_steps"),
        ("nb_worker", "workers"),
        ("pickle_safe", "use_multiprocessing"),
        ("max_q_size", "max_queue_size"),
    ],
    preprocessor=_steps_from_samples,
    object_type="method",
)
