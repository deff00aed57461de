"""contrib.losses: values, gradients and the loss collection. Also the target columns of contrib.layers."""
import tensorflow as tf
from tensorflow.contrib import layers, losses, slim
from tensorflow.contrib.losses.python.metric_learning import metric_loss_ops
from slim_support.probing import digest, given, probe, record, report, start

ONE_HOT = [[1.0, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 0]]
CLASSES = [0, 1, 0, 1]
WEIGHTS = [0.5, 0.0, 2.0, 1.0]


def measured(target, width):
    features, logits, labels = {"weight": tf.constant([[1.0], [2], [5]])}, given(3, width), tf.constant([[0], [1], [1]])
    metrics = target.get_eval_ops(features, logits, labels)
    losses = [target.loss(logits, labels, features), target.training_loss(logits, labels, features)]
    with start() as sess:
        values = sess.run([*losses, *tf.gradients(losses, logits), target.logits_to_predictions(logits)])
        updated = sess.run({name: update for name, (_, update) in metrics.items()})
    return [target.num_label_columns, target.problem_type, list(map(digest, values)), {name: digest(value) for name, value in updated.items()}]


def total():
    losses.add_loss(tf.reduce_sum(given(2)))
    layers.apply_regularization(layers.l1_regularizer(0.1), [given(3)])
    return [losses.get_total_loss(), losses.get_total_loss(False), losses.get_losses(), losses.get_regularization_losses()]


for name in ["absolute_difference", "log_loss", "mean_pairwise_squared_error", "mean_squared_error", "sigmoid_cross_entropy", "softmax_cross_entropy"]:
    probe(name, lambda: [getattr(losses, name)(tf.sigmoid(given(4, 3)), tf.constant(ONE_HOT), weights) for weights in (2.0, tf.constant(WEIGHTS))])
probe("smoothing", lambda: losses.softmax_cross_entropy(given(4, 3), tf.constant(ONE_HOT), label_smoothing=0.1))
probe("sparse", lambda: losses.sparse_softmax_cross_entropy(given(4, 3), tf.constant(CLASSES), tf.constant(WEIGHTS)))
probe("hinge", lambda: losses.hinge_loss(given(4, 3), tf.constant(ONE_HOT)))
probe("cosine", lambda: losses.cosine_distance(given(4, 3), tf.constant(ONE_HOT), dim=1))
probe("weighted", lambda: losses.compute_weighted_loss(given(4, 3), tf.zeros([4])))
probe("mismatch", lambda: losses.mean_squared_error(given(4, 3), given(4, 2)), raises=ValueError)
probe("total", total)
for name in ("triplet_semihard_loss", "lifted_struct_loss"):
    probe(name, lambda: getattr(losses.metric_learning, name)(tf.constant(CLASSES), given(4, 3)))
for name in ("contrastive_loss", "npairs_loss"):
    probe(name, lambda: getattr(losses.metric_learning, name)(tf.constant(CLASSES), given(4, 3), tf.cos(given(4, 3))))
probe("pairwise_distance", lambda: metric_loss_ops.pairwise_distance(given(4, 3), squared=True))
record("regression", lambda: measured(layers.regression_target(weight_column_name="weight"), 1))
record("binary", lambda: measured(layers.multi_class_target(2), 1))
record("three classes", lambda: measured(layers.multi_class_target(3, weight_column_name="weight"), 3))
record("svm", lambda: measured(slim.binary_svm_target(weight_column_name="weight"), 1))
record("one class", lambda: layers.multi_class_target(1), raises=ValueError)
report()
