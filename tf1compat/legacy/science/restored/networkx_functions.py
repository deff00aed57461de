"""NetworkX as it was when it gave matrices, for which `*` and `**` are matrix products, and not arrays."""

import functools
import pickle
from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np
import scipy.sparse

from tf1compat.legacy.science.adapters import Function

node = property(lambda graph: graph.nodes)


def giving_sparse_matrix(function: Function) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        array = function(*arguments, **keywords)
        return getattr(scipy.sparse, f"{array.format}_matrix")(array)

    return call


adj_matrix = giving_sparse_matrix(nx.adjacency_matrix)
to_scipy_sparse_matrix = giving_sparse_matrix(nx.to_scipy_sparse_array)


def to_numpy_matrix(*arguments: Any, **keywords: Any) -> np.matrix:
    return np.asmatrix(nx.to_numpy_array(*arguments, **keywords))


def connected_component_subgraphs(G: Any, copy: bool = True) -> Iterator[Any]:
    return (G.subgraph(nodes).copy(as_view=not copy) for nodes in nx.connected_components(G))


@nx.utils.open_file(0, mode="rb")
def read_gpickle(path: Any) -> Any:
    return pickle.load(path)


@nx.utils.open_file(1, mode="wb")
def write_gpickle(G: Any, path: Any, protocol: int = pickle.HIGHEST_PROTOCOL) -> None:
    pickle.dump(G, path, protocol)


def reading_links(node_link_graph: Function) -> Function:
    @functools.wraps(node_link_graph)
    def call(data: Any, *arguments: Any, **keywords: Any) -> Any:
        keywords.setdefault("edges", "links" if "links" in data else "edges")
        return node_link_graph(data, *arguments, **keywords)

    return call


def unweighted(make_graph: Function) -> Function:
    """The karate club's edges had no weights."""

    @functools.wraps(make_graph)
    def call() -> Any:
        graph = make_graph()
        for *_, attributes in graph.edges(data=True):
            attributes.clear()
        return graph

    return call
