# oracle: pandas==0.25.3 python-dateutil==2.8.2 pytz==2019.3 networkx==2.2 decorator==4.4.2 pyyaml==5.3.1
"""The commonest removals from pandas, NetworkX and PyYAML. Its test runs it where those are installed."""

import io
import json

import networkx as nx
import pandas as pd
import yaml

frame = pd.DataFrame({"a": [1.0, None], "b": [3.0, 4.0]}).fillna(method="ffill")
graph = nx.path_graph(3)
graph.node[0]["label"] = "first"
nx.write_gpickle(graph, "graph.gz")
adjacency = nx.adjacency_matrix(graph)
appended = [{"a": 5, "b": 6}, pd.Series({"a": 5, "b": 6}), frame, [frame, frame]]
labelled = pd.DataFrame([[1, 2, 3], [4, 5, 6]], index=[10, 20], columns=list("abc"))
labelled.ix[10, 0] = 7
labelled.values[1, 1] = 8

result = {
    "ix": [
        labelled.ix[:, :2].values.tolist(),
        labelled.ix[20].tolist(),
        labelled.ix[10:20, "b":].values.tolist(),
        labelled.ix[labelled.a > 5, [0, -1]].values.tolist(),
        labelled.T.ix[1:].values.tolist(),
        int(labelled.ix[10].ix[-1]),
    ],
    "as_matrix": [frame.as_matrix().tolist(), frame.as_matrix(["b"]).tolist(), frame.b.as_matrix().flags.writeable],
    "append": [frame.append(each, ignore_index=True).values.tolist() for each in appended],
    "series": [frame.a.append(frame.b).tolist(), frame.b.ravel().tolist(), list(frame.b.iteritems())],
    "applymap": frame.applymap(str).values.tolist(),
    "by position": [list(frame.drop("a", 1)), list(pd.concat([frame, frame], 1)), frame.fillna(0).shape],
    "counts": pd.value_counts([1, 1, 2]).tolist(),
    "numeric columns": [frame.assign(s="x").mean().tolist(), frame.assign(s="x").cov().shape],
    "text": pd.read_csv(io.StringIO("a\nx")).a.dtype.name,
    "dummies": pd.get_dummies(["x", "y"]).values.dtype.name,
    "read_csv": [
        pd.read_csv(io.StringIO("a  b\n1 2"), delim_whitespace=True).values.tolist(),
        pd.read_csv(io.StringIO("a;b\n1;2\n1;2;3"), ";", error_bad_lines=False, warn_bad_lines=False).values.tolist(),
        pd.read_csv(io.StringIO("a\n1"), sep=",", squeeze=True).tolist(),
    ],
    "matrix product": (adjacency * adjacency).todense().tolist(),
    "converted": [
        (nx.to_numpy_matrix(graph) ** 2).tolist(),
        nx.to_scipy_sparse_matrix(graph, format="coo").__class__.__name__,
        nx.from_scipy_sparse_matrix(nx.adj_matrix(graph)).number_of_edges(),
    ],
    "gpickle": nx.read_gpickle("graph.gz").node[0],
    "components": [len(each) for each in nx.connected_component_subgraphs(nx.Graph([(0, 1), (2, 3), (3, 4)]))],
    "yaml": [yaml.load("rate: [1, 2]"), list(yaml.load_all("1\n---\n2")), yaml.load("1", yaml.BaseLoader)],
}
print("RESULT", json.dumps(result))
