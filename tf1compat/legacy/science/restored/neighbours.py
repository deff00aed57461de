"""What Pillow, scikit-learn, h5py and PyYAML have removed or changed. It imports none of them."""

import contextlib
import functools
import inspect
import os
import sys
from typing import Any

from tf1compat.legacy.science.adapters import Function, call_of, rewriting
from tf1compat.legacy.signatures import with_signature


def getsize(font: Any, text: str, *arguments: Any, **keywords: Any) -> tuple[int, int]:
    left, _, right, bottom = font.getbbox(text, *arguments, **keywords)
    return right - min(left, 0), bottom


def textsize(draw: Any, text: str, font: Any = None, spacing: int = 4, **keywords: Any) -> tuple[int, int]:
    return draw.textbbox((0, 0), text, font, spacing=spacing, **keywords)[2:]


def get_feature_names(vectorizer: Any) -> list[str]:
    return list(vectorizer.get_feature_names_out())


def linear_assignment(X: Any) -> Any:
    """The (row, column) pairs of the cheapest assignment."""
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    return np.column_stack(linear_sum_assignment(np.atleast_2d(X)))


def folding(initialize: Function) -> Function:
    """Restores `KFold`'s positional options, and its ignoring of `random_state` without `shuffle`."""

    @functools.wraps(initialize)
    def call(self: Any, n_splits: int = 3, shuffle: bool = False, random_state: Any = None) -> None:
        initialize(self, n_splits, shuffle=shuffle, random_state=random_state if shuffle else None)

    return with_signature(call, inspect.signature(call, follow_wrapped=False))


def with_default_loader(load: Function) -> Function:
    """PyYAML 5's default, which builds Python's plain types but calls nothing."""

    def with_loader(stream: Any, Loader: Any = None) -> Any:
        return call_of(stream, Loader or sys.modules["yaml"].FullLoader)

    return rewriting(load, with_loader)


def opening_for_writing(initialize: Function) -> Function:
    """With no mode, h5py opened a file for writing if it could, and made one that was missing."""

    @functools.wraps(initialize)
    def call(self: Any, name: Any, mode: str | None = None, *arguments: Any, **keywords: Any) -> None:
        if mode is None and isinstance(name, str | bytes | os.PathLike):
            with contextlib.suppress(OSError):
                return initialize(self, name, "a", *arguments, **keywords)
        return initialize(self, name, mode or "r", *arguments, **keywords)

    return call


def weighting_classes(compute: Function) -> Function:
    """Lets `compute_class_weight` take positional arguments, and lists."""
    import numpy as np

    def as_arrays(class_weight: Any, classes: Any, y: Any) -> Any:
        return call_of(class_weight, classes=np.asarray(classes), y=np.ravel(y))

    return rewriting(compute, as_arrays)


def taking_any_range(initialize: Function) -> Function:
    """Lets `MinMaxScaler` take its `feature_range` as a list."""

    def as_tuple(self: Any, feature_range: Any = (0, 1), copy: bool = True, **keywords: Any) -> Any:
        return call_of(self, tuple(feature_range), copy=copy, **keywords)

    return rewriting(initialize, as_tuple)


def unscaling_vectors(inverse_transform: Function) -> Function:
    """Lets `StandardScaler.inverse_transform` take any shape, such as a flat array of predictions."""

    @functools.wraps(inverse_transform)
    def call(scaler: Any, X: Any, copy: Any = None) -> Any:
        try:
            return inverse_transform(scaler, X, copy)
        except ValueError:
            scaled = sys.modules["numpy"].asarray(X) * (scaler.scale_ if scaler.with_std else 1)
            return scaled + (scaler.mean_ if scaler.with_mean else 0)

    return call


def stable_names(names: list[str]) -> list[str]:
    """Leaves the experimental `Halving...` searches out of `import *`, which fails on them."""
    return [name for name in names if not name.startswith("Halving")]
