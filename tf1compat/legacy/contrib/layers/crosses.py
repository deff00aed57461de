"""Restores tf.contrib.layers.sparse_feature_cross, which combines one value from each input in every way."""

from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY", "sparse_feature_cross"]

SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY = 0xDECAFCAFFE
_SEPARATOR = "_X_"
_MIXING_CONSTANT = 0x9E3779B97F4A7800 - 2**64  # as a signed number


def sparse_feature_cross(
    inputs: list[Any],
    hashed_output: bool = False,
    num_buckets: int = 0,
    name: str | None = None,
    hash_key: int | None = None,
) -> tf.SparseTensor:
    """The combinations as joined strings, or as hashes. Sparse inputs come before dense ones in each."""
    if not isinstance(inputs, list) or not all(isinstance(each, tf.Tensor | tf.SparseTensor) for each in inputs):
        raise TypeError("sparse_feature_cross takes a list of Tensors and SparseTensors.")
    with tf.name_scope(name, "SparseFeatureCross"):
        if not hashed_output:
            return tf.sparse.cross(inputs)
        if hash_key:
            return tf.sparse.cross_hashed(inputs, num_buckets, hash_key)
        return _cross_with_unkeyed_hash(inputs, num_buckets)


def _cross_with_unkeyed_hash(inputs: list[Any], num_buckets: int) -> tf.SparseTensor:
    """Computes the hash that 1.15 used without `hash_key`. Its kernel is gone, but trained weights depend on it."""
    crossed = tf.sparse.cross([_as_integers(each) for each in inputs])
    members = tf.strings.split(crossed.values, _SEPARATOR, result_type="RaggedTensor").flat_values
    members = tf.reshape(tf.strings.to_number(members, tf.int64), [-1, len(inputs)])
    state = tf.constant(SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY, tf.int64)
    for member in tf.unstack(members, axis=1):
        shifted = tf.bitwise.left_shift(state, 10) + tf.bitwise.right_shift(state, 4)
        state = tf.bitwise.bitwise_xor(state, member + _MIXING_CONSTANT + shifted)
    buckets = tf.bitcast(state, tf.uint64) % tf.constant(num_buckets or tf.int64.max, tf.uint64)
    return crossed.with_values(tf.cast(buckets, tf.int64))


def _as_integers(feature: Any) -> Any:
    """Strings become their 64-bit fingerprints."""
    if isinstance(feature, tf.SparseTensor):
        return feature.with_values(_as_integers(feature.values))
    if feature.dtype != tf.string:
        return feature
    fingerprints = tf.bitcast(tf.fingerprint(tf.reshape(feature, [-1])), tf.int64)
    return tf.reshape(fingerprints, tf.shape(feature))
