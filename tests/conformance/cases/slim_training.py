"""slim's training and evaluation loops, input pipeline, summaries and model analyzer."""
import os
import tempfile
import numpy as np
import tensorflow as tf
from slim_support.probing import names_in, record, report, start, wave

slim = tf.contrib.slim
os.chdir(tempfile.mkdtemp())


def model(is_training):
    inputs = tf.constant(wave(6, 3))
    normalizer = {"normalizer_fn": slim.batch_norm, "normalizer_params": {"is_training": is_training, "decay": 0.5}}
    hidden = slim.fully_connected(inputs, 2, weights_initializer=tf.constant_initializer(wave(3, 2)), **normalizer)
    return slim.linear(hidden, 1, weights_initializer=tf.ones_initializer(), weights_regularizer=slim.l2_regularizer(0.1))


def train():
    slim.losses.mean_squared_error(model(True), tf.constant(wave(6, 1)))
    tf.summary.scalar("loss", slim.losses.get_total_loss())
    train_op = slim.learning.create_train_op(
        slim.losses.get_total_loss(), tf.train.MomentumOptimizer(0.1, 0.9), clip_gradient_norm=0.5,
        gradient_multipliers={"fully_connected/weights": 2.0}, summarize_gradients=True)
    loss = slim.learning.train(train_op, "run", number_of_steps=4, save_summaries_secs=0)
    return [float(loss), tf.train.latest_checkpoint("run"), tf.train.list_variables("run"), names_in("summaries")]


def evaluate(loop, source, **options):
    slim.get_or_create_global_step()
    value, update = slim.metrics.streaming_mean_squared_error(model(False), tf.constant(wave(6, 1)))
    tf.summary.scalar("error", value)
    return float(loop("", source, "evaluation", num_evals=2, eval_op=update, final_op=value, **options))


def provided():
    with tf.Session() as sess:
        png = sess.run(tf.image.encode_png(np.arange(12, dtype=np.uint8).reshape(2, 2, 3)))
    with tf.python_io.TFRecordWriter("data-0.tfrecord") as writer:
        example = tf.train.Example()
        example.features.feature["image/encoded"].bytes_list.value.append(png)
        example.features.feature["label"].int64_list.value.append(7)
        writer.write(example.SerializeToString())
    features = {"image/encoded": tf.FixedLenFeature([], tf.string), "image/format": tf.FixedLenFeature([], tf.string, "png"),
                "label": tf.FixedLenFeature([], tf.int64)}
    handlers = {"image": slim.tfexample_decoder.Image(shape=[2, 2, 3]), "label": slim.tfexample_decoder.Tensor("label")}
    dataset = slim.dataset.Dataset("data-*.tfrecord", tf.TFRecordReader, slim.tfexample_decoder.TFExampleDecoder(features, handlers), 1, {})
    items = slim.dataset_data_provider.DatasetDataProvider(dataset, num_readers=2, common_queue_min=1).get(["image", "label"])
    batch = slim.prefetch_queue.prefetch_queue(tf.train.batch(items, 2)).dequeue()
    with start() as sess, slim.queues.QueueRunners(sess):
        return [each.tolist() for each in sess.run(batch)]


def analyzed():
    output = model(True)
    return [slim.model_analyzer.analyze_vars(slim.get_model_variables(), print_info=True), slim.model_analyzer.tensor_description(output)]


record("train", train)
record("evaluate_once", lambda: evaluate(slim.evaluation.evaluate_once, "run/model.ckpt-4"))
record("evaluation_loop", lambda: evaluate(slim.evaluation.evaluation_loop, "run", max_number_of_evaluations=1, eval_interval_secs=0))
record("data", provided)
record("analyze_vars", analyzed)
record("summaries", lambda: [each.op.name for each in slim.summaries.add_histogram_summaries([model(True)], "all")])
report()
