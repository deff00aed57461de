"""TPUEstimator, for the scripts that use it on a CPU or GPU."""

import functools
import inspect
from typing import Any

from tensorflow_estimator.python.estimator.tpu import tpu_estimator

from tf1compat.legacy.estimator.tpu_only import refuse

__all__ = ["TPUEstimator"]


class TPUEstimator(tpu_estimator.TPUEstimator):
    """An Estimator that passes its batch size in `params`, and takes a TPUEstimatorSpec. `use_tpu` must be False."""

    # Keeps the signature.
    @functools.wraps(tpu_estimator.TPUEstimator.__init__, assigned=())  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if inspect.signature(TPUEstimator).bind(*args, **kwargs).arguments.get("use_tpu", True):
            refuse("TPUEstimator with use_tpu=True")
        super().__init__(*args, **kwargs)
