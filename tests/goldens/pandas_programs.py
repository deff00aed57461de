# oracle: pandas==1.3.5 python-dateutil==2.8.2 pytz==2019.3
# ruff: noqa: E501
"""Generated pandas programs, for the three-way test. Each makes a frame `d`, may prepare it, and then uses it."""

import re

from generated_programs import main

PRELUDE = r"""
import datetime, io, pickle
import numpy as np, pandas as pd

def columns(size):
    draws = np.random.RandomState(size)
    return {
        "a": draws.randint(0, 8, size) / 2.0,
        "b": np.where(np.arange(size) % 3 == 1, np.nan, draws.randint(1, 99, size) / 4.0),
        "k": draws.randint(0, 3, size) * 2 % 3,
        "n": draws.randint(0, 9, size),
        "s": [["m", "f", "x y.", "M!"][each] for each in draws.randint(0, 4, size)],
        "t": ["2019-%02d-%02d 0%d:30" % (1 + each % 2, 1 + each * 3 % 7, each % 5) for each in range(size)],
    }
def mixed(size): return pd.DataFrame(columns(size))
def numbers(size): return pd.DataFrame({name: columns(size)[name] for name in "abkn"})
def floats(size): return pd.DataFrame({name: columns(size)[name] * 1.0 for name in "abkn"})
def from_array(size): return pd.DataFrame(np.column_stack([columns(size)[name] for name in "abkn"]), columns=list("abkn"))
def read(text, **options): return pd.read_csv(io.StringIO(text), **options)
def through_csv(frame, **options): return read(frame.to_csv(index=False), **options)
def lookup(): return pd.DataFrame({"k": [2, 5, 0, 2, 1], "s": ["f", "z", "m", "m", "f"], "v": [1.5, 2.5, 3.5, 4.5, 5.5]})
def store(target, key, value): target[key] = value
def shuffle(array): np.random.RandomState(0).shuffle(array)
def widen(group):
    group["w"] = group["a"] - group["a"].mean()
    return group
"""

# `<x|y>` stands for one of x and y, and `{NAME}` for one line of that list.
PARTS = {
    "MIXED": "mixed(<5|6|20>)\nthrough_csv(mixed(<5|20>))",
    "NUMERIC": "<numbers|floats|from_array>(<4|6>)\nthrough_csv(<numbers|floats>(5))",
    "ANY": "{MIXED}\n{NUMERIC}",
    "PREPARE": """pass
        pass
        pass
        d = d.<dropna()|fillna(0)|copy()|iloc[::-1]|sample(frac=1, random_state=0)|reset_index(drop=True)>
        d = d[d.n != 3]
        d["<a|c>"] = d.a * 2
        d.index = ["r%d" % i for i in range(len(d))]
        d.index = d.index * 2 + 1""",
    "DERIVED": """d.drop("<k|a>", axis=1).iloc[:, :2]
        d.drop(<"k", 1|columns=["n"]|d.index[0]|[]>)
        d[["a", "b"]]
        d.<copy()|fillna(0)|dropna()|dropna(axis=1)|reset_index(drop=True)|sort_index()|round(5)|ffill()|clip(-1, 99)>
        d.<astype(float)|rename(columns=str)|assign(z=1.0)|replace(77, 78)|reindex(d.index)|drop_duplicates()>
        d.<select_dtypes("float")|filter(["a", "b"])|add_prefix("")|shift(0)|where(d != 77)|infer_objects()>
        d.<set_index("k")|sort_values("n", kind="mergesort")|query("n != 77")|take(range(len(d)))|interpolate()>
        d.<iloc[1:3]|iloc[:, :2]|iloc[:3, :2]|iloc[:, [0, 1]]|iloc[[0, 1]]|head(3)|tail(3)|loc[:, "a":"b"]|loc[:, ["a"]]>
        d[<1:|:|d.n != 77|d.n != 3>]
        pd.<concat([d])|concat([d.a, d.b], axis=1)|concat([d, d.a.rename("z")], axis=1)|DataFrame(dict(a=d.a))>
        pd.<DataFrame(d)|DataFrame(d.values)|get_dummies(d, columns=["k"])>
        d.<join(d.a.rename("z"))|a.to_frame()|T.T>""",
    "COLUMN": """d["<a|b>"]
        d.<a|b>
        d.<loc[:, "a"]|iloc[:, 0]|iloc[0]|a[1:]|a.iloc[:3]|loc[d.index[1]]|a[d.n != 77]|a.head(3)>
        d.a.<copy()|astype(float)|fillna(0)|rename("z")|reset_index(drop=True)|dropna()|sort_index()|replace(77, 78)>
        pd.<Series(d.a)|Series(d.a.values)>""",
    "ARRAY": "x.values\nx.values\nx.to_numpy()\nnp.asarray(x)\nnp.array(x)",
    "WRITE_ARRAY": "X *= 2\nX[0] = 7\nshuffle(X)",
    "WRITE": """x.iloc[0] = 7
        x *= 2
        x[:] = 7
        x.fillna(7, inplace=True)
        X = {ARRAY}; {WRITE_ARRAY}
        X = {ARRAY}; {WRITE_ARRAY}""",
    "WRITE_PARENT": """d.<iloc[0, 0]|iat[0, 0]|loc[d.index[0], "a"]|at[d.index[0], "a"]|loc[d.n != 3, "a"]> = 7
        d["a"] = d["a"] + 1
        d["a"] += 1
        d.fillna(7, inplace=True)
        X = d.values; {WRITE_ARRAY}""",
    "VALUE": '7\n0.5\n"z"\nnp.nan\n2.0',
    "CHANGE": """d["<a|n>"][d.index[1]] = {VALUE}
        d.<a|n>[d.n != 3] = {VALUE}
        d["<a|n>"].<iloc[1]|loc[d.index[1]]|iloc[:2]> = {VALUE}
        d.loc[<d.index[1]|d.n != 3|d.index[:2]>, <"a"|"n"|"new"|["a", "n"]>] = {VALUE}
        d.iloc[<1|:2|[0, 2]>, <0|3|2:4>] = {VALUE}
        d.<at[d.index[1], "n"]|iat[1, 3]|at[d.index[1], "a"]> = <7|0.5|2.0>
        d.<iloc[1]|loc[d.index[1]]|loc["new"]> = <7|0.5>
        d[d.n == d.n.max()] = <0|0.5>
        d.<loc[:, "n"]|iloc[:, 3]|loc[:, "a"]> = <d.n / 2|d.n * 2|d.n * 1.0|d.n.astype(str)|d.n.values.astype("float32")>
        d.<loc[:, ["k", "n"]]|iloc[:, 2:4]> = d[["k", "n"]]<.values / 2|.values * 1.0| / 2>
        d.<loc[:, "n"]|iloc[:, 3]> = d.a.iloc[::-1]
        d["f"] = d.a.astype("float32"); d.<loc[d.n != 3, "f"]|at[d.index[1], "f"]|f[d.index[1]]> = <0.1|np.float64(0.1)>
        [column.fillna(0, inplace=True) for _, column in d.<items|iteritems>()]
        shuffle(d.set_index("n").index.values)
        d[["k", "n"]] = d[["k", "n"]]<.values / 2| / 2>
        d["b"].fillna(<0|d.b.mean()|"z"|method="ffill">, inplace=True)
        d.<n|a>.replace(<2, np.nan|[0, 1, 2], [5, 6, 7]|2, 0.5|2, "z">, inplace=True)
        d.<fillna("z"|fillna({"b": 1}|replace(2, 0.5|dropna(axis=0|sort_values("n"|drop("a", 1>, inplace=True)
        d.a.<clip(1, 2|where(d.a != 1, 9|mask(d.a == 1, 9>, inplace=True)
        [store(row, "a", 9) for _, row in d.iterrows()]
        d.<iloc[0]|loc[d.index[0]]>["a"] = 9
        d[d.n != 3]["a"] = 9
        x = d.<a|n>; x <*= 2|/= 2|-= 1>
        d.<a|n> <*= 2|/= 2>
        d.columns.values[0] = "z"; d.columns = list(d.columns.values)
        d["c"] = d["a"]; d["c"].values[0] = 9
        x = d.a * 1; d["c"] = x; x.values[0] = 9""",
    "CHANGE_TEXT": """d.s.replace(<{"m": 0, "f": 1, "x y.": 2, "M!": 3}|"m", "w"|["m", "f"], [0, 1]>, inplace=True)
        d.replace({"s": {"m": 0, "f": 1, "x y.": 2, "M!": 3}}, inplace=True)
        d.<loc[:, "s"]|iloc[:, 4]> = d.s.<str.len()|str.len().values|str.upper()|astype("category")>
        d.loc[d.s == "m", "s"] = 0
        d["s"][d.s == "m"] = 0
        d.loc[:, "t"] = pd.to_datetime(d.t)""",
    "KEY": '"k"\n"k"\n["k"]\n["k", "n"]\nd.n % 2\npd.cut(d.a, [-1, 1, 2, 9, 99])',
    "STATISTIC": "mean()\nsum()\nstd()\nvar()\nmedian()\nmin()\nmax()\ncount()\nprod()\nsem()\nskew()\nquantile(0.5)",
    "QUERY": """d.{STATISTIC}
        d.astype(object).<mean()|std()|sum()|max()>
        d.<mean|sum|max|std>(<1|axis=1>)
        d.<corr()|cov()|describe()|mode()|nunique()|mad()|rank()|cumsum()|isnull().any(1)|isnull().sum()|kurt()>
        d[["a", "b"]].<pct_change()|diff()|stack()|idxmax()|rolling(2).mean()|rolling(2).count()|ewm(span=2).mean()>
        d.b.<pct_change()|rank()|argmax()|argsort()|nlargest(2)|mad()|is_monotonic|between(1, 9, inclusive=True)>
        d.<rolling(2).mean()|expanding().sum()>
        d.groupby({KEY}).{STATISTIC}
        d.groupby({KEY}, <as_index|sort>=False).<mean()|sum()|size()|first()>
        d.groupby({KEY})<.a|["b"]|[["a", "b"]]|["a", "b"]>.<{STATISTIC}|nth(0)|cumsum()|head(1)|apply(list)|shift()>
        d.groupby({KEY}).<agg|transform>("<mean|sum|max>")
        d.groupby({KEY}).<cumsum()|cumcount()|ngroup()|nth(0)|last()|tail(1)|filter(lambda g: len(g) != 1)>
        d.groupby({KEY}).a.<agg(["mean", "std"])|agg(<sum|max|min>)|agg(np.<mean|std|var|sum|median>)|value_counts()>
        d.groupby({KEY}).apply(<len|widen|lambda g: g.k.sum()|lambda g: g.head(1)|lambda g: g.a * 2|lambda g: g.shape>)
        d.groupby("k").apply(lambda g: g.<copy()|fillna(0)|sort_values("n")|assign(z=1)|shift()|dropna()|drop("a", 1)>)
        d.groupby("k").<agg({"a": np.std, "b": [np.mean, max]})|agg(z=("b", np.var))|b.transform(np.std)|agg(np.mean)>
        d[["a", "b"]].<agg(np.std)|agg([np.mean, np.var])|apply(np.std)|rolling(3).agg(np.std)|b.agg(np.median)>
        d.pivot_table("b", "k", aggfunc=<np.std|np.sum|len|[np.mean, np.std]>)
        d.groupby("k")<.b|[["a", "b"]]>.apply(<np.std|np.mean|sum|max>)
        d.groupby({KEY}).a.apply(lambda g: <g - g.mean()|g.cumsum()|g.sort_values()|g.max()>)
        d.groupby({KEY}).b.<pct_change()|fillna(0)|fillna(method="ffill")>
        [(str(key), len(group)) for key, group in d.groupby(<"k"|["k"]>)]
        d.groupby(<"k"|["k"]>).get_group(d.k.iloc[0])
        d.<n|k|a>.value_counts(<|normalize=True|sort=False|ascending=True>)<|.reset_index()|.to_frame()|.index.tolist()>
        d.<sort_values("k")|sort_values("a", ascending=False)|sort_values(["k", "n"])|n.sort_values()|k.argsort()>
        d.<set_index("k").sort_index()|nlargest(3, "k")|sample(3, random_state=1)|drop_duplicates("k")|sort_values(["n"])>
        d.merge(lookup()[["k", "v"]], <on="k"|how="inner"|how="left"|how="right"|how="outer"|on="k", sort=True>)
        pd.merge(d, lookup(), left_on="<n|k>", right_on="k", how="<inner|outer|left>")
        pd.merge(d, lookup().set_index("k")[["v"]], left_on="k", right_index=True)
        d.join(lookup().set_index("k")[["v"]], on="k"<|, how="inner">)
        d.pivot_table(<"a", "k", "n"|index="k"|"b", "k", aggfunc="sum"|"a", "k", "n", fill_value=0>)
        d.drop_duplicates(["k", "n"]).pivot("k", "n", "a")
        d.set_index(["k", "n"]).<a.sum(level=0)|a.mean(level="n")>
        pd.<crosstab(d.k, d.n)|melt(d, "k", ["a", "b"])|get_dummies(d.k)|get_dummies(d, columns=["k"]).values>
        pd.<cut(d.a, 3, labels=False)|factorize(d.n)[0]|factorize(list(d.n))[0]|unique(list(d.n))|Categorical(d.n).codes>
        d.append(<d|d.iloc[0]|{"n": 1, "a": 2}|{"z": 1, "c": 2.5}|[{"n": 1}]>, ignore_index=True)
        d.append(<d.iloc[0]|[d, d]|d[["n", "a"]]>)
        pd.DataFrame(<|columns=["n", "a"]>).append(<d[["n", "a"]]|{"n": 1, "a": 2.5}|{"n": 1, "a": 2}>, ignore_index=True)
        pd.concat([<pd.DataFrame()|pd.DataFrame(columns=["n", "a"])|d[:0]>, d[["n", "a"]]])
        pd.concat([pd.Series(<|[]>), d.<a|n>])
        [row[<0|-1|1>] for _, row in d.iterrows()]
        d.apply(lambda row: row[0] + row[2], axis=1)
        d.iloc[0][<0|[0, 2]|:2|-1>]
        d.<dtypes[0].name|mean()[0]|a[0]|a[:, None]|a[1:3]|a[:, np.newaxis]>
        <float|int>(d.a.iloc[:1])
        d.n.<where(d.n != 2, 0.5)|mask(d.n == 2)|clip(0.5, 3)|astype(object).fillna(0)|map({2: 1})|shift().fillna(0)>
        d.<replace(np.nan, 0)|replace({2: None})|fillna(method="bfill")|interpolate()|astype(str)|applymap(str)>
        d.<astype(object).fillna(0)|astype(object).ffill()|fillna("")|values|T|to_dict("list")|to_dict("r")>
        (d.n == 2).shift().fillna(False)
        pickle.loads(pickle.dumps(d))
        d.<to_csv()|to_csv(line_terminator="!")|to_json()|lookup(d.index[:2], ["a", "n"])|set_axis(d.n, inplace=False)>
        d.<loc[set(d.index[:1])]|columns & ["a", "z"]|columns.difference(["a"])>.values""",
    "TIME": """pd.to_datetime(d.t)
        pd.to_datetime(d.t, <format="%Y-%m-%d %H:%M"|format="%Y-%m-%d"|infer_datetime_format=True|errors="ignore">)
        pd.to_datetime(d.n * 40000, unit="s")
        d.t.<astype("datetime64[ns]")|astype("datetime64")|apply(pd.Timestamp)|map(pd.to_datetime)>
        through_csv(d, parse_dates=["t"]).t
        pd.Series(pd.date_range("2019-01-30", periods=len(d), freq="<D|H|5min|15T|M|S|W|A|Q>"), d.index)
        pd.Series([datetime.datetime(2019, 1, 1 + n) for n in d.n], d.index)
        pd.Series(np.datetime64("2019-01-01") + d.n.values, d.index)""",
    "OF_TIME": """t.<astype("int64")|values|values.astype(float)|astype(str)|diff()|values.astype("int64") // 10 ** 9>
        t.dt.<year|dayofweek|hour|week|weekofyear|date|floor("H")|strftime("%d")|to_period("M").astype(str)>
        (t - t.min())<.dt.days|.dt.seconds|.dt.total_seconds()|.astype("timedelta64[h]")| / np.timedelta64(1, "D")>
        pd.<to_numeric(t)|DatetimeIndex(t).month.values|DatetimeIndex(t).astype("int64").values>
        d.set_index(t)<.a|>.resample("<M|200D|A|1M>").<mean|sum>()
        d.set_index(t).sort_index().<loc["2019-01"]|index.values|index.asi8>""",
    "OF_TEXT": r"""d.s.str.replace(<"[^a-z ]"|"."|r"\s+"|"m"|"y."|"^m">, "_"<|, regex=True|, regex=False|, case=False>)
        d.s.str.<split(" ", 1)|split(" ", expand=True)|contains("y.")|len()|extract("(.)")|get_dummies()|strip("!")>
        d.s.<replace({"m": 0, "f": 1, "x y.": 2, "M!": 3})|replace("m", np.nan)|replace("m", None)|map({"m": 0})>
        d.replace(["m", "f", "x y.", "M!"], [0, 1, <2|2.5>, 3])
        d.s.<value_counts()|unique()|astype("category").cat.codes|sort_values()|dtype == object|sum()|describe()>
        d.s.astype("category").<replace("m", "w")|value_counts()|apply(len)|map(len)>
        d.<groupby("s").mean()|groupby("k").s.sum()|select_dtypes("object")|groupby(["s", "k"]).size().unstack()>
        d.merge(lookup(), how="<inner|outer|right>")
        pd.get_dummies(d<|.s|[["a", "s"]]>)<|.values>
        pd.to_numeric(d.s, errors="<ignore|coerce>")
        pd.read_csv(io.StringIO("a,b\nNone,1\n<x|2|NA>,<2|None>")<|, na_values=["x"]|, keep_default_na=False|, na_values={"a": ["x"]}|, dtype=str>)
        read("1,2\n3,4", header=None<|, prefix="c"|, index_col=0|, usecols=[1], squeeze=True>)
        read("d,h,v\n13/01/2019,01:00,1\n02/01/2019,02:00,2", parse_dates=<["d"]|[["d", "h"]]|{"w": [0, 1]}>)
        read("d,v\n2019 01,1", parse_dates=[0], index_col=0, date_parser=lambda x: datetime.datetime.strptime(x, "%Y %m"))
        pd.to_datetime([<"13/01/2019"|"01/13/2019"|"2019-01-13 10:00">, "02/01/2019"]<|, errors="coerce"|, dayfirst=True>).values
        pd.read_json(d[["a", "s"]].to_json())""",
    "PROGRAM": """d = {NUMERIC}; {PREPARE}; x = {DERIVED}; {WRITE}; result = d, x
        d = {ANY}; {PREPARE}; x = {COLUMN}; {WRITE}; result = d, x
        d = {NUMERIC}; {PREPARE}; x = <{COLUMN}|{DERIVED}|d.values|d.a.values>; {WRITE_PARENT}; result = d, x
        d = {NUMERIC}; {PREPARE}; y = d.<a|values|a.values|iloc[1:]>; x = {DERIVED}; y *= 2; result = d, x
        d = {ANY}; {PREPARE}; {CHANGE}; result = d
        d = {ANY}; {PREPARE}; {CHANGE}; result = d
        d = {MIXED}; {PREPARE}; {CHANGE_TEXT}; result = d
        d = {ANY}; x = d.<iloc[0]|max()|n>.copy(); x[<0|-1|[0, 1]>] = <7|0.5>; result = x
        d = {ANY}; {PREPARE}; result = {QUERY}
        d = {ANY}; {PREPARE}; result = {QUERY}
        d = {MIXED}; {PREPARE}; result = {QUERY}
        d = {MIXED}; {PREPARE}; result = {QUERY}
        d = {ANY}; {CHANGE}; result = {QUERY}
        d = {MIXED}; {PREPARE}; t = {TIME}; result = {OF_TIME}
        d = {MIXED}; {PREPARE}; result = {OF_TEXT}""",
}


def generate(draws, text="{PROGRAM}"):
    count = 1
    while count:
        text, count = re.subn(r"<([^<>]*)>", lambda found: draws.choice(found[1].split("|")), text)
    return re.sub(
        r"{([A-Z_]+)}", lambda found: generate(draws, draws.choice(PARTS[found[1]].split("\n")).strip()), text
    )


if __name__ == "__main__":
    main(PRELUDE, generate, 500)
