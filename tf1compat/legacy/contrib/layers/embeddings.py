"""Restores the embedding lookups of tf.contrib.layers, and its encoders embed_sequence and bow_encoder."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_slim.layers.sparse_ops import dense_to_sparse_tensor
from tf_slim.ops.variables import model_variable

from tf1compat.legacy.contrib.layers.crosses import sparse_feature_cross

__all__ = [
    "bow_encoder",
    "embed_sequence",
    "embedding_lookup_sparse_with_distributed_aggregation",
    "embedding_lookup_unique",
    "safe_embedding_lookup_sparse",
    "scattered_embedding_lookup",
    "scattered_embedding_lookup_sparse",
]

SEGMENT_COMBINERS = {"mean": tf.sparse.segment_mean, "sqrtn": tf.sparse.segment_sqrt_n, "sum": tf.sparse.segment_sum}
# What 1.15 hashed for an empty row. Trained weights depend on it.
_EMPTY_ROW_WORD = "6ZxWzWOHxZ"

safe_embedding_lookup_sparse = tf.nn.safe_embedding_lookup_sparse
# contrib's version differed from core's only in which device adds up the rows.
embedding_lookup_sparse_with_distributed_aggregation = tf.nn.embedding_lookup_sparse


def embedding_lookup_unique(
    params: Any, ids: Any, partition_strategy: str = "mod", name: str | None = None
) -> tf.Tensor:
    """`tf.nn.embedding_lookup`, reading each row once however often it is asked for."""
    with tf.name_scope(name, "EmbeddingLookupUnique", [params, ids]):
        ids = tf.convert_to_tensor(ids)
        shape = tf.shape(ids)
        distinct, positions = tf.unique(tf.reshape(ids, tf.reduce_prod(shape, keepdims=True)))
        rows = tf.nn.embedding_lookup(params, distinct, partition_strategy)
        embedded = tf.reshape(tf.gather(rows, positions), tf.concat([shape, tf.shape(rows)[1:]], 0))
        embedded.set_shape(ids.shape.concatenate(rows.shape[1:]))
        return embedded


def scattered_embedding_lookup(
    params: Any, values: Any, dimension: int, name: str | None = None, hash_key: int | None = None
) -> tf.Tensor:
    """Gives each value a vector whose elements are picked from the flat `params` by hashing (Chen et al., 2015)."""
    if dimension <= 0:
        raise ValueError(f"dimension must be positive, not {dimension}.")
    shards = list(params) if isinstance(params, list) or not tf.is_tensor(params) else [params]
    with tf.name_scope(name, "scattered_embedding_lookup", [*shards, values]):
        values = tf.convert_to_tensor(values)
        column = tf.reshape(values, [-1, 1])
        elements = tf.tile([tf.range(dimension)], [tf.shape(column)[0], 1])
        size = sum(shard.shape.with_rank(1).num_elements() for shard in shards)
        picks = sparse_feature_cross([elements, column], True, size, hash_key=hash_key).values
        picked = tf.nn.embedding_lookup(shards, picks, "div")
        embedded = tf.reshape(picked, tf.concat([tf.shape(values), [dimension]], 0))
        embedded.set_shape(values.shape.concatenate([dimension]))
        return embedded


def scattered_embedding_lookup_sparse(
    params: Any,
    sparse_values: tf.SparseTensor,
    dimension: int,
    combiner: str | None = None,
    default_value: Any = None,
    name: str | None = None,
    hash_key: int | None = None,
) -> tf.Tensor:
    """Combines the scattered embeddings of each row's values. An empty row counts as holding `default_value`."""
    combine = SEGMENT_COMBINERS.get(combiner or "mean")
    if combine is None:
        raise ValueError(f"combiner must be one of {sorted(SEGMENT_COMBINERS)}, not {combiner!r}.")
    if not isinstance(sparse_values, tf.SparseTensor):
        raise TypeError(f"sparse_values must be a SparseTensor, not a {type(sparse_values).__name__}.")
    if default_value is None:
        default_value = _EMPTY_ROW_WORD if sparse_values.dtype == tf.string else 0
    with tf.name_scope(name, "scattered_sparse_embedding_lookup"):
        filled, _ = tf.sparse.fill_empty_rows(sparse_values, default_value)
        distinct, positions = tf.unique(filled.values)
        embedded = scattered_embedding_lookup(params, distinct, dimension, hash_key=hash_key)
        return combine(embedded, positions, filled.indices[:, 0])


def embed_sequence(
    ids: Any,
    vocab_size: int | None = None,
    embed_dim: int | None = None,
    unique: bool = False,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: bool = True,
    scope: Any = None,
    reuse: Any = None,
) -> tf.Tensor:
    """Replaces each id by its row of the variable `embeddings`. A reused table needs no sizes."""
    if not (reuse or (vocab_size and embed_dim)):
        raise ValueError(f"A new table needs vocab_size and embed_dim, not {vocab_size} and {embed_dim}.")
    with tf.variable_scope(scope, "EmbedSequence", [ids], reuse=reuse):
        shape = None if vocab_size is None or embed_dim is None else [vocab_size, embed_dim]
        table = model_variable(
            "embeddings", shape, initializer=initializer, regularizer=regularizer, trainable=trainable
        )
        return embedding_lookup_unique(table, ids) if unique else tf.nn.embedding_lookup(table, ids)


def bow_encoder(
    ids: Any,
    vocab_size: int,
    embed_dim: int,
    sparse_lookup: bool = True,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: bool = True,
    scope: Any = None,
    reuse: Any = None,
) -> tf.Tensor:
    """The mean embedding of each row of ids. With `sparse_lookup`, the id 0 in a dense row is padding."""
    if not vocab_size or not embed_dim:
        raise ValueError(f"bow_encoder needs vocab_size and embed_dim, not {vocab_size} and {embed_dim}.")
    is_sparse = isinstance(ids, tf.SparseTensor)
    if is_sparse and not sparse_lookup:
        raise TypeError("Sparse ids need sparse_lookup=True.")
    with tf.variable_scope(scope, "bow_encoder", [ids], reuse=reuse):
        table = model_variable(
            "embeddings", [vocab_size, embed_dim], initializer=initializer, regularizer=regularizer, trainable=trainable
        )
        if not sparse_lookup:
            return tf.reduce_mean(tf.nn.embedding_lookup(table, ids), axis=1)
        sparse_ids = ids if is_sparse else dense_to_sparse_tensor(ids)
        return tf.nn.safe_embedding_lookup_sparse([table], sparse_ids, combiner="mean", default_id=0)
