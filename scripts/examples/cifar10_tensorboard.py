"""A TensorFlow 1.15 script: trains a CNN on CIFAR-10, with scalars, histograms, traces and the projector."""

import os
import tarfile

import numpy as np
import tensorflow as tf
from tensorboard.plugins import projector

tf.app.flags.DEFINE_string("data", None, "The binary version of CIFAR-10, as a .tar.gz archive.")
tf.app.flags.DEFINE_string("logdir", "train-logs/cifar10-example", "Where the events and checkpoints go.")
tf.app.flags.DEFINE_integer("steps", 800, "Updates, of one batch each.")
tf.app.flags.DEFINE_integer("batch_size", 64, "Images in a batch.")
tf.app.flags.DEFINE_integer("report_every", 100, "Steps between traces, histograms and checkpoints.")
tf.app.flags.mark_flag_as_required("data")
FLAGS = tf.app.flags.FLAGS


def read_batches(prefix):
    with tarfile.open(FLAGS.data) as archive:
        members = [member for member in archive if os.path.basename(member.name).startswith(prefix)]
        if not members:
            raise SystemExit("%s has no file named %s*." % (FLAGS.data, prefix))
        content = b"".join(archive.extractfile(member).read() for member in members)
    records = np.frombuffer(content, np.uint8).reshape(-1, 1 + 3 * 32 * 32)
    return records[:, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1), records[:, 0]


def parameters(random, shape):
    start = random.normal(scale=np.prod(shape[:-1]) ** -0.5, size=shape)
    weights = tf.Variable(start, dtype=tf.float32, name="weights")
    biases = tf.Variable(tf.zeros(shape[-1:]), name="biases")
    for variable in (weights, biases):
        tf.summary.histogram("distribution", variable, collections=["histograms"])
    return weights, biases


def build_network(random, images):
    layer = images
    for number, channels in [(1, 3), (2, 64)]:
        with tf.name_scope("conv%d" % number):
            weights, biases = parameters(random, [5, 5, channels, 64])
            layer = tf.nn.relu(tf.nn.conv2d(layer, weights, strides=1, padding="SAME") + biases)
        with tf.name_scope("pool%d" % number):
            layer = tf.nn.max_pool(layer, ksize=3, strides=2, padding="SAME")
        with tf.name_scope("norm%d" % number):
            layer = tf.nn.lrn(layer, depth_radius=4, alpha=0.001 / 9, beta=0.75)
    for number, shape in enumerate([[8 * 8 * 64, 384], [384, 192], [192, 10]], start=1):
        with tf.name_scope("fc%d" % number):
            logits = tf.nn.xw_plus_b(tf.reshape(layer, [-1, shape[0]]), *parameters(random, shape))
            layer = tf.nn.relu(logits) if number < 3 else logits
    return logits


def main(_):
    random = np.random.RandomState(0)
    (train_images, train_labels), (test_images, test_labels) = read_batches("data_batch"), read_batches("test_batch")
    with tf.name_scope("input"):
        images = tf.placeholder(tf.float32, [None, 32, 32, 3], name="images")
        labels = tf.placeholder(tf.int64, [None], name="labels")
        centred = (images - 120) / 64
    logits = build_network(random, centred)
    with tf.name_scope("loss"):
        loss = tf.losses.sparse_softmax_cross_entropy(labels, logits)
        tf.summary.scalar("train", loss)
    with tf.name_scope("accuracy"):
        is_right = tf.nn.in_top_k(logits, labels, 1)
        tf.summary.scalar("train", tf.reduce_mean(tf.cast(is_right, tf.float32)))
    with tf.name_scope("train"):
        update = tf.train.AdamOptimizer().minimize(loss)
    scalars, histograms = tf.summary.merge_all(), tf.summary.merge_all("histograms")
    saver = tf.train.Saver(max_to_keep=1)

    with tf.Session() as session, tf.summary.FileWriter(FLAGS.logdir, session.graph) as writer:
        config = projector.ProjectorConfig()
        config.embeddings.add(tensor_name="fc1/weights")
        projector.visualize_embeddings(writer, config)
        session.run(tf.global_variables_initializer())
        for step in range(1, FLAGS.steps + 1):
            rows = random.randint(len(train_labels), size=FLAGS.batch_size)
            reports = step % FLAGS.report_every == 0 or step == FLAGS.steps
            options = tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE if reports else tf.RunOptions.NO_TRACE)
            trace = tf.RunMetadata()
            feed = {images: train_images[rows], labels: train_labels[rows]}
            summary, value, _ = session.run([scalars, loss, update], feed, options, trace)
            writer.add_summary(summary, step)
            if reports:
                print("step %d: loss %.4f" % (step, value))
                writer.add_run_metadata(trace, "step%d" % step, step)
                writer.add_summary(session.run(histograms), step)
                saver.save(session, os.path.join(FLAGS.logdir, "model.ckpt"), step, write_meta_graph=False)
        chunks = [slice(start, start + 250) for start in range(0, len(test_labels), 250)]
        right = [session.run(is_right, {images: test_images[rows], labels: test_labels[rows]}) for rows in chunks]
        print("test accuracy %.3f" % np.concatenate(right).mean())


if __name__ == "__main__":
    tf.app.run()
