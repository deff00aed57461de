"""Parts of `tf.data` whose elements have changed since 1.15."""

import functools
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import script_ops

from tf1compat.patching import patch

_Function = Callable[..., Any]
_DATASET = "tensorflow.python.data.ops.dataset_ops:DatasetV2"

_is_resampling = ContextVar("is_resampling", default=False)


def install() -> None:
    reason = "resampling went on until both of its sources were empty"
    patch(f"{_DATASET}.rejection_resample", reason, _resampling)
    patch(f"{_DATASET}.sample_from_datasets", reason, lambda sample: staticmethod(_sampling_to_the_end(sample)))
    patch(
        f"{_DATASET}.from_generator",
        "NumPy converted what a generator yielded",
        lambda make: staticmethod(_converting_with_numpy(make)),
    )


def _resampling(resample: _Function) -> _Function:
    @functools.wraps(resample)
    def rejection_resample(*args: Any, **kwargs: Any) -> Any:
        token = _is_resampling.set(True)
        try:
            return resample(*args, **kwargs)
        finally:
            _is_resampling.reset(token)

    return rejection_resample


def _sampling_to_the_end(sample: _Function) -> _Function:
    @functools.wraps(sample)
    def sample_from_datasets(*args: Any, **kwargs: Any) -> Any:
        if _is_resampling.get():
            kwargs["stop_on_empty_dataset"] = False
        return sample(*args, **kwargs)

    return sample_from_datasets


def _converting_with_numpy(make: _Function) -> _Function:
    """Today a single output of unknown shape goes through `convert_to_tensor`, which refuses 1.0 as an integer."""

    @functools.wraps(make)
    def from_generator(generator: Any, output_types: Any = None, *args: Any, **kwargs: Any) -> Any:
        def converted(*arguments: Any) -> Iterator[Any]:
            for value in generator(*arguments):
                yield script_ops.FuncRegistry._convert(value, output_types.as_numpy_dtype)

        is_single = callable(generator) and isinstance(output_types, tf.DType) and output_types != tf.string
        return make(converted if is_single else generator, output_types, *args, **kwargs)

    return from_generator
