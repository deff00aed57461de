"""The draws and signs that scikit-learn 1.0 gave."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from tf1compat.legacy.science.adapters import Function

_UNSET = object()
_STARTS = 10


@contextlib.contextmanager
def _overriding(model: Any, name: str, value: Any) -> Iterator[None]:
    """Only for one call, so that `get_params` and a pickle see what the script gave."""
    earlier = vars(model).get(name, _UNSET)
    setattr(model, name, value)
    try:
        yield
    finally:
        if earlier is _UNSET:
            delattr(model, name)
        else:
            setattr(model, name, earlier)


class _Unweighted(np.random.RandomState):
    """k-means now draws its first centres by the samples' weights, which takes other numbers from the generator."""

    def choice(self, a: Any, size: Any = None, replace: Any = True, p: Any = None) -> Any:
        return super().choice(a, size, replace)


def _unweighted(seed: Any) -> _Unweighted:
    return _Unweighted(check_random_state(seed)._bit_generator)


def drawing_centres(fit: Function) -> Function:
    """For the models that run k-means."""

    @functools.wraps(fit)
    def call(model: Any, *arguments: Any, **keywords: Any) -> Any:
        starts = _STARTS if model.n_init == "auto" and isinstance(model.init, str) else model.n_init
        with _overriding(model, "random_state", _unweighted(model.random_state)), _overriding(model, "n_init", starts):
            return fit(model, *arguments, **keywords)

    return call


def naming_algorithm(initialize: Function) -> Function:
    """`KMeans` had other names for its two algorithms, which find the same clusters."""

    @functools.wraps(initialize)
    def call(model: Any, *arguments: Any, **keywords: Any) -> None:
        if keywords.get("algorithm") in ("auto", "full"):
            keywords["algorithm"] = "lloyd"
        initialize(model, *arguments, **keywords)

    return call


def k_means(function: Function) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, random_state: Any = None, n_init: Any = _STARTS, **keywords: Any) -> Any:
        return function(*arguments, random_state=_unweighted(random_state), n_init=n_init, **keywords)

    return call


def _old_solver(model: Any, X: Any) -> str:
    shape, count = np.shape(X), model.n_components
    is_few = isinstance(count, int | np.integer) and len(shape) == 2 and 1 <= count < 0.8 * min(shape)
    return "randomized" if is_few and max(shape) > 500 else "full"


def signing_components(fit: Function) -> Function:
    """For `PCA` and `TruncatedSVD`. A component's sign made its largest score positive, not its largest loading."""

    @functools.wraps(fit)
    def call(model: Any, X: Any, *arguments: Any, **keywords: Any) -> Any:
        chooses = getattr(model, "svd_solver", None) == "auto" and not hasattr(X, "tocsr")
        # Without a copy the fit would overwrite `X`, whose scores are needed afterwards.
        with contextlib.ExitStack() as stack:
            if hasattr(model, "copy"):
                stack.enter_context(_overriding(model, "copy", True))
            if chooses:
                stack.enter_context(_overriding(model, "svd_solver", _old_solver(model, X)))
            result = fit(model, X, *arguments, **keywords)
        scores = np.asarray(model.transform(X) if result is model else result)
        signs = np.where(scores[np.abs(scores).argmax(0), np.arange(scores.shape[1])] < 0, -1, 1).astype(scores.dtype)
        model.components_ = model.components_ * signs[:, None]
        return model if result is model else result * signs

    return call


def ordering_ties_among_words(fit: Function) -> Function:
    """Among equally common words, NumPy's sort decides which ones `max_features` keeps."""

    @functools.wraps(fit)
    def call(vectorizer: Any, *arguments: Any, **keywords: Any) -> Any:
        limit = vectorizer._limit_features

        def limit_by_old_sort(counts: Any, *arguments: Any, **keywords: Any) -> Any:
            # NumPy still sorts long doubles as it used to sort everything.
            return limit(counts.astype(np.longdouble), *arguments, **keywords).astype(counts.dtype)

        with _overriding(vectorizer, "_limit_features", limit_by_old_sort):
            return fit(vectorizer, *arguments, **keywords)

    return call
