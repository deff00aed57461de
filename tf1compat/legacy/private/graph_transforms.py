"""The Graph Transform Tool. TensorFlow still ships its compiled part, without the Python function."""

from collections.abc import Iterable

import tensorflow.compat.v1 as tf
from tensorflow.python.util import _pywrap_transform_graph

__all__ = ["TransformGraph"]


def TransformGraph(
    input_graph_def: tf.GraphDef, inputs: Iterable[str], outputs: Iterable[str], transforms: Iterable[str]
) -> tf.GraphDef:
    """Rewrites a graph with the named transforms, such as `fold_constants(ignore_errors=true)`, in order."""
    lists = (",".join(inputs).encode(), ",".join(outputs).encode(), " ".join(transforms).encode())
    try:
        graph = _pywrap_transform_graph.TransformGraphWithStringInputs(input_graph_def.SerializeToString(), *lists)
    except ValueError as error:
        raise tf.errors.InvalidArgumentError(None, None, str(error)) from None
    return tf.GraphDef.FromString(graph)
