"""Finds tensors by their names in the graph."""

import fnmatch
import re
import weakref
from collections.abc import Iterable, Iterator

import tensorflow.compat.v1 as tf

from tf1compat.diagnostics import collection_for
from tf1compat.graph.dependencies import VARIABLES, own_read
from tf1compat.logs.layout import STATISTICS
from tf1compat.watch.names.selectors import Selector
from tf1compat.watch.names.values import TensorRef

# What a glob such as `dense/*` is not after: constants, the ops that set up and read each variable, and our own.
_PLUMBING_TYPES = {"Assign", "Const", "ReadVariableOp", "VarIsInitializedOp"}
_PLUMBING_NAME = re.compile(r"/Initializer/|/initial_value$|/read$|(^|/)without_nans(_\d+)?/")


def find(selector: Selector, operations: Iterable[tf.Operation], last_part: bool = False) -> Iterator[TensorRef]:
    """The outputs of `operations` that `selector` names, in full or, with `last_part`, without their scopes."""
    pattern, _, output = selector.text.partition(":")
    matches = re.compile(fnmatch.translate(f"*/{pattern}" if last_part else pattern)).match
    is_broad = selector.is_glob or last_part
    for op in operations:
        if not matches(op.name) or (is_broad and (op.type in _PLUMBING_TYPES or _PLUMBING_NAME.search(op.name))):
            continue
        for tensor in op.outputs:
            if fnmatch.fnmatchcase(str(tensor.value_index), output or "0"):
                yield _reference(tensor)


def diagnostics(selector: Selector, graph: tf.Graph) -> list[TensorRef]:
    """The entries of the diagnostic of that name, from the optimizers of `tf1compat.optimizers`."""
    return [_reference(tensor) for tensor in graph.get_collection(collection_for(selector.text))]


def curve_of(tensor: tf.Tensor, is_variable: bool) -> str:
    """The name of the curve for a tensor that was found by its graph name."""
    op = tensor.op.inputs[0].op if is_variable and tensor.op.inputs else tensor.op
    # `x/max` would be taken for a statistic of `x`.
    ambiguous = tensor.value_index or ("/" in op.name and op.name.rpartition("/")[2] in STATISTICS)
    return f"{op.name}:{tensor.value_index}" if ambiguous else op.name


def _reference(tensor: tf.Tensor) -> TensorRef:
    graph = weakref.ref(tensor.graph)
    read = own_read(tensor.op) if tensor.op.type in VARIABLES else None
    return TensorRef(graph, tensor.name) if read is None else TensorRef(graph, read.name, is_variable=True)
