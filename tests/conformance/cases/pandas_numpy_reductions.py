# oracle: pandas==1.3.5 python-dateutil==2.8.2 pytz==2019.3
import json
import numpy as np
import pandas as pd
d = pd.DataFrame({"a": [1., 2, 3, 4], "b": [10., 20, 30, 40]})
out = {"standardized": ((d - np.mean(d)) / np.std(d)).values.tolist(),
       "min_max": ((d - np.min(d)) / (np.max(d) - np.min(d))).values.tolist(),
       "agg_std": d.groupby([0, 0, 1, 1]).agg(np.std).values.tolist()}
print("RESULT " + json.dumps(out))
