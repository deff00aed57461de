# Python 2 code that is also valid Python 3 syntax: xrange for layers and steps.
import json
import tensorflow as tf
h = w = tf.Variable(0.5)
for _ in xrange(3):
    h = tf.tanh(h * w + 1)
step = tf.train.GradientDescentOptimizer(0.1).minimize(h)
with tf.Session() as sess:
    sess.run(w.initializer)
    for _ in xrange(2):
        sess.run(step)
    print("RESULT " + json.dumps(float(sess.run(h))))
