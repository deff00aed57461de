"""The embedding lookups, encoders and feature crosses of contrib.layers."""
import tensorflow as tf
from tensorflow.contrib import layers as L, slim
from slim_support.probing import given, probe, report

IDS = [[1, 4, 0], [2, 2, 0], [0, 0, 0]]


def sparse(values):
    """Three rows: two values, none, and one."""
    return tf.SparseTensor([[0, 0], [0, 1], [2, 0]], values, [3, 2])


def ids():
    return sparse(tf.constant([1, -1, 3], tf.int64))


def words():
    return sparse(["ab", "cd", "ef"])


def shards():
    return [given(3, 2), 2 * given(2, 2)]


def reused():
    return [L.embed_sequence(IDS, 5, 2, scope="words"), L.embed_sequence(IDS, scope="words", reuse=True)]


probe("embed_sequence", lambda: [L.embed_sequence(IDS, 5, 2), L.embed_sequence(IDS, 5, 3, regularizer=L.l2_regularizer(0.1))])
probe("embed_sequence unique", lambda: L.embed_sequence(IDS, 5, 2, unique=True))
probe("embed_sequence frozen", lambda: L.embed_sequence(IDS, 5, 2, initializer=tf.ones_initializer(), trainable=False))
probe("embed_sequence reused", reused)
probe("embed_sequence no size", lambda: L.embed_sequence(IDS), raises=ValueError)
probe("bow_encoder", lambda: L.bow_encoder(tf.constant(IDS), 5, 2))
probe("bow_encoder dense", lambda: L.bow_encoder(tf.constant(IDS), 5, 2, sparse_lookup=False, scope="bag"))
probe("bow_encoder sparse", lambda: L.bow_encoder(sparse([1, 0, 3]), 5, 2))
probe("bow_encoder sparse ids, dense lookup", lambda: L.bow_encoder(ids(), 5, 2, sparse_lookup=False), raises=TypeError)
probe("bow_encoder no size", lambda: L.bow_encoder(tf.constant(IDS), None, 2), raises=ValueError)
probe("unique", lambda: [L.embedding_lookup_unique(shards(), IDS, strategy) for strategy in ("mod", "div")])
probe("safe", lambda: L.safe_embedding_lookup_sparse(shards(), ids()))
probe("safe weighted", lambda: L.safe_embedding_lookup_sparse([given(5, 2)], ids(), sparse([2.0, 1.0, -1.0]), "sqrtn", 4, max_norm=0.5))
for combiner in (None, "sum", "sqrtn"):
    probe("distributed %s" % combiner, lambda: tf.reshape(slim.embedding_lookup_sparse_with_distributed_aggregation(shards(), L.dense_to_sparse([[1, 3], [4, 0]]), L.dense_to_sparse([[2.0, 1.0], [3.0, 0]]), combiner=combiner), [2, 2]))
for key in (None, L.SPARSE_FEATURE_CROSS_DEFAULT_HASH_KEY, 7):
    probe("cross %s" % key, lambda: slim.sparse_feature_cross([words(), ids(), tf.constant([["x", "y"]] * 3)], True, 1000, hash_key=key))
    probe("cross unbounded %s" % key, lambda: slim.sparse_feature_cross([tf.constant(IDS), words()], True, hash_key=key))
    probe("scattered %s" % key, lambda: slim.scattered_embedding_lookup([given(6), 2 * given(6)], [["ab", "cd"], ["ef", "ab"]], 3, hash_key=key))
probe("cross strings", lambda: slim.sparse_feature_cross([tf.constant(IDS), words()]))
probe("cross of a tuple", lambda: slim.sparse_feature_cross((words(), words())), raises=TypeError)
probe("scattered integers", lambda: slim.scattered_embedding_lookup(given(9), tf.constant([5, 6], tf.int64), 2))
probe("scattered no dimension", lambda: slim.scattered_embedding_lookup(given(9), ["ab"], 0), raises=ValueError)
for combiner in (None, "sum", "sqrtn"):
    probe("scattered sparse %s" % combiner, lambda: slim.scattered_embedding_lookup_sparse(given(9), words(), 2, combiner))
probe("scattered sparse max", lambda: slim.scattered_embedding_lookup_sparse(given(9), words(), 2, "max"), raises=ValueError)
probe("scattered sparse default", lambda: slim.scattered_embedding_lookup_sparse(given(9), ids(), 2, "sum", tf.constant(3, tf.int64)))
report()
