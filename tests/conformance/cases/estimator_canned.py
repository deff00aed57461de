"""Canned estimators and contrib's heads: default optimizers, losses, metrics and variable names."""
import json

import numpy as np
import tensorflow as tf

FEATURES = {"size": [[0.5, 1.0], [2.0, -1.0], [1.0, 1.5], [0.0, 0.25]], "kind": ["a", "b", "c", "a"]}
size = tf.feature_column.numeric_column("size", [2])
kind = tf.feature_column.categorical_column_with_vocabulary_list("kind", ["a", "b"], num_oov_buckets=1)
embedded = tf.feature_column.embedding_column(kind, 2, initializer=tf.constant_initializer([1, 2, 3, -1, 0, 0.5]))


def plain(values):
    return tf.nest.map_structure(lambda value: np.asarray(value).astype(float).tolist(), values)


def inputs(labels):
    return lambda: tf.data.Dataset.from_tensors((FEATURES, labels)).repeat()


def outcome(estimator, labels):
    estimator.train(inputs(labels), steps=3)
    prediction = next(estimator.predict(inputs(labels)))
    return [estimator.get_variable_names(), plain(estimator.evaluate(inputs(labels), 1)), plain(prediction)]


# The dense layers take no initializer, so they start from a checkpoint.
with tf.Graph().as_default(), tf.Session() as sess:
    for name, shape in {"hiddenlayer_0/kernel": (4, 3), "logits/kernel": (3, 3)}.items():
        tf.get_variable("dnn/" + name, initializer=np.float32(np.sin(np.arange(np.prod(shape)))).reshape(shape))
    sess.run(tf.global_variables_initializer())
    start = tf.estimator.WarmStartSettings(tf.train.Saver().save(sess, "./start"), ".*kernel")

result = {
    "linear": outcome(tf.estimator.LinearClassifier([size, kind]), [0, 1, 1, 0]),
    "deep": outcome(tf.estimator.DNNClassifier([3], [size, embedded], n_classes=3, batch_norm=True, warm_start_from=start), [0, 1, 2, 0]),
    "wide and deep": outcome(
        tf.estimator.DNNLinearCombinedRegressor(None, [kind], "Ftrl", [size, embedded], dnn_hidden_units=[3], label_dimension=3, warm_start_from=start),
        np.eye(4, 3).tolist(),
    ),
}

points = np.float32([[0, 0], [0, 1], [8, 8], [9, 9]])
clusters = tf.contrib.factorization.KMeansClustering(2, initial_clusters=points[1:3], random_seed=3, use_mini_batch=False)
result["k-means"] = clusters.train(lambda: tf.constant(points), steps=2).cluster_centers().tolist()

heads = tf.contrib.estimator
for label, head, labels in [
    ("binary", heads.binary_classification_head(thresholds=[0.3]), [[0], [1]]),
    ("classes", heads.multi_class_head(3), [[2], [0]]),
    ("regression", heads.regression_head(label_dimension=2), [[1.0, 2.0], [0.0, 4.0]]),
    ("poisson", heads.poisson_regression_head(), [[3.0], [0.0]]),
    ("logistic", heads.logistic_regression_head(), [[0.25], [1.0]]),
]:
    with tf.Graph().as_default(), tf.Session() as sess:
        logits = tf.cos(tf.reshape(tf.range(2.0 * head.logits_dimension), [2, -1]))
        spec = head.create_estimator_spec({}, "eval", logits, tf.constant(labels))
        numeric = {key: value for key, value in spec.predictions.items() if value.dtype.is_floating}
        result[label + " head"] = [plain(sess.run([spec.loss, tf.gradients(spec.loss, logits), numeric])), sorted(spec.eval_metric_ops)]
print("RESULT", json.dumps(result))
