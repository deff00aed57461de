"""The feature columns of contrib.layers, in contrib's input functions and in those of tf.feature_column."""
import os
import tempfile
import numpy as np
import tensorflow as tf
from tensorflow.contrib import layers as L
from slim_support.probing import probe, record, report, start, wave

os.chdir(tempfile.mkdtemp())
with open("vocabulary", "w") as file:
    file.write("a\nb\n")
with tf.Graph().as_default():
    tf.Variable(wave(5, 2), name="table")
    with start() as sess:
        tf.train.Saver().save(sess, "./saved", write_meta_graph=False)


def sparse(values):
    return tf.SparseTensor([[0, 0], [0, 1], [2, 0]], values, [3, 2])


def features():
    found = {name: sparse(["a", "z", "b"]) for name in ("hashed", "other", "keys", "file")}
    found.update(number=sparse([1, 6, 3]), weight=sparse([0.5, 2.0, 3.0]), real=tf.constant([[-1, 0.5], [2, 0], [1, 1]]))
    return dict(found, age=tf.constant([3, 4, 5]), dense=tf.constant([["a", ""], ["b", "c"], ["", ""]]), code=tf.constant([2, -1, 0]))


hashed = L.sparse_column_with_hash_bucket("hashed", 5)
other = L.sparse_column_with_hash_bucket("other", 5, "sqrtn")
keys = L.sparse_column_with_keys("keys", ["a", "b"])
weighted = L.weighted_sparse_column(hashed, "weight")
real = L.real_valued_column("real", 2, default_value=1)
age = L.real_valued_column("age", dtype=tf.int32, normalizer=lambda years: years * 2)
buckets = L.bucketized_column(real, [0, 1])
crossed = L.crossed_column([buckets, keys], 7)
SPARSE = [
    hashed, other, keys, crossed, buckets,
    L.sparse_column_with_integerized_feature("number", 4, "mean"),
    L.sparse_column_with_integerized_feature("code", 4),
    L.sparse_column_with_hash_bucket("dense", 5, hash_keys=[[1, 2], [3, 4]]),
    L.sparse_column_with_vocabulary_file("file", "vocabulary", 1, 2),
    L.crossed_column([crossed, hashed], 9, hash_key=7),
]
DENSE = [
    real, age, buckets, L.one_hot_column(keys), L.one_hot_column(weighted), L.embedding_column(keys, 2),
    L.embedding_column(weighted, 2, "sum", max_norm=0.5), L.embedding_column(crossed, 2),
    L.scattered_embedding_column("hashed", 20, 2, 7), *L.shared_embedding_columns([other, hashed], 2),
]


def linear(function, columns, **options):
    prediction, _, _ = function(features(), columns, 2, **options)
    return prediction


def weights_by_column():
    _, weights, bias = L.weighted_sum_from_feature_columns(features(), [real, hashed], 1, scope="wide")
    return [sorted([column.name, *(each.name for each in found)] for column, found in weights.items()), bias.name]


def by_name(tensors):
    return {getattr(key, "name", key) + "/" + str(isinstance(key, str)): value for key, value in tensors.items()}


def example():
    record = tf.train.SequenceExample()
    record.context.feature["hashed"].bytes_list.value.extend([b"a", b"b"])
    for word in (b"b", b"a"):
        record.feature_lists.feature_list["keys"].feature.add().bytes_list.value.append(word)
        record.feature_lists.feature_list["real"].feature.add().float_list.value.extend([1, 2])
    return record


def parsed():
    columns = [buckets, L.embedding_column(hashed, 2)]
    tensors = L.parse_feature_columns_from_examples([tf.train.Example(features=example().context).SerializeToString()], columns)
    return [tf.constant(sorted(by_name(tensors))), L.input_from_feature_columns(tensors, columns)]


def sequences():
    words = tf.SparseTensor([[0, 0, 0], [0, 1, 0], [1, 0, 0]], ["a", "b", "b"], [2, 2, 1])
    tensors = {"keys": words, "real": tf.constant(wave(2, 2, 2)), "age": tf.constant([[1, 2], [3, 4]])}
    return L.sequence_input_from_feature_columns(tensors, [real, age, L.one_hot_column(keys), L.embedding_column(keys, 2)])


def outputs_by_column():
    outputs = {}
    L.input_from_feature_columns(features(), [real, age], cols_to_outs=outputs)
    return by_name(outputs)


def initial_weights(column):
    L.input_from_feature_columns(features(), [column])
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        return sess.run(tf.global_variables()[-1])


def partitioned():
    with tf.variable_scope("split", partitioner=tf.fixed_size_partitioner(2)):
        return [L.input_from_feature_columns(features(), DENSE[5:9]), linear(L.weighted_sum_from_feature_columns, [hashed])]


probe("input", lambda: L.input_from_feature_columns(features(), DENSE))
probe("input options", lambda: L.input_from_feature_columns(features(), [L.embedding_column(hashed, 2, initializer=tf.ones_initializer(), trainable=False), DENSE[5]], ["mine"], scope="deep"))
probe("input of a sparse column", lambda: L.input_from_feature_columns(features(), [hashed]), raises=ValueError)
probe("input twice", lambda: L.input_from_feature_columns(features(), [real, real]), raises=ValueError)
probe("input unknown", lambda: L.input_from_feature_columns({}, [real]), raises=KeyError)
probe("input of no columns", lambda: L.input_from_feature_columns(features(), []), raises=ValueError)
probe("input unnamed", lambda: L.input_from_feature_columns({"": tf.constant(wave(3, 2))}, [L.real_valued_column("", 2)]))
probe("cols_to_outs", outputs_by_column)
probe("partitioned", partitioned)
probe("sequences", sequences)
probe("sequence of buckets", lambda: L.sequence_input_from_feature_columns(features(), [buckets]), raises=ValueError)
probe("weighted_sum", lambda: linear(L.weighted_sum_from_feature_columns, [*SPARSE, weighted, real, age], weight_collections=["mine"]))
probe("weighted_sum of an embedding", lambda: linear(L.weighted_sum_from_feature_columns, [DENSE[5]]), raises=ValueError)
record("weights", weights_by_column)
probe("joint", lambda: linear(L.joint_weighted_sum_from_feature_columns, [hashed, keys, crossed]))
probe("joint real", lambda: linear(L.joint_weighted_sum_from_feature_columns, [real]), raises=NotImplementedError)
probe("core input", lambda: tf.feature_column.input_layer(features(), DENSE))
probe("core linear", lambda: tf.feature_column.linear_model(features(), [*SPARSE, weighted, real]))
probe("transform_features", lambda: by_name(L.transform_features(features(), [weighted, buckets, age, DENSE[5]])))
probe("parse", parsed)
probe("parse sequences", lambda: L.parse_feature_columns_from_sequence_examples(example().SerializeToString(), [hashed], [keys, real]))
record("spec", lambda: {name: repr(spec) for name, spec in L.create_feature_spec_for_parsing(DENSE).items()})
record("placeholders", lambda: {name: [type(each).__name__ == "SparseTensor", each.op.name, str(each.shape)] for name, each in L.make_place_holder_tensors_for_base_features([real, keys]).items()})
record("infer", lambda: [[each.name, each.dimension, each.dtype.name] for each in L.infer_real_valued_columns({"x": tf.ones([4, 2, 3]), "y": tf.ones([4], tf.int32)}) + L.infer_real_valued_columns(tf.ones([4, 2]))])
record("infer sparse", lambda: len(L.infer_real_valued_columns(features())), raises=ValueError)
record("names", lambda: [[each.name, getattr(each, "length", None)] for each in SPARSE + DENSE])
record("checkpoint", lambda: initial_weights(L.embedding_column(hashed, 2, ckpt_to_load_from="./saved", tensor_name_in_ckpt="table")).tolist())
record("spread", lambda: [round(float(np.std(initial_weights(column))), 2) for column in (L.embedding_column(L.sparse_column_with_hash_bucket("hashed", 1000), 50), L.scattered_embedding_column("hashed", 50000, 2, 7))])
record("long shared name", lambda: L.shared_embedding_columns([L.sparse_column_with_hash_bucket(name, 5) for name in "edcba"], 2)[0].shared_embedding_name)
record("one bucket", lambda: L.sparse_column_with_hash_bucket("x", 1).length)
record("no bucket", lambda: L.sparse_column_with_hash_bucket("x", 0), raises=ValueError)
record("float hash", lambda: L.sparse_column_with_hash_bucket("x", 5, dtype=tf.float32), raises=ValueError)
record("string integers", lambda: L.sparse_column_with_integerized_feature("x", 5, dtype=tf.string), raises=ValueError)
record("unsized file", lambda: L.sparse_column_with_vocabulary_file("x", "vocabulary"), raises=ValueError)
record("string weights", lambda: L.weighted_sparse_column(hashed, "x", tf.string), raises=ValueError)
record("no dimension", lambda: L.real_valued_column("x", 0), raises=ValueError)
record("float dimension", lambda: L.real_valued_column("x", 1.0), raises=TypeError)
record("string real", lambda: L.real_valued_column("x", dtype=tf.string), raises=ValueError)
record("short default", lambda: L.real_valued_column("x", 3, [1.0]), raises=ValueError)
record("float default", lambda: L.real_valued_column("x", 1, 0.5, tf.int32), raises=TypeError)
record("unsorted boundaries", lambda: L.bucketized_column(real, [1, 0]), raises=ValueError)
record("repeated boundaries", lambda: L.bucketized_column(real, [0, 0, 1]).name)
record("tuple of boundaries", lambda: L.bucketized_column(real, (0, 0, 1)).boundaries)
record("unsorted tuple of boundaries", lambda: L.bucketized_column(real, (1, 0)), raises=ValueError)
record("no boundaries", lambda: L.bucketized_column(real, []), raises=ValueError)
record("bucketized sparse", lambda: L.bucketized_column(hashed, [0]), raises=TypeError)
record("crossed real", lambda: L.crossed_column([real, hashed], 5), raises=TypeError)
record("crossed nothing", lambda: L.crossed_column([], 5), raises=ValueError)
record("crossed alone", lambda: L.crossed_column([hashed], 5), raises=ValueError)
record("crossed into one bucket", lambda: L.crossed_column([hashed, keys], 1), raises=ValueError)
record("half a checkpoint", lambda: L.embedding_column(hashed, 2, ckpt_to_load_from="saved"), raises=ValueError)
record("initializer", lambda: L.embedding_column(hashed, 2, initializer=1), raises=ValueError)
record("shared unlike", lambda: L.shared_embedding_columns([hashed, keys], 2)[0], raises=ValueError)
record("scattered combiner", lambda: L.scattered_embedding_column("x", 5, 2, 7, "max"), raises=ValueError)
report()
