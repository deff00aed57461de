"""The names that NumPy has removed since 1.18."""
import json
import pickle
import numpy as np
from numpy import NaN, mat
from numpy.lib.arraysetops import isin
from numpy.lib.function_base import average

grid = np.array([[3, 1], [2, 5]], np.int16)
edited = grid.copy()
edited.itemset(1, 7)
edited.itemset((1, 0), 8)
edited.itemset(1, 1, 9)
starred = {"__name__": __name__}
exec("from numpy import *", starred)
TYPES = """bool8 bytes0 cfloat clongfloat complex_ float_ int0 longcomplex longfloat object0 singlecomplex str0 string_ uint0
unicode_ void0"""
VALUES = "Inf Infinity NAN NINF NZERO NaN PINF PZERO infty"

print("RESULT", json.dumps({
    "builtins": [np.bool is bool, np.complex is complex, np.float is float, np.int is int, np.long is int, np.object is object, np.str is str, np.unicode is str],
    "types": [np.dtype(getattr(np, name)).str for name in TYPES.split()],
    "values": [repr(getattr(np, name)) for name in VALUES.split()] + [repr(NaN)],
    "reductions": [repr(each(grid)) for each in (np.alltrue, np.sometrue, np.product, np.cumproduct, np.msort, np.trapz)],
    "alen": [np.alen(each) for each in (grid, [1, 2, 3], 4, np.array(4), "ab")],
    "asfarray": [str(np.asfarray([1], *dtype).dtype) for dtype in ((), ("float32",), ("int8",))],
    "asscalar": repr(np.asscalar(np.array([[2.5]]))),
    "cast": repr(np.cast["float32"]([1, 2])),
    "in1d": [np.in1d(grid, [1, 2]).tolist(), np.in1d(grid, [1], invert=True).tolist()],
    "kinds": [np.issubclass_(bool, int), np.issubclass_(1, int), np.issubsctype(grid, np.integer), np.issubsctype("f4", np.integer)],
    "mat": repr(mat("1 2; 3 4") * np.mat(grid)),
    "modules": [np.math.factorial(4), np.warnings.__name__, np.lib.pad([1], 1, "constant").tolist(), average([1, 2]), bool(isin(1, [1]))],
    "round_": np.round_(1.256, 2),
    "sctypes": {kind: [np.dtype(each).str for each in types] for kind, types in np.sctypes.items()},
    "loads": np.loads(pickle.dumps([1])),
    "warnings": [np.VisibleDeprecationWarning.__name__, np.ComplexWarning.__name__, np.RankWarning.__name__, np.AxisError.__name__],
    "itemset": edited.tolist(),
    "newbyteorder": grid.newbyteorder().tolist(),
    "ptp": [repr(grid.ptp()), grid.ptp(axis=0).tolist()],
    "tostring": [list(grid.tostring()), list(grid.tostring("F")), list(np.int16(258).tostring())],
    "star": [name in starred for name in ["mat", "Inf", "float_", "array", "sum", "any", "max", "min", "round", "abs", "int", "bool", "pow"]],
}))
