"""Adapters that leave a call as it is today, and give a note if its result can differ from the old one."""

import functools
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from packaging.version import Version

from tf1compat.legacy.differences import science
from tf1compat.legacy.differences.calls import telling
from tf1compat.legacy.differences.numpy import BINOMIAL
from tf1compat.legacy.science.adapters import Function

_CORRECTS_BINOMIAL = Version(np.__version__) >= Version("2.5")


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


mannwhitneyu = telling(science.MANN_WHITNEY, lambda given: "alternative" not in given)
rankdata = telling(science.RANK_OF_NAN, lambda given: "nan_policy" not in given and _has_nan(given["a"]))
moments = telling(science.MOMENTS_OF_CONSTANT, _has_constant_slice)
jaccard = telling(science.JACCARD, _has_unequal_counts)
other_draws = telling(science.OTHER_DRAWS, lambda _: True)
binomial_draws = telling(BINOMIAL, lambda given: _CORRECTS_BINOMIAL and np.max(given["n"]) > 60)

logistic_regression = telling(science.LOGISTIC_SOLVER, lambda given: given.get("solver") != "liblinear")
kernel_width = telling(
    science.KERNEL_WIDTH,
    lambda given: "gamma" not in given and given.get("kernel", "rbf") in ("poly", "rbf", "sigmoid"),
)
mutual_information = telling(science.MUTUAL_INFORMATION, lambda given: "average_method" not in given)
other_fit = telling(science.OTHER_FIT, lambda _: True)
pipeline = telling(science.PIPELINE, _has_restored_step)
default_folds = telling(science.DEFAULT_FOLDS, lambda given: "n_splits" not in given)
group_folds = telling(science.GROUP_FOLDS, _has_tied_groups)

convert = telling(science.GREY, lambda given: given.get("mode") in ("L", "LA") and _loses_colour(given["self"]))
grayscale = telling(science.GREY, lambda given: _loses_colour(given["image"]))
resize = telling(science.RESIZE_FILTER, _resizes_by_default)
fit_image = telling(science.FIT_FILTER, lambda given: "method" not in given)

frame_padding = telling(
    science.FRAME_PADDING,
    lambda given: given.get("y") is not None and _option(given, "center", True) and not _option(given, "pad_mode"),
)
other_analysis = telling(science.OTHER_ANALYSIS, lambda _: True)


def later_gym(make: Function) -> Function:
    """Tells before the call, which may be the first that fails."""

    @functools.wraps(make)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if Version(getattr(sys.modules["gym"], "__version__", "0")) >= Version("0.22"):
            science.LATER_GYM.tell()
        return make(*arguments, **keywords)

    return call
