"""The curves and scores that scikit-learn 1.0 gave."""

import functools
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, root_mean_squared_error
from sklearn.utils.multiclass import type_of_target

from tf1compat.legacy.science.adapters import Function, converting_result

_SMALLEST_PROBABILITY = 1e-15


def giving_numpy_score(function: Function) -> Function:
    """A score was a NumPy scalar, with methods such as `round` and `astype`."""
    return converting_result(function, lambda score: np.float64(score) if type(score) is float else score)


def giving_numpy_error(function: Function) -> Function:
    """The same for a regression's error, which had the type of the data."""

    @functools.wraps(function)
    def call(y_true: Any, y_pred: Any, *arguments: Any, **keywords: Any) -> Any:
        error = function(y_true, y_pred, *arguments, **keywords)
        is_narrow = all(getattr(each, "dtype", None) == np.float32 for each in (y_true, y_pred))
        return (np.float32 if is_narrow else np.float64)(error) if type(error) is float else error

    return call


def roc_auc_score(function: Function) -> Function:
    """Labels of one class were an error, which scripts catch in order to skip a batch. Today they give NaN."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        area = function(*arguments, **keywords)
        if np.isnan(area).any():
            raise ValueError("Only one class present in y_true, so the ROC curve has no area.")
        return area

    return call


def average_precision_score(function: Function) -> Function:
    """A class with no positive sample scored NaN, which `np.nanmean` leaves out. Today it scores 0."""

    @functools.wraps(function)
    def call(y_true: Any, y_score: Any, average: str | None = "macro", **keywords: Any) -> Any:
        if average == "macro":
            return np.mean(call(y_true, y_score, None, **keywords))
        scores = function(y_true, y_score, average=average, **keywords)
        if average == "samples" and np.ndim(y_true) == 2 and not np.all(np.sum(y_true, 1)):
            return np.float64(np.nan)
        return np.where(scores == 0, np.nan, scores)[()]

    return call


def roc_curve(function: Function) -> Function:
    """The first threshold was one above the highest score, where it is infinite today."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        false_rates, true_rates, thresholds = function(*arguments, **keywords)
        thresholds[0] = thresholds[1] + 1
        return false_rates, true_rates, thresholds

    return call


def precision_recall_curve(function: Function) -> Function:
    """The curve stopped once it had reached full recall."""

    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if "probas_pred" in keywords:
            keywords["y_score"] = keywords.pop("probas_pred")
        curve = function(*arguments, **keywords)
        start = np.count_nonzero(curve[1] == curve[1][0]) - 1
        precision, recall, thresholds = (each[start:] for each in curve)
        if not precision[0]:  # no sample is positive
            recall[0] = np.nan
        return precision, recall, thresholds

    return call


def log_loss(function: Function) -> Function:
    """Probabilities were clipped at 1e-15 whatever their type, and then scaled to a sum of one."""

    @functools.wraps(function)
    def call(y_true: Any, y_pred: Any, eps: Any = _SMALLEST_PROBABILITY, *arguments: Any, **keywords: Any) -> Any:
        given = np.asarray(y_pred)
        if eps == "auto" or given.dtype.kind not in "biuf":
            return function(y_true, y_pred, *arguments, **keywords)
        chances = np.clip(given.astype(float), eps, 1 - eps)
        if chances.ndim == 2 and chances.shape[1] > 1:
            chances /= chances.sum(1, keepdims=True)
        return function(y_true, chances, *arguments, **keywords)

    return call


def mean_squared_error(function: Function) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, squared: bool = True, **keywords: Any) -> Any:
        return (function if squared else root_mean_squared_error)(*arguments, **keywords)

    return call


def jaccard_similarity_score(y_true: Any, y_pred: Any, normalize: bool = True, sample_weight: Any = None) -> Any:
    """With one label a sample, it was the accuracy."""
    if type_of_target(y_true) != "multilabel-indicator":
        return np.float64(accuracy_score(y_true, y_pred, normalize=normalize, sample_weight=sample_weight))
    true, predicted = (
        np.asarray(each.toarray() if hasattr(each, "toarray") else each) != 0 for each in (y_true, y_pred)
    )
    shared, either = (true & predicted).sum(1), (true | predicted).sum(1)
    scores = np.where(either, shared / np.maximum(either, 1), 1.0)
    weights = np.ones(len(scores)) if sample_weight is None else sample_weight
    return np.average(scores, weights=weights) if normalize else np.dot(scores, weights)
