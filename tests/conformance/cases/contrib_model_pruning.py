# The masked layers of contrib.model_pruning, its schedule, and the stripped graph.
import json, tempfile
import numpy as np, tensorflow as tf
from tensorflow.contrib.model_pruning.python import pruning
from tensorflow.contrib.model_pruning.python.layers import layers, rnn_cells
R = np.random.RandomState(0)
fill = lambda shape, dtype=None, partition_info=None: tf.constant(R.randn(*shape).astype("f"))
x = tf.constant(R.randn(2, 4, 4, 1).astype("f"))
with tf.contrib.framework.arg_scope([layers.masked_conv2d, layers.masked_fully_connected], weights_initializer=fill):
    h = layers.masked_conv2d(x, 3, 2, weights_regularizer=tf.nn.l2_loss)
    h = layers.masked_fully_connected(tf.reshape(h, [2, 8, 6]), 5, tf.tanh, scope="blocks")
with tf.variable_scope("own", initializer=fill) as scope:
    h = tf.tensordot(h, pruning.apply_mask(tf.get_variable("w", [5, 3]), scope), 1)
    for cell in rnn_cells.MaskedBasicLSTMCell(2), rnn_cells.MaskedLSTMCell(2):
        h = tf.nn.dynamic_rnn(cell, h, dtype=tf.float32)[0]
y = tf.reduce_sum(h, name="y")
step = tf.train.get_or_create_global_step()
spec = pruning.get_pruning_hparams().parse("pruning_frequency=2,begin_pruning_step=1,end_pruning_step=6,sparsity_function_end_step=5,target_sparsity=0.6,threshold_decay=0.1,weight_sparsity_map=[own/w:0.3],block_dims_map=[blocks:2x2]")
pruner = pruning.Pruning(spec)
update, advance = pruner.conditional_mask_update_op(), step.assign_add(1)
out = {"variables": sorted(v.op.name for v in tf.global_variables()), "steps": []}
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(9):
        sess.run(update), sess.run(advance)
        out["steps"].append([float(v) for v in sess.run([y, tf.losses.get_regularization_loss()] + pruning.get_weight_sparsity() + pruning.get_thresholds())])
with tf.Graph().as_default(), tf.Session() as sess:
    tf.identity(layers.masked_fully_connected(tf.ones([1, 2]), 2, weights_initializer=fill), "y")
    sess.run(tf.global_variables_initializer())
    sess.run(pruning.get_masks()[0].assign(np.eye(2)))
    folder = tempfile.mkdtemp()
    tf.train.Saver().save(sess, folder + "/model")
with tf.Graph().as_default():
    stripped = tf.contrib.model_pruning.strip_pruning_vars_fn(tf.contrib.model_pruning.graph_def_from_checkpoint(folder, ["y"]), ["y"])
with tf.Graph().as_default(), tf.Session() as sess:
    out["stripped"] = [sess.run(tf.import_graph_def(stripped, return_elements=["y:0"]))[0].tolist(), sum(n.name.endswith("/mask") for n in stripped.node)]
print("RESULT", json.dumps(out))
