"""What NumPy has removed or changed since 1.16."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import Table, each, now_in, removed

_FUNCTIONS = f"{RESTORED}.numpy_functions"
_ARRAYS = f"{RESTORED}.numpy_arrays"
_SCALARS = f"{RESTORED}.numpy_scalars"

_LIB_MODULES = "arraypad arraysetops function_base histograms index_tricks nanfunctions polynomial shape_base"
_TAKE_RAGGED_LISTS = """
    amax amin append argmax argmin array_split asanyarray atleast_1d atleast_2d average clip copy cumprod cumsum
    expand_dims flip insert max mean min ndim ones_like prod ravel repeat reshape roll shape size split squeeze std take
    tile transpose var zeros_like
"""
_OPERATORS = "add and floordiv lshift mod mul or pow rshift sub xor"
_NARROW_INTEGERS = "byte ubyte short ushort"
_OTHER_SCALARS = "bool_ intc uintc int_ uint longlong ulonglong double csingle cdouble str_ bytes_"

_SHARED_METHODS = now_in(_ARRAYS, "newbyteorder ptp tostring")
_OLD_REPR = {"__repr__": f"{_SCALARS}:bare_repr"}
_WIDENING = {f"__{side}{name}__": f"{_SCALARS}:widening" for name in _OPERATORS.split() for side in ("", "r")}
_FLOAT_WIDENING = {
    f"__{side}{name}__": f"{_SCALARS}:widening_float"
    for name in ("add", "floordiv", "mod", "mul", "pow", "sub", "truediv")
    for side in ("", "r")
}
_RANDOM = each("choice permutation", f"{_ARRAYS}:taking_ragged_lists")

TABLE = Table(
    modules={
        **{f"numpy.lib.{name}": ("numpy",) for name in f"{_LIB_MODULES} twodim_base type_check ufunclike".split()},
        "numpy.dual": ("numpy.linalg", "numpy.fft"),
        "numpy.fft.helper": ("numpy.fft",),
        "numpy.lib": ("numpy",),
        "numpy.lib.npyio": ("numpy",),
        "numpy.lib.stride_tricks": ("numpy",),
        "numpy.linalg.linalg": ("numpy.linalg",),
        "numpy.testing.utils": ("numpy.testing",),
    },
    moved={
        "numpy": {
            **now_in("builtins", "bool complex float int object str", long="int", unicode="str"),
            **now_in("numpy", Inf="inf", Infinity="inf", PINF="inf", infty="inf", NAN="nan", NaN="nan"),
            **now_in("numpy", bool8="bool_", int0="intp", uint0="uintp", object0="object_", void0="void"),
            **now_in("numpy", float_="float64", longfloat="longdouble", singlecomplex="complex64"),
            **now_in("numpy", cfloat="complex128", complex_="complex128"),
            **now_in("numpy", clongfloat="clongdouble", longcomplex="clongdouble"),
            **now_in("numpy", bytes0="bytes_", string_="bytes_", str0="str_", unicode_="str_", typeDict="sctypeDict"),
            **now_in("numpy", alltrue="all", sometrue="any", cumproduct="cumprod", product="prod", round_="round"),
            **now_in("numpy", mat="asmatrix", row_stack="vstack", trapz="trapezoid"),
            **now_in("numpy.char", "compare_chararrays"),
            **now_in("numpy.exceptions", "AxisError ComplexWarning ModuleDeprecationWarning RankWarning"),
            **now_in("numpy.exceptions", "TooHardError VisibleDeprecationWarning"),
            **now_in("numpy.lib.array_utils", "byte_bounds"),
            **now_in("numpy.lib.npyio", "DataSource"),
            **now_in("numpy.rec", "format_parser"),
            **now_in("ast", safe_eval="literal_eval"),
            **now_in("pickle", "loads"),
            **now_in(_FUNCTIONS, "alen asfarray asscalar cast in1d issubclass_ issubsctype msort sctypes"),
            "math": "math",
            "warnings": "warnings",
        },
        "numpy.core": now_in("numpy", defchararray="char", records="rec"),
        "numpy:ndarray": _SHARED_METHODS | now_in(_ARRAYS, "itemset"),
        "numpy:generic": _SHARED_METHODS,
    },
    constants={"numpy": {"NINF": float("-inf"), "NZERO": -0.0, "PZERO": 0.0}},
    adapted={
        "numpy": {
            **each(_TAKE_RAGGED_LISTS, f"{_ARRAYS}:taking_ragged_lists"),
            **each("column_stack concatenate dstack hstack stack vstack", f"{_ARRAYS}:joining_any_iterable"),
            **each("save savez savez_compressed", f"{_ARRAYS}:saving_ragged_lists"),
            **now_in(_ARRAYS, "array asarray"),
            **now_in(_FUNCTIONS, "delete fromstring issubdtype linspace loadtxt set_printoptions unique"),
            **now_in(_FUNCTIONS, sum="summing_generators"),
            **now_in(_FUNCTIONS, bool="builtin_bool", long="builtin_int", __all__="star_names"),
        },
        "numpy.linalg": now_in("tf1compat.legacy.linalg.signs", "eig eigh svd"),
        "numpy.random": _RANDOM,
        "numpy.random:RandomState": _RANDOM,
        "numpy:ndarray": {
            **each("__complex__ __float__ __int__", f"{_ARRAYS}:of_one_element"),
            **now_in(_ARRAYS, __bool__="false_if_empty"),
        },
        **{f"numpy:{name}": _OLD_REPR | _WIDENING for name in _NARROW_INTEGERS.split()},
        **{f"numpy:{name}": _OLD_REPR | _FLOAT_WIDENING for name in ("half", "single")},
        **{f"numpy:{name}": _OLD_REPR for name in _OTHER_SCALARS.split()},
    },
    signatures={
        "numpy": {
            **each("histogram histogram2d histogramdd", OldSignature(renamed={"normed": "density"})),
            **each("nanpercentile nanquantile percentile quantile", OldSignature(renamed={"interpolation": "method"})),
            **each("genfromtxt loadtxt", OldSignature(defaults={"encoding": "bytes"})),
            "corrcoef": OldSignature(renamed={"bias": None, "ddof": None}),
            "load": OldSignature(defaults={"allow_pickle": True}),
            "reshape": OldSignature(renamed={"newshape": "shape"}),
            "save": OldSignature(renamed={"fix_imports": None}),
            "unravel_index": OldSignature(renamed={"dims": "shape"}),
        },
    },
    not_restored=removed(
        {
            **each("fv ipmt irr mirr nper npv pmt ppmt pv rate", "the numpy-financial package", "numpy"),
            **each("mafromtxt ndfromtxt recfromcsv recfromtxt", "numpy.genfromtxt", "numpy"),
            **each("issctype maximum_sctype nbytes obj2sctype sctype2char sctypeNA typeNA", "numpy.dtype", "numpy"),
            **each("deprecate deprecate_with_doc", "warnings.warn", "numpy"),
            **each("geterrobj seterrobj", "numpy.errstate", "numpy"),
            **each("lookfor source who", "the inspect module", "numpy"),
            **each("numpy.Tester numpy.testing.Tester numpy.testing.run_module_suite", "pytest"),
            **each("add_docstring add_newdoc add_newdoc_ufunc", "an assignment to __doc__", "numpy"),
            **each("get_array_wrap set_numeric_ops", "a subclass with __array_ufunc__", "numpy"),
            "numpy.int_asbuffer": "ctypes.string_at",
            "numpy.MachAr": "numpy.finfo",
            "numpy.compat": "Python's own names",
            "numpy.core.umath_tests": "numpy.einsum or numpy.matmul",
            "numpy.disp": "print",
            "numpy.fastCopyAndTranspose": "x.T.copy()",
            "numpy.find_common_type": "numpy.result_type",
            "numpy.set_string_function": "numpy.set_printoptions",
        }
    ),
)
