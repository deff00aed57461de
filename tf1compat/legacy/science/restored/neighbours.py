"""What Pillow, scikit-learn, h5py and PyYAML have removed or changed. It imports none of them."""

import functools
import sys
from typing import Any

from tf1compat.legacy.science.adapters import Function, call_of, rewriting

dataset_value = property(lambda dataset: dataset[()])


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
    """The options went by position too, and a seed without shuffling was ignored."""

    @functools.wraps(initialize)
    def call(self: Any, n_splits: int = 3, shuffle: bool = False, random_state: Any = None) -> None:
        initialize(self, n_splits, shuffle=shuffle, random_state=random_state if shuffle else None)

    return call


def with_default_loader(load: Function) -> Function:
    """PyYAML 5's default, which builds Python's plain types but calls nothing."""

    def with_loader(stream: Any, Loader: Any = None) -> Any:
        return call_of(stream, Loader or sys.modules["yaml"].FullLoader)

    return rewriting(load, with_loader)
