# oracle: pandas==1.3.5 python-dateutil==2.8.2 pytz==2019.3
import json
import pandas as pd
out = {}
for name, derive in {"drop": lambda d: d.drop("y", axis=1), "columns": lambda d: d[["a", "b"]],
                         "astype": lambda d: d["a"].astype(float), "fillna": lambda d: d.fillna(0),
                         "reset_index": lambda d: d.reset_index(drop=True)}.items():
    frame = pd.DataFrame({"a": [1., 2.], "b": [10., 20.], "y": [0., 1.]})
    X = derive(frame).values
    X /= 10
    out[name] = frame.values.tolist()  # the frame must be as it was
print("RESULT " + json.dumps(out))
