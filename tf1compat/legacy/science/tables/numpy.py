"""What NumPy has removed or changed since 1.16."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import OldSignature
from tf1compat.legacy.table import Table, each, now_in, removed

_FUNCTIONS = f"{RESTORED}.numpy_functions"
_ARRAYS = f"{RESTORED}.numpy_arrays"
_PRINTING = f"{RESTORED}.numpy_printing"
_SORTING = f"{RESTORED}.numpy_sorting"
_TYPES = f"{RESTORED}.numpy_types"

_LIB_MODULES = "arraypad arraysetops function_base histograms index_tricks nanfunctions polynomial shape_base"
_TAKE_RAGGED_LISTS = """
    append argmax argmin array_split asanyarray average copy cumprod cumsum expand_dims flip insert ndim ones_like
    ravel repeat reshape roll shape size split squeeze take tile transpose zeros_like
"""
_FOURIER_TRANSFORMS = "fft fft2 fftn hfft ifft ifft2 ifftn ihfft irfft irfft2 irfftn rfft rfft2 rfftn"
_SCALAR_TYPES = "bool_ byte ubyte short ushort intc uintc int_ uint longlong ulonglong double longdouble"

_SHARED_METHODS = now_in(_ARRAYS, "newbyteorder ptp tostring")
_OLD_REPR = {"__repr__": f"{_PRINTING}:bare_repr"}
_OLD_FORMAT = each("__repr__ __str__", f"{_PRINTING}:in_old_format")
_BY_VALUE = f"{_TYPES}:scalars_by_value"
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
            **now_in("numpy.char", "chararray compare_chararrays"),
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
            **each("amax amin max mean min prod std var", f"{RESTORED}.numpy_reductions:reducing"),
            **each("atleast_1d atleast_2d", f"{_TYPES}:giving_list_of_any"),
            **each("atleast_3d broadcast_arrays gradient meshgrid", f"{_TYPES}:giving_list"),
            **each("ceil fix floor trunc", f"{_TYPES}:rounding_to_floats"),
            **each("allclose isclose kron", _BY_VALUE),
            **each("geomspace logspace", f"{_TYPES}:ends_in_double"),
            **each("histogram histogram_bin_edges", f"{_FUNCTIONS}:histogram"),
            **each("nanpercentile nanquantile percentile quantile", f"{_TYPES}:interpolating_in_double"),
            **each("array2string array_repr array_str", f"{_PRINTING}:in_old_format"),
            **now_in(_SORTING, "argpartition argsort partition"),
            **now_in(_TYPES, "can_cast choose clip einsum linspace polyval result_type select trapezoid where"),
            **now_in(
                _TYPES, count_nonzero="giving_int", nonzero="taking_scalars", trapz="trapezoid", unwrap="giving_double"
            ),
            **now_in(_FUNCTIONS, "array_equal delete fromstring issubdtype loadtxt set_printoptions setdiff1d sign"),
            **now_in(_FUNCTIONS, "bincount cross union1d unique"),
            **now_in(_FUNCTIONS, sum="summing_generators"),
            **now_in(_FUNCTIONS, bool="builtin_bool", long="builtin_int", __all__="star_names"),
        },
        "numpy.fft": each(_FOURIER_TRANSFORMS, f"{_TYPES}:in_double"),
        "numpy.lib._index_tricks_impl:AxisConcatenator": now_in(_TYPES, __getitem__="joining_scalars"),
        "numpy.lib._index_tricks_impl:nd_grid": now_in(_TYPES, __getitem__="grid"),
        "numpy.linalg": now_in(_FUNCTIONS, "eigvals solve")
        | now_in(_TYPES, "norm")
        | now_in("tf1compat.legacy.linalg.signs", "eigh svd")
        | {"eig": f"{_FUNCTIONS}:eig tf1compat.legacy.linalg.signs:eig"},
        "numpy.ma:MaskedArray": each(
            "__add__ __mul__ __pow__ __radd__ __rmul__ __rsub__ __rtruediv__ __sub__ __truediv__", _BY_VALUE
        ),
        "scipy.sparse:spmatrix": each("__mul__ __rmul__", _BY_VALUE),
        "scipy.sparse._base:_spbase": each("dot multiply", _BY_VALUE),
        "numpy.random": _RANDOM,
        "numpy.random:Generator": now_in(_FUNCTIONS, "dirichlet")
        | each("binomial multinomial", f"{RESTORED}.noted_calls:binomial_draws"),
        "numpy.random:RandomState": _RANDOM,
        "numpy:ndarray": {
            **each("__complex__ __float__ __int__", f"{_ARRAYS}:of_one_element"),
            **now_in(_ARRAYS, __bool__="false_if_empty"),
            **now_in(_SORTING, "argpartition argsort", partition="partition_in_place"),
            **now_in(_TYPES, "clip", nonzero="taking_scalars"),
            **_OLD_FORMAT,
        },
        **{f"numpy:{name}": _OLD_REPR for name in f"{_SCALAR_TYPES} csingle cdouble str_ bytes_".split()},
        **{f"numpy:{name}": _OLD_FORMAT for name in ("void", "datetime64", "timedelta64")},
        **each("numpy:half numpy:single", each("__repr__ __str__", f"{_PRINTING}:narrow_float_text")),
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
        "numpy.linalg": {"lstsq": OldSignature(defaults={"rcond": -1})},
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
