# oracle: scipy==1.1.0 pillow==6.2.2
"""The public functions and classes of NumPy 1.18 and SciPy 1.1, and NumPy's float constants."""

import importlib
import json

SCIPY = "integrate interpolate io linalg misc ndimage optimize signal sparse sparse.linalg spatial special stats"
MODULES = ["numpy", "numpy.fft", "numpy.linalg", "numpy.random", *("scipy." + name for name in SCIPY.split())]


def public_names(module):
    values = {name: getattr(module, name) for name in dir(module) if not name.startswith("_") and name != "test"}
    return " ".join(name for name, value in values.items() if callable(value) or isinstance(value, float))


print("RESULT", json.dumps({name: public_names(importlib.import_module(name)) for name in MODULES}))
