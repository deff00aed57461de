"""Three steps of each optimizer of tf.contrib.opt: dense and sparse, on both kinds of variable."""
import json

import numpy as np
import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib import opt
from tensorflow.contrib.opt.python.training import sign_decay


def plain(optimizer, loss, step, dense, table):
    return optimizer.minimize(loss, step)


def decaying_in_minimize(optimizer, loss, step, dense, table):
    return optimizer.minimize(loss, step, decay_var_list=[table])


def decaying_in_apply(optimizer, loss, step, dense, table):
    return optimizer.apply_gradients(optimizer.compute_gradients(loss), step, decay_var_list=[dense])


def frozen_slots(optimizer, loss, step, dense, table):
    with optimizer.avoid_updating_slots():
        return optimizer.minimize(loss, step)


def momentum():
    return tf.train.MomentumOptimizer(0.1, 0.9)


def clipping(axes):
    return opt.VariableClippingOptimizer(momentum(), dict.fromkeys(tf.trainable_variables(), axes), 0.8)


OPTIMIZERS = {
    "Nadam": (lambda: opt.NadamOptimizer(0.1), plain),
    "LazyAdam": (lambda: opt.LazyAdamOptimizer(0.1, 0.8, 0.9, 0.01), plain),
    "AdaMax": (lambda: opt.AdaMaxOptimizer(0.1, epsilon=0.01), plain),
    "AdamGS": (lambda: opt.AdamGSOptimizer(tf.constant(4), 0.1), plain),
    "LazyAdamGS": (lambda: opt.LazyAdamGSOptimizer(tf.constant(2), 0.1), plain),
    "AdamW": (lambda: opt.AdamWOptimizer(0.05, 0.1), plain),
    "AdamW, list in minimize": (lambda: opt.AdamWOptimizer(0.05, 0.1), decaying_in_minimize),
    "AdamW, list in apply_gradients": (lambda: opt.AdamWOptimizer(0.05, 0.1), decaying_in_apply),
    "MomentumW": (lambda: opt.MomentumWOptimizer(tf.constant(0.05), 0.1, 0.9, use_nesterov=True), plain),
    "extended Adagrad": (lambda: opt.extend_with_decoupled_weight_decay(tf.train.AdagradOptimizer)(0.05, learning_rate=0.1), plain),
    "extended SGD": (lambda: opt.extend_with_decoupled_weight_decay(tf.train.GradientDescentOptimizer)(0.05, learning_rate=0.1), plain),
    "AddSign": (lambda: opt.AddSignOptimizer(0.3, alpha=1.5, sign_decay_fn=lambda step: 0.7), plain),
    "PowerSign": (lambda: opt.PowerSignOptimizer(0.3, base=2.0), plain),
    "LARS": (lambda: opt.LARSOptimizer(0.5, weight_decay=0.1, eeta=0.2, epsilon=0.01), plain),
    "LARS, skipping": (lambda: opt.LARSOptimizer(0.1, weight_decay=0.1, skip_list=["dense"], use_nesterov=True), plain),
    "RegAdagrad": (lambda: opt.RegAdagradOptimizer(0.1), plain),
    "RegAdagrad, frozen": (lambda: opt.RegAdagradOptimizer(0.1), frozen_slots),
    "MovingAverage": (lambda: opt.MovingAverageOptimizer(momentum(), 0.5), plain),
    "clipped rows": (lambda: clipping([1]), plain),
    "clipped columns": (lambda: clipping([0]), plain),
    "Multitask": (lambda: opt.MultitaskOptimizerWrapper(momentum()), plain),
}


def trajectory(make, use, resource):
    """The variables by name, and a weighted sum of each."""
    with tf.Graph().as_default(), tf.Session() as sess:
        dense = tf.get_variable("dense", initializer=[[1.0, -2.0]], use_resource=resource)
        table = tf.get_variable("table", initializer=[[0.5, 1.0], [-1.5, 2.0], [3.0, 0.25]], use_resource=resource)
        rows, scale = tf.placeholder(tf.int32, [None]), tf.placeholder(tf.float32, [])
        # Linear, since on TensorFlow 1.15 weight decay races with a gradient that reads the variables.
        loss = tf.reduce_sum(dense * [1.0, -0.75] * scale) + tf.reduce_sum(tf.gather(table, rows) * ([0.25, -2.0] * scale + [1.0, 0.5]))
        train = use(make(), loss, tf.train.get_or_create_global_step(), dense, table)
        sess.run(tf.global_variables_initializer())
        for chosen, factor in ([0, 2, 0], 1.0), ([1], 0.0), ([2, 0], -0.3):
            sess.run(train, {rows: chosen, scale: factor})
        values = sess.run({each.op.name: each for each in tf.global_variables()})
        return {name: float(np.dot(np.ravel(value), np.arange(1, value.size + 1))) for name, value in values.items()}


result = {}
for label, (make, use) in OPTIMIZERS.items():
    # TensorFlow 1.15 had no sparse update of a resource variable for the sign optimizers.
    for resource in (False,) if "Sign" in label else (False, True):
        result[label + (", resource" if resource else "")] = trajectory(make, use, resource)

with tf.Session() as sess:
    schedules = [
        sign_decay.get_linear_decay_fn(8), sign_decay.get_cosine_decay_fn(8), sign_decay.get_cosine_decay_fn(8, 2, 1.25),
        sign_decay.get_restart_decay_fn(8), sign_decay.get_restart_decay_fn(8, 3, 2),
    ]
    result["sign decays"] = np.array(sess.run([[each(tf.constant(step)) for step in (0, 1, 3, 5, 6, 8, 9)] for each in schedules])).tolist()
    pairs, norm = opt.clip_gradients_by_global_norm([(tf.constant([3.0, 4.0]), "a"), (tf.zeros([2]), "b")], 2.0)
    result["global norm"] = [float(sess.run(norm)), [[sess.run(grad).tolist(), name] for grad, name in pairs]]

for resource in (False, True):
    with tf.Graph().as_default(), tf.Session() as sess:
        whole = tf.get_variable("whole", initializer=1.0, use_resource=resource)
        parts = tf.get_variable("parts", [4], initializer=tf.ones_initializer(), partitioner=tf.fixed_size_partitioner(2), use_resource=resource)
        averaging = opt.MovingAverageOptimizer(tf.train.GradientDescentOptimizer(1.0), 0.75)
        train = averaging.minimize(whole + 2 * tf.reduce_sum(parts))
        sess.run(tf.global_variables_initializer())
        sess.run(train)
        path = averaging.swapping_saver().save(sess, "./swapped")
        saved = {name: tf.train.load_variable(path, name).tolist() for name, _ in tf.train.list_variables(path)}
        saved["half a pair"] = outcome(lambda: averaging.swapping_saver([whole]), ValueError)
        result["swapping saver, resource %s" % resource] = saved
print("RESULT", json.dumps(result))
