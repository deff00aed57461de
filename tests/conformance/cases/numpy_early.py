# oracle: numpy==1.16.2
"""What NumPy still allowed in 1.16.2, which TensorFlow 1.15 also runs on."""
import json
import numpy as np

np.save("weights.npy", {"conv1": [1, 2]})
np.savez("rows.npz", rows=[[1], [2, 3]])
try:
    np.load("weights.npy", None, False)
except ValueError:
    refused = True
print("RESULT", json.dumps({
    "load": [np.load("weights.npy", encoding="latin1").item(), np.load("rows.npz")["rows"].tolist(), refused],
    "linspace": np.linspace(0, 1, 7 / 2).tolist(),
}))
