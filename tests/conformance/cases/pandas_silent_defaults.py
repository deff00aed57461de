# oracle: pandas==1.3.5 python-dateutil==2.8.2 pytz==2019.3
import json
import io
import pandas as pd
row = pd.Series([1., 2.], ["a", "b"])
row[0] = 7
out = {"str_replace": list(pd.Series(["a, b!"]).str.replace("[^a-z ]", "")),
       "set_by_position": row.tolist(),
       "nanoseconds": int(pd.to_datetime(pd.Series(["2019-01-01"])).astype("int64")[0]),
       "replace_dtype": str(pd.Series(["m", "f"]).replace({"m": 0, "f": 1}).dtype),
       "None_text": [str(v) for v in pd.read_csv(io.StringIO("a\nNone\nx\n")).a]}
print("RESULT " + json.dumps(out))
