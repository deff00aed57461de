"""A TensorFlow 1.15 script with a classic fault: its cross-entropy takes the logarithm of a softmax."""

import numpy as np
import tensorflow as tf

points = np.random.RandomState(0).normal(size=(200, 2))
labels = np.eye(2)[(points[:, 0] > 0).astype(int)]

x, y = tf.placeholder(tf.float32, [None, 2]), tf.placeholder(tf.float32, [None, 2])
weights = tf.Variable(tf.zeros([2, 2]), name="weights")
probabilities = tf.nn.softmax(tf.matmul(x, weights))
loss = -tf.reduce_sum(y * tf.log(probabilities))
train = tf.train.AdamOptimizer(2.0).minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(200):
        _, value = session.run([train, loss], {x: points, y: labels})
print("loss", value)
