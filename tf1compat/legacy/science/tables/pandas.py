"""What pandas has removed since 0.25, and what it has changed since 1.3."""

from inspect import Parameter

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import POSITIONAL_OPTIONS, OldSignature
from tf1compat.legacy.table import Table, each, layered, now_in, removed

_ASSIGNMENT, _METHODS, _ORDER, _READING, _STATISTICS, _TIMES, _VIEWS = (
    f"{RESTORED}.pandas_{name}"
    for name in ("assignment", "methods", "order", "reading", "statistics", "times", "views")
)

# The methods that gave a copy, and can give a lazy one today.
_COPYING = (
    "add_prefix add_suffix apply asfreq astype bfill clip combine_first convert_dtypes drop drop_duplicates droplevel "
    "dropna explode ffill fillna filter infer_objects interpolate mask reindex reindex_like rename rename_axis "
    "reorder_levels replace reset_index round sample set_axis shift sort_index sort_values swaplevel take to_period "
    "to_timestamp transform truncate tz_convert tz_localize where"
)
# The methods that first joined a frame's columns of one type into one array.
_CONSOLIDATING = (
    "bfill clip describe drop drop_duplicates dropna ffill fillna filter query reindex replace sample select_dtypes "
    "take transpose"
)
_KEEPING_INDEX = "astype bfill clip cummax cummin cumprod cumsum diff drop ffill fillna interpolate replace shift where"
_STATISTICS_OF_ALL = "max mean median min prod sem skew std sum var"
_OF_WINDOWS = "mean median quantile sem skew std sum var"
_OF_GROUPS = "mean median prod sem std sum var"
_DATE_FIELDS = (
    "day day_of_week day_of_year dayofweek dayofyear days_in_month hour minute month quarter second weekday year"
)
_OWN_STATISTICS = f"{_STATISTICS}:taking_own_statistics"


def _with_inner_layers(*own: dict[str, str]) -> dict[str, str]:
    """The adapters of a frame or a series: those of both, around its `own`."""
    return layered(
        *own,
        each(_STATISTICS_OF_ALL, f"{_STATISTICS}:taking_level"),
        each("sort_index sort_values", f"{_ORDER}:ordering_ties"),
        now_in(_STATISTICS, groupby="grouping", pct_change="filling_before_change"),
        now_in(_METHODS, fillna="filling_by_method", replace="replacing_none_by_previous", shift="shifting_in_nan"),
        each("bfill ffill fillna replace", f"{_METHODS}:inferring_types"),
        each("asfreq resample", f"{_TIMES}:taking_old_frequencies"),
        each("apply astype infer_objects map", f"{_TIMES}:in_nanoseconds"),
        each("bfill clip ffill fillna interpolate mask replace where", f"{_ASSIGNMENT}:changing_in_place"),
        each(_COPYING, f"{_VIEWS}:copying"),
        now_in(_VIEWS, head="viewing_head", squeeze="viewing", tail="viewing_tail"),
        each("agg aggregate", _OWN_STATISTICS),
        each("__array__ to_numpy", f"{_VIEWS}:writable"),
        now_in(_VIEWS, __getitem__="selecting", __init__="wrapping_data", values="writable_values"),
        now_in(_TIMES, __init__="starting_in_nanoseconds"),
    )


_FRAME = layered(
    _with_inner_layers(
        each(f"{_STATISTICS_OF_ALL} corr cov kurt quantile rank", f"{_STATISTICS}:skipping_text"),
        now_in(_ORDER, join="joining", merge="merging"),
        now_in(_METHODS, interpolate="interpolating_numbers", stack="stacking_present"),
        now_in(_STATISTICS, pivot_table="pivoting"),
    ),
    now_in(_ASSIGNMENT, __setattr__="setting_by_attribute", __setitem__="setting_in_frame", insert="inserting_copy"),
    now_in(_VIEWS, __getattr__="selecting_by_attribute", T="viewing_transposed", transpose="viewing"),
    now_in(_VIEWS, items="viewing_columns", iterrows="viewing_rows", set_index="copying_index"),
    each("assign join merge query select_dtypes set_index", f"{_VIEWS}:copying"),
    each(_KEEPING_INDEX, f"{_VIEWS}:sharing_index"),
    each(_CONSOLIDATING, f"{_VIEWS}:consolidating"),
)
_SERIES = layered(
    _with_inner_layers(
        now_in(_METHODS, "between", __getitem__="taking_positions", __init__="empty_as_floats"),
        now_in(_ORDER, argsort="argsorting", value_counts="counting"),
        now_in(_TIMES, astype="casting_times"),
    ),
    now_in(_ASSIGNMENT, __setitem__="setting_in_series"),
    each(
        "__iadd__ __iand__ __ifloordiv__ __imod__ __imul__ __ior__ __ipow__ __isub__ __itruediv__ __ixor__",
        f"{_ASSIGNMENT}:operating_in_place",
    ),
    now_in(_VIEWS, to_frame="copying_outright"),
)
_FUNCTIONS = layered(
    each("read_csv read_table", f"{_READING}:reading_text"),
    each("read_csv read_excel read_table", f"{_READING}:keeping_none"),
    now_in(_METHODS, concat="ignoring_empty"),
    now_in(_ORDER, merge="merging"),
    now_in(_STATISTICS, pivot_table="pivoting"),
    now_in(_TIMES, to_datetime="parsing_each_date"),
    now_in(_READING, read_json="reading_json_text"),
    each("factorize unique", f"{_METHODS}:taking_lists"),
    each("to_datetime to_numeric", f"{_METHODS}:ignoring_errors"),
    each("date_range timedelta_range", f"{_TIMES}:taking_old_frequencies"),
    each(
        "bdate_range date_range read_csv read_excel read_json read_table timedelta_range to_datetime to_timedelta",
        f"{_TIMES}:in_nanoseconds",
    ),
    each("concat get_dummies merge to_datetime to_numeric", f"{_VIEWS}:copying"),
)
_GROUPS = now_in(_STATISTICS, apply="applying_to_groups", nth="nth_by_key", pct_change="filling_before_change")
_BY_NAME = each("agg aggregate transform", f"{_STATISTICS}:of_numbers_by_name {_OWN_STATISTICS}")
_SETTING = now_in(_ASSIGNMENT, __setitem__="setting_by_indexer")
_DATES = each(_DATE_FIELDS, f"{_TIMES}:with_wide_fields") | each("ceil floor round", f"{_TIMES}:taking_old_frequencies")
_DURATIONS = each("microseconds seconds", f"{_TIMES}:with_wide_fields")

_REMOVED_METHODS = {
    **now_in(_METHODS, "append as_matrix get_values ix"),
    **now_in(_STATISTICS, "mad"),
    **now_in(_METHODS, "iteritems"),
}
_WEEKS = each("week weekofyear", f"{_TIMES}:week")
_BY_POSITION = each(
    "all any drop dropna kurt max mean median min prod skew sort_values std sum var", POSITIONAL_OPTIONS
)
_TO_CSV = {"to_csv": OldSignature(renamed={"line_terminator": "lineterminator"}, positional_options=True)}

TABLE = Table(
    modules={"pandas.tools": (), "pandas.tools.plotting": ("pandas.plotting",)},
    moved={
        "pandas": now_in("datetime", "datetime") | now_in(_METHODS, "value_counts") | {"np": "numpy"},
        "pandas:DataFrame": _REMOVED_METHODS
        | now_in(_METHODS, "lookup")
        | now_in(_READING, "from_csv")
        | now_in("pandas", applymap="DataFrame.map"),
        "pandas:DatetimeIndex": _WEEKS,
        "pandas:Series": _REMOVED_METHODS
        | now_in(_METHODS, __float__="to_float", __int__="to_int", ravel="get_values")
        | now_in("pandas", is_monotonic="Series.is_monotonic_increasing"),
        "pandas.core.groupby:DataFrameGroupBy": now_in(_STATISTICS, fillna="fill_groups"),
        "pandas.core.groupby:SeriesGroupBy": now_in(_STATISTICS, fillna="fill_groups"),
        "pandas.core.indexes.accessors:DatetimeProperties": _WEEKS,
    },
    adapted={
        "pandas": _FUNCTIONS,
        "pandas:DataFrame": _FRAME,
        "pandas:DatetimeIndex": _DATES | now_in(_TIMES, __new__="making_in_nanoseconds"),
        "pandas:Index": now_in(_VIEWS, values="writable_labels"),
        "pandas:Series": _SERIES,
        "pandas:TimedeltaIndex": _DURATIONS,
        "pandas.core.groupby:DataFrameGroupBy": layered(
            each(f"{_OF_GROUPS} cumprod cumsum quantile skew", f"{_STATISTICS}:of_numbers"),
            now_in(_STATISTICS, __getitem__="selecting_several"),
            _BY_NAME,
            _GROUPS,
        ),
        "pandas.core.groupby:SeriesGroupBy": _GROUPS | _BY_NAME | now_in(_ORDER, value_counts="counting_in_groups"),
        "pandas.core.indexes.accessors:DatetimeProperties": _DATES,
        "pandas.core.indexes.accessors:TimedeltaProperties": _DURATIONS,
        "pandas.core.indexing:_AtIndexer": _SETTING,
        "pandas.core.indexing:_iAtIndexer": _SETTING,
        "pandas.core.indexing:_iLocIndexer": _SETTING | now_in(_VIEWS, __getitem__="locating"),
        "pandas.core.indexing:_LocIndexer": _SETTING | now_in(_VIEWS, __getitem__="locating"),
        "pandas.core.resample:Resampler": each(_OF_GROUPS, f"{_STATISTICS}:of_numbers") | _BY_NAME,
        "pandas.core.strings.accessor:StringMethods": now_in(_METHODS, replace="replacing_patterns"),
        "pandas.core.window:Expanding": each(_OF_WINDOWS, f"{_STATISTICS}:of_numbers"),
        "pandas.core.window:Rolling": each(_OF_WINDOWS, f"{_STATISTICS}:of_numbers")
        | now_in(_STATISTICS, count="counting_from_first")
        | each("agg aggregate", _OWN_STATISTICS),
    },
    signatures={
        "pandas": {"concat": POSITIONAL_OPTIONS, "get_dummies": OldSignature(defaults={"dtype": "uint8"})},
        "pandas:DataFrame": _BY_POSITION
        | _TO_CSV
        | {"pivot": OldSignature(placed={"index": ("self", Parameter.empty)}, positional_options=True)},
        "pandas:Series": _BY_POSITION | _TO_CSV,
        "pandas.core.strings.accessor:StringMethods": each("rsplit split", POSITIONAL_OPTIONS),
    },
    not_restored=removed(
        {
            **each("DataFrame.get_value DataFrame.set_value", "at", "pandas"),
            "pandas.Panel": "a DataFrame with a MultiIndex",
        }
    ),
)
