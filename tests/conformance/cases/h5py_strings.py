import json
import os
import tempfile

import h5py
import numpy as np

path = os.path.join(tempfile.mkdtemp(), "s.h5")
with h5py.File(path, "w") as f:
    f.create_dataset("n", data=np.array(["cat", "dog"], object), dtype=h5py.special_dtype(vlen=str))
with h5py.File(path, "r") as f:
    out = [int(name == "cat") for name in f["n"][:]]
print("RESULT " + json.dumps(out))
