"""contrib.metrics: each metric's local variables, and its value after two updates."""
import tensorflow as tf
from tensorflow.contrib import metrics
from slim_support.probing import digest, names_in, probe, record, report, start, wave

SCORES = abs(wave(8))
TRUTHS = [True, False, True, True, False, False, True, False]
GUESSES = [True, True, False, True, False, False, True, True]
CLASSES = [0, 2, 1, 1, 0, 2, 3, 1]
# The arguments, and the metrics that take them. "streaming_" is written as "~".
GROUPS = [
    ([GUESSES, TRUTHS], {}, """~accuracy ~precision ~recall ~false_negative_rate ~false_positive_rate ~true_positives
        ~true_negatives ~false_positives ~false_negatives"""),
    ([SCORES, TRUTHS], {"thresholds": [0.3, 0.8]}, """~precision_at_thresholds ~recall_at_thresholds
        ~false_negative_rate_at_thresholds ~false_positive_rate_at_thresholds ~true_positives_at_thresholds
        ~true_negatives_at_thresholds ~false_positives_at_thresholds ~false_negatives_at_thresholds"""),
    ([SCORES, TRUTHS], {}, "~auc"),
    ([SCORES, TRUTHS], {"specificity": 0.5}, "~sensitivity_at_specificity"),
    ([SCORES, TRUTHS], {"sensitivity": 0.5}, "~specificity_at_sensitivity"),
    ([TRUTHS, SCORES], {"num_thresholds": 5}, "f1_score ~curve_points precision_recall_at_equal_thresholds"),
    ([TRUTHS, SCORES], {}, "~dynamic_auc auc_with_confidence_intervals"),
    ([TRUTHS, SCORES], {"target_recall": 0.5}, "precision_at_recall"),
    ([TRUTHS, SCORES], {"precision": 0.5}, "recall_at_precision"),
    ([TRUTHS, SCORES], {"score_range": [0.0, 1.0]}, "auc_using_histogram"),
    ([SCORES, wave(8)], {}, "~mean_absolute_error ~mean_squared_error ~root_mean_squared_error ~covariance ~pearson_correlation"),
    ([SCORES, wave(8), SCORES + 1], {}, "~mean_relative_error"),
    ([SCORES], {}, "~mean ~mean_tensor ~concat count"),
    ([SCORES], {"threshold": 0.7}, "~percentage_less"),
    ([wave(4, 2), abs(wave(4, 2))], {"dim": 1}, "~mean_cosine_distance"),
    ([CLASSES, sorted(CLASSES)], {"num_classes": 4}, "~mean_iou cohen_kappa"),
    ([wave(8, 4), CLASSES], {"k": 2}, "~recall_at_k ~sparse_recall_at_k ~sparse_precision_at_k ~sparse_average_precision_at_k"),
    ([[[0, 1], [2, 3]], [[1], [0]]], {}, "sparse_recall_at_top_k ~sparse_precision_at_top_k ~sparse_average_precision_at_top_k"),
]


def constant(value):
    tensor = tf.constant(value)
    return tf.cast(tensor, tf.int64) if tensor.dtype.is_integer else tensor


def streamed(name, arguments, options):
    value, update = getattr(metrics, name)(*map(constant, arguments), **options)
    with start() as sess:
        sess.run(update)
        sess.run(update)
        return [names_in("local_variables"), [digest(each) for each in sess.run(tf.nest.flatten(value))]]


for arguments, options, names in GROUPS:
    for name in names.replace("~", "streaming_").split():
        record(name, lambda: streamed(name, arguments, options))
probe("accuracy", lambda: metrics.accuracy(constant(GUESSES), constant(TRUTHS)))
probe("confusion_matrix", lambda: metrics.confusion_matrix(CLASSES, sorted(CLASSES), 5, tf.float32, "counts", SCORES))
probe("sets", lambda: metrics.set_size(metrics.set_union([[1, 2]], [[2, 3]])))
record("aggregate", lambda: [sorted(each) for each in metrics.aggregate_metric_map({"mean": metrics.streaming_mean(SCORES)})])
report()
