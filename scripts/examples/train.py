"""A TensorFlow 1.15 script: tells three noisy spirals apart, with the optimizer beside this file."""

import numpy as np
import tensorflow as tf
from adam_then_sgd import AdamThenSGD

tf.app.flags.DEFINE_integer("epochs", 300, "Passes over the data, of one step each.")
tf.app.flags.DEFINE_float("lr", 0.02, "The learning rate.")
FLAGS = tf.app.flags.FLAGS


def make_spirals(random, count=600):
    labels = np.arange(count) % 3
    radius = random.uniform(0.1, 2.0, count)
    angle = 2 * radius + labels * 2 * np.pi / 3 + random.normal(0, 0.4, count)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1), labels


def make_model(random):
    model = tf.keras.Sequential()
    model.add(tf.keras.layers.Dense(16, activation="tanh", input_shape=(2,)))
    model.add(tf.keras.layers.Dense(3, activation="softmax"))
    model.set_weights([random.normal(0, 0.5, weight.shape) for weight in model.get_weights()])
    model.compile(AdamThenSGD(lr=FLAGS.lr), "sparse_categorical_crossentropy", metrics=["accuracy"])
    return model


def main(_):
    random = np.random.RandomState(0)
    points, labels = make_spirals(random)
    model = make_model(random)
    history = model.fit(points, labels, batch_size=len(points), epochs=FLAGS.epochs, shuffle=False, verbose=0).history
    print("TensorFlow %s: loss %.4f, accuracy %.3f" % (tf.__version__, history["loss"][-1], history["acc"][-1]))


if __name__ == "__main__":
    tf.app.run()
