"""`tf_inspect.getfullargspec`, which libraries use to check that a wrapper of theirs has TensorFlow's very signature."""

import inspect
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.util import tf_inspect

# Parameters that came after 1.15 -> how the names of the functions that gained them begin.
_NEWER = {
    "alg": "stateless_",
    "align": "matrix_",
    "allow_fast_lookup": "embedding_lookup_sparse safe_embedding_lookup_sparse",
    "axis": "linspace",
    "axis narrow_range dtype ensure_minimum_range": "dequantize quantize",
    "bad_indices_policy": "gather_nd scatter_nd tensor_scatter_",
    "blank_index": "ctc_greedy_decoder",
    "exponential_avg_factor": "fused_batch_norm",
    "fallback_to_while_loop warn": "vectorized_map",
    "fn_output_signature": "map_fn",
    "index_type": "top_k",
    "layout": "fill ones zeros",
    "output_type grad_a grad_b": "matmul",
    "perturb_singular": "tridiagonal_solve",
    "sparse_gradient": "sparse_segment_",
}


def getfullargspec(obj: Any) -> inspect.FullArgSpec:
    spec = tf_inspect.getfullargspec(obj)
    if not inspect.isfunction(obj) or not str(obj.__module__).startswith("tensorflow."):
        return spec
    newer = {
        parameter
        for parameters, functions in _NEWER.items()
        if obj.__name__.startswith(tuple(functions.split()))
        for parameter in parameters.split()
    }
    defaults = dict(zip(reversed(spec.args), reversed(spec.defaults or ()), strict=False))
    if "out_type" in defaults and defaults["out_type"] is None and obj.__name__.startswith(("shape", "size")):
        defaults["out_type"] = tf.int32
    names = [name for name in spec.args if name not in newer or name not in defaults]
    old_defaults = tuple(defaults[name] for name in names if name in defaults)
    return spec._replace(args=names, defaults=old_defaults or None, annotations={})
