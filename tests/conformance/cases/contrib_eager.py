"""tf.contrib.eager: networks, gradients, iterators, savers and metrics."""
import glob
import json

import numpy as np
import tensorflow as tf
import tensorflow.contrib.eager as tfe

tfe.enable_eager_execution()
tf.logging.set_verbosity(tf.logging.ERROR)


def plain(values):
    return tf.nest.map_structure(lambda value: np.asarray(value).tolist(), values)


class TwoLayers(tfe.Network):
    def __init__(self):
        super(TwoLayers, self).__init__()
        self.last = self.track_layer(tf.layers.Dense(1, kernel_initializer=tf.constant_initializer(0.5)))
        self.first = self.track_layer(tf.layers.Dense(3, tf.tanh, kernel_initializer=tf.ones_initializer(), kernel_regularizer=tf.nn.l2_loss))

    def call(self, inputs):
        return self.last(self.first(inputs))


result = {}
network, optimizer = TwoLayers(), tf.train.MomentumOptimizer(0.1, 0.5)
gradients = tfe.implicit_value_and_gradients(lambda x, y: tf.reduce_mean((network(x) - y) ** 2))
examples = tf.data.Dataset.from_tensor_slices(([[0.0, 1.0], [0.5, -1.0], [2.0, 0.0]], [[1.0], [0.0], [2.0]])).batch(2)
mean = tfe.metrics.Mean("loss")
for x, y in tfe.Iterator(examples):
    loss, pairs = gradients(x, y)
    optimizer.apply_gradients(pairs)
    mean(loss)
result["network"] = [[each.name, plain(each.numpy())] for each in network.variables]
result["layers"] = [network.name, len(network.layers), network.get_layer(index=1) is network.first, len(network.losses)]
result["slots"] = len(tfe.get_optimizer_variables(optimizer))
iterator = tfe.Iterator(examples)
result["iterator"] = plain([iterator.next(), iterator.get_next()])

stack = tfe.Sequential([tf.layers.Dense(2, kernel_initializer=tf.ones_initializer()), tf.negative, tf.layers.Dropout(0.5), TwoLayers()], name="stack")
result["sequential"] = [plain(stack(tf.ones([1, 2]), training=False)), [each.name for each in stack.variables]]

weight = tfe.Variable(3.0, name="weight")
path = tfe.Saver([weight]).save("./saved", global_step=7)
weight.assign(0.0)
tfe.Saver([weight]).restore(path)
with tfe.restore_variables_on_create(path):
    restored = tf.get_variable("weight", initializer=1.0)
result["saver"] = [path, plain([weight.numpy(), restored.numpy()])]
result["functions"] = plain([tfe.gradients_function(lambda a: a**3)(2.0), tfe.defun(lambda a: a + weight)(1.0), tfe.in_eager_mode(), tfe.num_gpus()])

with tf.contrib.summary.create_file_writer("board").as_default(), tf.contrib.summary.always_record_summaries():
    result["mean"] = [plain(mean.result()), mean.name, [each.name for each in mean.variables]]
    tf.contrib.summary.flush()
result["events"] = [value.tag for event in tf.train.summary_iterator(glob.glob("board/*")[0]) for value in event.summary.value]
mean.init_variables()
result["weighted mean"] = plain([mean([1.0, 4.0], [3.0, 1.0]), mean.result()])
scores = tf.constant([[0.1, 0.9], [0.8, 0.2], [0.3, 0.7]])
for metric, labels, predictions in [
    (tfe.metrics.Accuracy(), [1, 0, 0], [1, 0, 1]),
    (tfe.metrics.CategoricalAccuracy(), [[0, 1], [0, 1], [1, 0]], scores),
    (tfe.metrics.SparseAccuracy(), [1, 0, 1], scores),
    (tfe.metrics.BinaryAccuracy(0.5), [1, 1, 0], scores[:, 0]),
]:
    metric(labels, predictions, weights=[1.0, 2.0, 4.0])
    result[type(metric).__name__] = plain(metric.result())
with tf.Graph().as_default(), tf.Session() as sess:
    counter = tfe.metrics.Mean()
    fed = tf.placeholder(tf.float32)
    update = counter(fed)
    sess.run(counter.init_variables())
    result["in a graph"] = plain([sess.run(update, {fed: [1, 2]}), sess.run(update, {fed: 6}), sess.run(counter.result())])
    result["local variables"] = [each.name for each in tf.local_variables()]
print("RESULT", json.dumps(result))
