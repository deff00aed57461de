"""Gives a function's result the name that the script asked for."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.signatures import with_signature


def naming_the_result(function: Callable[..., Any]) -> Callable[..., Any]:
    """`name="z"` gives the tensor `z:0`, where today it may only be the scope of the result."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def named(*args: Any, **kwargs: Any) -> Any:
        arguments = signature.bind(*args, **kwargs).arguments
        if not arguments.get("name") or tf.executing_eagerly():
            return function(*args, **kwargs)
        with tf.name_scope(arguments["name"], values=list(arguments.values())) as scope:
            result = function(**{**arguments, "name": scope})
            return result if f"{result.op.name}/" == scope else tf.identity(result, scope)

    return with_signature(named, signature)
