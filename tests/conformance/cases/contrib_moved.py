"""The contrib modules that core took over, and the parts of them that are written anew."""
import importlib
import json
import os

import numpy as np
import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib import data, distributions, image, lookup, nn
from tensorflow.contrib.keras.api.keras.layers import Dense
from tensorflow.contrib.tensorboard.plugins import projector

sess = tf.InteractiveSession()
result = {}


def plain(values):
    return tf.nest.map_structure(lambda value: value.decode() if isinstance(value, bytes) else value, tf.nest.map_structure(lambda value: np.asarray(value).tolist(), values))


def run(tensors):
    return plain(sess.run(tensors))


def wave(*shape):
    return tf.constant(np.sin(np.arange(np.prod(shape)) * 1.3).reshape(shape), tf.float32)


def digest(output, *sources):
    """The static shape, and weighted sums of the output and of its gradients."""
    total = tf.reduce_sum(output * wave(*sess.run(tf.shape(output))))
    gradients = [tf.reduce_sum(each * wave(*source.shape.as_list())) for each, source in zip(tf.gradients(total, list(sources)), sources)] if sources else []
    return [output.shape.as_list(), run([total, gradients])]


def elements(dataset, ends_with):
    """The elements up to the first error, which must have the type `ends_with`."""
    element, found = tf.data.make_one_shot_iterator(dataset).get_next(), []

    def read():
        while True:
            found.append(run(element))

    return [found, outcome(read, ends_with)]


numbers = tf.data.Dataset.range(5)
ramps = numbers.map(lambda n: tf.range(n))
for label, dataset in {
    "dropping": numbers.apply(data.batch_and_drop_remainder(2)),
    "padded": ramps.apply(data.padded_batch_and_drop_remainder(2, [None], np.int64(9))),
    "windows": numbers.apply(data.sliding_window_batch(2, window_shift=2, window_stride=2)),
    "windows of pairs": numbers.map(lambda n: (n, {"twice": 2 * n})).apply(data.sliding_window_batch(3, stride=2)),
    "asserted": ramps.skip(2).apply(data.assert_element_shape(tf.TensorShape([2]))),
    "asserted pairs": ramps.skip(4).map(lambda row: (row, row[0])).apply(data.assert_element_shape((tf.TensorShape([4]), tf.TensorShape([])))),
    "mapped": numbers.apply(data.map_and_batch(lambda n: n * n, 3)),
    "grouped": numbers.apply(data.group_by_window(lambda n: n % 2, lambda _, group: group.batch(2), 2)),
    "sloppy": numbers.take(3).apply(data.sloppy_interleave(tf.data.Dataset.range, 1)),
}.items():
    result["data " + label] = elements(dataset, tf.errors.InvalidArgumentError if label == "asserted" else tf.errors.OutOfRangeError)
result["data reduced"] = run(data.reduce_dataset(numbers, data.Reducer(lambda _: np.int64(1), lambda total, n: total + n, lambda total: -total)))
with tf.python_io.TFRecordWriter("records") as writer:
    for number in range(3):
        example = tf.train.Example()
        example.features.feature["n"].int64_list.value.append(number)
        writer.write(example.SerializeToString())
result["data features"] = run(data.read_batch_features("records", 4, {"n": tf.FixedLenFeature([], tf.int64)}, randomize_input=False))

with open("words", "w") as file:
    file.write("a\nb\n")
words, indices = tf.constant(["b", "zebra"]), tf.constant([1, 7], tf.int64)
table = lookup.HashTable(lookup.KeyValueTensorInitializer(["b"], [5]), -2, "shared", "table")
mutable = lookup.MutableHashTable(tf.string, tf.int64, -1)
lookups = [
    table.lookup(words), mutable.lookup(words), lookup.index_table_from_tensor(mapping=["a", "b"], num_oov_buckets=9).lookup(words),
    lookup.string_to_index_table_from_tensor(["b"], default_value=4).lookup(words), lookup.string_to_index_table_from_file("words").lookup(words),
    lookup.index_to_string_table_from_tensor(mapping=["a", "b"]).lookup(indices), lookup.string_to_index(words, ["b"]), lookup.index_to_string(indices, ["x", "y"], "?"),
]
sess.run([table.init, tf.tables_initializer(), mutable.insert(words, indices)])
result["lookup"] = [run(lookups), table.resource_handle.op.get_attr("shared_name").decode()]

pictures, flow = wave(2, 4, 5, 2), wave(2, 4, 5, 2) * 1.7
both = image.compose_transforms(image.angles_to_projective_transforms(0.3, 4, 5), image.translations_to_projective_transforms([1, 0.5]))
result["image transforms"] = run([both, image.flat_transforms_to_matrices(both)])
result["image rotated"] = digest(image.rotate(pictures, [0.4, -1.1], "BILINEAR"), pictures)
result["image rotated, nearest"] = digest(image.rotate(pictures[0], 0.5), pictures)
result["image translated"] = digest(image.translate(pictures[0, :, :, 0], [1, -2]))
result["image resized"] = digest(image.transform(pictures, [1, 0.2, 0, 0, 0.9, 1, 0.01, 0], "BILINEAR", [3, 6]))
result["image warped"] = digest(image.dense_image_warp(pictures, flow), pictures, flow)

x, alpha = wave(2, 3), tf.constant([0.5, 1.0, 2.0])
result["nn dropout"] = digest(nn.alpha_dropout(x, 0.6, seed=4), x)
result["nn softplus"] = digest(nn.scaled_softplus(x, alpha, 1.0), x, alpha)
result["nn flipped"] = run([
    nn.deprecated_flipped_sigmoid_cross_entropy_with_logits(x, x**2), nn.deprecated_flipped_softmax_cross_entropy_with_logits(x, tf.nn.softmax(-x)),
    nn.deprecated_flipped_sparse_softmax_cross_entropy_with_logits(x, [2, 0]), nn.nth_element(x, 1),
])

factor = tf.constant([[1.0, 9.0, 9.0], [0.5, 2.0, 9.0], [-1.0, 0.25, 0.75]])
normals = {
    "diagonal": distributions.MultivariateNormalDiag(x, alpha),
    "multiplied": distributions.MultivariateNormalDiag(x[0], scale_identity_multiplier=[2.0, 3.0]),
    "triangular": distributions.MultivariateNormalTriL(-x, factor),
    "full": distributions.MultivariateNormalFullCovariance(x[1], tf.eye(3) + 0.5),
}
for label, normal in normals.items():
    parts = [normal.sample(4, seed=1), normal.log_prob(wave(4, 1, 3)), normal.entropy(), normal.mean(), normal.stddev(), normal.covariance()]
    parts += [distributions.kl_divergence(normal, other) for other in normals.values()]
    result["normal " + label] = [[digest(part) for part in parts], digest(parts[0], x), digest(parts[1], x)]
choice = distributions.OneHotCategorical(x)
other = distributions.OneHotCategorical(probs=[0.2, 0.3, 0.5])
result["one-hot"] = [run([choice.sample(3, seed=2), choice.mode(), choice.log_prob([[0, 1, 0], [1, 0, 0]]), choice.entropy()]), digest(distributions.kl_divergence(choice, other), x)]
for name in ("ExpRelaxedOneHotCategorical", "RelaxedOneHotCategorical", "RelaxedBernoulli"):
    relaxed = getattr(distributions, name)(0.7, logits=x)
    sample = relaxed.sample(2, seed=3)
    result[name] = [digest(sample, x), digest(relaxed.log_prob(tf.constant(sess.run(sample))), x)]

columns = tf.contrib.feature_column
tokens = tf.feature_column.embedding_column(columns.sequence_categorical_column_with_identity("t", 3), 2, initializer=tf.ones_initializer())
sparse = tf.SparseTensor([[0, 0], [0, 1], [1, 0]], [2, 0, 1], [2, 2])
sequences = columns.sequence_input_layer({"t": sparse, "n": tf.cast(sparse, tf.float32)}, [tokens, columns.sequence_numeric_column("n")], ["mine"])
sess.run(tf.global_variables_initializer())
result["sequence columns"] = [run(sequences), [each.name for each in tf.global_variables() + tf.get_collection("mine")]]

with tf.Graph().as_default() as graph:
    tf.matmul(tf.ones([2, 3]), tf.get_variable("w", [3, 4]))
    analyzer = tf.contrib.tfprof.model_analyzer
    operations = analyzer.print_model_analysis(graph, tfprof_options=dict(analyzer.FLOAT_OPS_OPTIONS, account_type_regexes=["MatMul"]))
    result["profile"] = [analyzer.print_model_analysis(graph).total_parameters, operations.total_float_ops]

config = projector.ProjectorConfig()
config.embeddings.add(tensor_name="words:0", metadata_path="words")
projector.visualize_embeddings(tf.summary.FileWriter("board"), config)
with open(os.path.join("board", "projector_config.pbtxt")) as file:
    result["projector"] = file.read()
result["only moved"] = [
    Dense is tf.keras.layers.Dense, tf.contrib.keras.optimizers.Adam is tf.keras.optimizers.Adam, tf.contrib.signal.stft is tf.signal.stft,
    distributions.Normal is tf.distributions.Normal, tf.contrib.util.make_ndarray(tf.contrib.util.make_tensor_proto([1, 2])).tolist(),
    importlib.import_module("tensorflow.contrib.data.python.ops.batching").unbatch is data.unbatch,
    bool(tf.get_static_value(tf.convert_to_tensor(tf.contrib.summary.should_record_summaries()))),
]
print("RESULT", json.dumps(result))
