"""`tf.Tensor` is the very type of a graph tensor, however that was made, and the base of all other tensors."""
import copy
import json
import pickle

import tensorflow as tf
from tensorflow.python.framework import ops


class Lazy(tf.Tensor):
    def __init__(self, label):
        self.label = label


class Lazier(Lazy):
    pass


x = tf.placeholder(tf.float32, [2], name="x")
with tf.Graph().as_default():
    (imported,) = tf.import_graph_def(x.graph.as_graph_def(), return_elements=["x:0"])
mapped = []
tf.data.Dataset.range(1).map(lambda each: mapped.append(each) or each)
made = [x, x + 1, imported, mapped[0], copy.copy(x), tf.gradients(x * x, x)[0], tf.keras.Input([1])]
eager = []
tf.Session().run(tf.py_function(eager.append, [1.0], []))
tf.Tensor.__invert__ = lambda self: "own operator"
print("RESULT", json.dumps({
    "is": [type(each) is tf.Tensor is ops.Tensor is each.__class__ for each in made],
    "names": [type(x).__name__, str(type(x)), repr(x)],
    "pickled": pickle.loads(pickle.dumps(tf.Tensor)) is tf.Tensor,
    "others": [
        [type(each) is tf.Tensor, isinstance(each, tf.Tensor), isinstance(each, Lazy)]
        for each in (eager[0], Lazy("a"), Lazier("b"), tf.Variable(1.0))
    ],
    "operator": ~x,
}))
