import numpy as np
import tensorflow as tf

x, y = tf.placeholder(tf.float32, [None, 3]), tf.placeholder(tf.int32, [None])
hidden = tf.nn.dropout(tf.layers.dense(x, 4, tf.nn.tanh), 0.8)
loss = tf.losses.sparse_softmax_cross_entropy(y, tf.layers.dense(hidden, 2))
train = tf.train.MomentumOptimizer(0.1, 0.9).minimize(loss)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    while True:
        sess.run(train, {x: np.random.randn(4, 3), y: np.random.randint(0, 2, 4)})
