# oracle: scipy==1.1.0 scikit-learn==0.19.2 pillow==6.2.2
"""Loose arguments that SciPy 1.1, scikit-learn 0.19 and h5py 2 put up with."""
import json
import warnings

import h5py
import numpy as np
from scipy import linalg, optimize, signal, sparse
from scipy.spatial import distance
from sklearn import datasets, metrics, preprocessing
from sklearn.model_selection import *
from sklearn.utils.class_weight import compute_class_weight

warnings.simplefilter("ignore")
rows = np.array([[1.0, 2.0, 4.0], [2.0, 1.0, 0.0]])
entries = sparse.dok_matrix((2, 2))
entries._update({(1, 0): 3})
scaler = preprocessing.StandardScaler().fit(rows[:, :1])
for name in ("first", "second"):
    with h5py.File("made.h5") as file:
        file[name] = 1
        held = sorted(file)

result = [
    distance.cosine(rows[:1], rows[1:]),
    distance.euclidean(rows.T[:, :1], rows.T[:, 1:]),
    optimize.minimize(lambda x: ((x - 1) ** 2).sum(), np.zeros((2, 1))).x,
    linalg.solve([[2, 0], [0, 4]], [1, 1], sym_pos=True),
    signal.firwin(3, 10, nyq=40),
    entries.toarray(),
    scaler.inverse_transform(rows[0]),
    preprocessing.MinMaxScaler([0, 2]).fit_transform(rows),
    compute_class_weight("balanced", [0, 1], [0, 1, 1]),
    metrics.f1_score([0, 1, 1], [0, 1, 0], None, 1, "macro"),
    datasets.make_moons(2, False)[0],
    held,
]
print("RESULT", json.dumps(result, default=lambda value: value.tolist()))
