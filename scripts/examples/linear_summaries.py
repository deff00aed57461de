"""A TensorFlow 1.15 script: fits y = weight * x + bias to noisy samples of 2x + 10, and logs it for TensorBoard."""

import numpy as np
import tensorflow as tf

tf.app.flags.DEFINE_string("logdir", "train-logs/linear-example", "Where the events go.")
tf.app.flags.DEFINE_integer("steps", 500, "Updates, of one sample each.")
FLAGS = tf.app.flags.FLAGS


def main(_):
    random = np.random.RandomState(0)
    x, y = (tf.placeholder(tf.float32, [], name=name) for name in "xy")
    weight, bias = (tf.Variable(random.normal(), dtype=tf.float32, name=name) for name in ("weight", "bias"))
    with tf.name_scope("prediction"):
        prediction = weight * x + bias
    with tf.name_scope("error"):
        loss = tf.squared_difference(prediction, y)
    summaries = tf.summary.merge(
        [
            tf.summary.scalar("fit/" + name, value)
            for name, value in [("weight", weight), ("bias", bias), ("loss", loss)]
        ]
    )
    # After the summaries, or they would show the weights of before the update in one step and after it in another.
    with tf.name_scope("train"), tf.control_dependencies([summaries]):
        descent = tf.train.GradientDescentOptimizer(learning_rate=0.01)
        update = descent.apply_gradients(descent.compute_gradients(loss))

    with tf.Session() as session, tf.summary.FileWriter(FLAGS.logdir, session.graph) as writer:
        session.run(tf.global_variables_initializer())
        for step, sample in enumerate(random.normal(size=FLAGS.steps), start=1):
            feed = {x: sample, y: 2 * sample + 10 + random.normal(scale=0.01)}
            writer.add_summary(session.run([summaries, update], feed)[0], step)
        print("weight %.4f, bias %.4f" % tuple(session.run([weight, bias])))


if __name__ == "__main__":
    tf.app.run()
