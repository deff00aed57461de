"""Adapters that leave a call as it is today, and give a note if its result can differ from the old one."""

import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from packaging.version import Version

from tf1compat.legacy.differences import Difference, science
from tf1compat.legacy.differences.numpy import BINOMIAL
from tf1compat.legacy.science.adapters import Function

_CORRECTS_BINOMIAL = Version(np.__version__) >= Version("2.5")


def _telling(difference: Difference, applies: Callable[[Mapping[str, Any]], Any]) -> Callable[[Function], Function]:
    """`applies` gets the arguments that the script gave, by name."""

    def adapt(function: Function) -> Function:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            result = function(*arguments, **keywords)
            if applies(signature.bind_partial(*arguments, **keywords).arguments):
                difference.tell()
            return result

        return call

    return adapt


def _option(given: Mapping[str, Any], name: str, default: Any = None) -> Any:
    return given.get(name, given.get("kwargs", {}).get(name, default))


def _has_nan(values: Any) -> bool:
    array = np.asarray(values)
    return array.dtype.kind == "f" and bool(np.isnan(array).any())


def _has_constant_slice(given: Mapping[str, Any]) -> bool:
    array, axis = np.asarray(given["a"]), given.get("axis", 0)
    return bool(array.size and array.ndim and np.any(array.min(axis) == array.max(axis)))


def _has_tied_groups(given: Mapping[str, Any]) -> bool:
    sizes = np.unique(np.asarray(given.get("groups")), return_counts=True)[1]
    # The old sort kept the order of ties in up to 16 values.
    return len(sizes) > 16 and len(set(sizes)) < len(sizes)


def _has_unequal_counts(given: Mapping[str, Any]) -> bool:
    left, right = np.asarray(given["u"]), np.asarray(given["v"])
    return bool(np.any((left != right) & (left != 0) & (right != 0)))


def _has_restored_step(given: Mapping[str, Any]) -> bool:
    steps = [step[1] if isinstance(step, tuple | list) else step for step in given.get("steps", ())]
    kinds = {type(step).__name__ for step in steps}
    limits_words = any(hasattr(step, "build_analyzer") and getattr(step, "max_features", None) for step in steps)
    return limits_words or not kinds.isdisjoint({"GaussianMixture", "KMeans", "PCA", "TruncatedSVD"})


def _resizes_by_default(given: Mapping[str, Any]) -> bool:
    image = given["self"]
    return "resample" not in given and image.mode not in ("1", "P") and tuple(given["size"]) != image.size


def _loses_colour(image: Any) -> bool:
    return image.mode in ("RGB", "RGBA") and len({image.getchannel(band).tobytes() for band in "RGB"}) > 1


mannwhitneyu = _telling(science.MANN_WHITNEY, lambda given: "alternative" not in given)
rankdata = _telling(science.RANK_OF_NAN, lambda given: "nan_policy" not in given and _has_nan(given["a"]))
moments = _telling(science.MOMENTS_OF_CONSTANT, _has_constant_slice)
jaccard = _telling(science.JACCARD, _has_unequal_counts)
other_draws = _telling(science.OTHER_DRAWS, lambda _: True)
binomial_draws = _telling(BINOMIAL, lambda given: _CORRECTS_BINOMIAL and np.max(given["n"]) > 60)

logistic_regression = _telling(science.LOGISTIC_SOLVER, lambda given: given.get("solver") != "liblinear")
kernel_width = _telling(
    science.KERNEL_WIDTH,
    lambda given: "gamma" not in given and given.get("kernel", "rbf") in ("poly", "rbf", "sigmoid"),
)
mutual_information = _telling(science.MUTUAL_INFORMATION, lambda given: "average_method" not in given)
other_fit = _telling(science.OTHER_FIT, lambda _: True)
pipeline = _telling(science.PIPELINE, _has_restored_step)
default_folds = _telling(science.DEFAULT_FOLDS, lambda given: "n_splits" not in given)
group_folds = _telling(science.GROUP_FOLDS, _has_tied_groups)

convert = _telling(science.GREY, lambda given: given.get("mode") in ("L", "LA") and _loses_colour(given["self"]))
grayscale = _telling(science.GREY, lambda given: _loses_colour(given["image"]))
resize = _telling(science.RESIZE_FILTER, _resizes_by_default)
fit_image = _telling(science.FIT_FILTER, lambda given: "method" not in given)

frame_padding = _telling(
    science.FRAME_PADDING,
    lambda given: given.get("y") is not None and _option(given, "center", True) and not _option(given, "pad_mode"),
)
other_analysis = _telling(science.OTHER_ANALYSIS, lambda _: True)


def later_gym(make: Function) -> Function:
    """Tells before the call, which may be the first that fails."""

    @functools.wraps(make)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if Version(getattr(sys.modules["gym"], "__version__", "0")) >= Version("0.22"):
            science.LATER_GYM.tell()
        return make(*arguments, **keywords)

    return call
