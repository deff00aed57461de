"""Does the least work of the kind that its argument names, so that its time is all start-up."""

import sys

import numpy as np
import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()
if sys.argv[1:] == ["keras"]:
    model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=(1,))])
    model.compile("sgd", "mse")
    model.fit(np.ones((1, 1)), np.ones((1, 1)), verbose=0)
elif sys.argv[1:] == ["adam"]:
    step = tf.train.AdamOptimizer().minimize(tf.square(tf.Variable(1.0)))
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        session.run(step)
else:
    tf.Session().run(tf.constant(1))
