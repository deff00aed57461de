"""The order in which pandas 1.3 gave rows: among equal values, and after a merge."""

import functools
import inspect
from typing import Any

import numpy as np
import pandas as pd
from pandas.core.reshape.merge import _MergeOperation

from tf1compat.legacy.science.adapters import Function


def _for_old_sort(values: Any) -> Any:
    """NumPy's vector instructions order ties their own way. It has none for long doubles or objects."""
    if not isinstance(values.dtype, np.dtype) or values.dtype.kind not in "iuf":
        return values
    if isinstance(values, pd.Index):
        return values if values.is_unique else values.astype(object)
    return values.astype(np.longdouble)


def ordering_ties(sort: Function) -> Function:
    @functools.wraps(sort)
    def call(table: Any, *arguments: Any, **keywords: Any) -> Any:
        by = arguments[0] if arguments else keywords.get("by")
        is_by_several = table.index.nlevels > 1 if sort.__name__ == "sort_index" else isinstance(by, list) and by[1:]
        if keywords.get("key") is None and not is_by_several:
            keywords["key"] = _for_old_sort
        return sort(table, *arguments, **keywords)

    return call


def argsorting(argsort: Function) -> Function:
    """A missing value got -1, and the others their order among themselves."""

    @functools.wraps(argsort)
    def call(series: Any, *arguments: Any, **keywords: Any) -> Any:
        is_present, order = series.notna().to_numpy(), np.full(len(series), -1)
        order[is_present] = argsort(_for_old_sort(series[is_present]), *arguments, **keywords)
        return pd.Series(order, series.index, name=series.name)

    return call


def value_counts(
    values: Any,
    normalize: bool = False,
    sort: bool = True,
    ascending: bool = False,
    bins: Any = None,
    dropna: bool = True,
) -> Any:
    """The counts had the series's name, and their index had none."""
    series = pd.Series(values)
    counts = series.value_counts(normalize, False, bins=bins, dropna=dropna)
    if sort:
        counts = counts.sort_values(ascending=ascending, key=_for_old_sort)
    return counts.rename(series.name).rename_axis([None] * counts.index.nlevels)


def counting(_: Function) -> Function:
    return value_counts


def counting_in_groups(count: Function) -> Function:
    """Values that are equally common in a group came in their own order."""

    @functools.wraps(count)
    def call(groups: Any, normalize: bool = False, sort: bool = True, ascending: bool = False, **options: Any) -> Any:
        counts = count(groups, normalize, sort, ascending, **options)
        if counts.ndim == 2:
            return counts
        if groups.sort and options.get("bins") is None:
            counts = counts.sort_index()
        if groups.sort and sort:
            ranks = counts.groupby(level=list(range(counts.index.nlevels - 1)), dropna=False).ngroup()
            counts = counts.iloc[np.lexsort((counts if ascending else -counts, ranks))]
        return counts.rename(groups.obj.name)

    return call


class _MergeByFirstAppearance(_MergeOperation):
    """Rows of one key come together, and the keys in the order in which they first appear."""

    def _get_join_indexers(self) -> tuple[np.ndarray, np.ndarray]:
        left, right = super()._get_join_indexers()
        left = np.arange(len(self.left)) if left is None else left
        right = np.arange(len(self.right)) if right is None else right
        pairs = zip(self.left_join_keys, self.right_join_keys, strict=True)
        keys = pd.DataFrame(dict(enumerate(pd.concat(map(pd.Series, pair), ignore_index=True) for pair in pairs)))
        ranks = keys.groupby(list(keys), sort=False, dropna=False, observed=True).ngroup().to_numpy()
        order = np.lexsort((right, left, ranks[np.where(left >= 0, left, len(self.left) + right)]))
        return left[order], right[order]


def merging(merge: Function) -> Function:
    signature = inspect.signature(pd.merge)

    @functools.wraps(merge)
    def call(*arguments: Any, **keywords: Any) -> Any:
        given = signature.bind(*arguments, **keywords).arguments
        if given.get("how", "inner") not in ("inner", "outer") or given.get("sort"):
            return merge(*arguments, **keywords)
        given.pop("copy", None)
        return _MergeByFirstAppearance(**given).get_result()

    return call


def joining(join: Function) -> Function:
    @functools.wraps(join)
    def call(frame: Any, other: Any, on: Any = None, how: str = "left", *arguments: Any, **keywords: Any) -> Any:
        if on is None or how not in ("inner", "outer") or arguments or keywords.keys() - {"lsuffix", "rsuffix"}:
            return join(frame, other, on, how, *arguments, **keywords)
        suffixes = keywords.get("lsuffix", ""), keywords.get("rsuffix", "")
        return _MergeByFirstAppearance(frame, other, how, left_on=on, right_index=True, suffixes=suffixes).get_result()

    return call
