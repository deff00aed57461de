"""Public functions whose positional arguments, or whose result's name, changed after TensorFlow 1.15."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

Function = Callable[..., Any]


def _without(function: Function, newer: str) -> Function:
    """`function` with its parameter `newer`, which has since been put ahead of `name`, taken by keyword only."""
    parameters = dict(inspect.signature(function).parameters)
    last = parameters.pop(newer).replace(kind=inspect.Parameter.KEYWORD_ONLY)
    signature = inspect.Signature([*parameters.values(), last])

    @functools.wraps(function)
    def as_before(*args: Any, **kwargs: Any) -> Any:
        return function(**signature.bind(*args, **kwargs).arguments)

    return _with_signature(as_before, signature)


def _by_keyword(loss: Function) -> Function:
    """Scripts from before 1.0 pass logits, then labels. 1.15 refused that, and today it would swap the two."""
    guard = inspect.Parameter("_sentinel", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None)

    @functools.wraps(loss)
    def guarded(_sentinel: Any = None, *args: Any, **kwargs: Any) -> tf.Tensor:
        if _sentinel is not None:
            raise ValueError(f"Name the arguments, as in {loss.__name__}(labels=..., logits=...).")
        return loss(*args, **kwargs)

    return _with_signature(guarded, inspect.Signature([guard, *inspect.signature(loss).parameters.values()]))


def _naming_result(function: Function) -> Function:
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

    return _with_signature(named, signature)


def _with_signature(wrapper: Function, signature: inspect.Signature) -> Function:
    # TensorFlow's own introspection would look past the wrapper, to the function that this attribute holds.
    vars(wrapper).pop("_tf_decorator", None)
    vars(wrapper)["__signature__"] = signature
    return wrapper


adjust_jpeg_quality = _without(tf.image.adjust_jpeg_quality, "dct_method")
numpy_function = _without(tf.numpy_function, "stateful")
scatter_nd = _without(tf.scatter_nd, "bad_indices_policy")
tensor_scatter_nd_add = _without(tf.tensor_scatter_nd_add, "bad_indices_policy")
tensor_scatter_nd_sub = _without(tf.tensor_scatter_nd_sub, "bad_indices_policy")
top_k = _without(tf.nn.top_k, "index_type")

sigmoid_cross_entropy_with_logits = _by_keyword(tf.nn.sigmoid_cross_entropy_with_logits)
softmax_cross_entropy_with_logits = _by_keyword(tf.nn.softmax_cross_entropy_with_logits)
sparse_softmax_cross_entropy_with_logits = _by_keyword(tf.nn.sparse_softmax_cross_entropy_with_logits)

linspace = _naming_result(tf.linspace)
random_uniform = _naming_result(tf.random_uniform)
tensordot = _naming_result(tf.tensordot)
