import numpy as np
import tensorflow as tf

rows = np.random.randn(20, 3).astype(np.float32)


def batches():
    return tf.data.Dataset.from_tensor_slices((rows, rows[:, :1])).repeat().shuffle(10).batch(4)


def model(features, labels, mode):
    loss = tf.losses.mean_squared_error(labels, tf.layers.dense(features, 1))
    train = tf.train.AdagradOptimizer(0.1).minimize(loss, tf.train.get_global_step())
    return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train)


estimator = tf.estimator.Estimator(model, "model")
estimator.train(batches, steps=2)
estimator.evaluate(batches, steps=1)
estimator.train(batches)
