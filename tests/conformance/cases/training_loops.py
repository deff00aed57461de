"""Train ops and the train and evaluation loops of tf.contrib.training."""
import glob
import json

import tensorflow as tf
from tensorflow.contrib import training


def weight():
    return tf.get_variable("weight", initializer=[0.0, 0.0])


result = {}
with tf.Graph().as_default():
    w = weight()
    updates = tf.Variable(0, trainable=False, name="updates")
    tf.add_to_collection(tf.GraphKeys.UPDATE_OPS, updates.assign_add(1))
    train_op = training.create_train_op(
        tf.reduce_sum((w - [3.0, 4.0]) ** 2),
        tf.train.GradientDescentOptimizer(0.1),
        transform_grads_fn=lambda pairs: training.multiply_gradients(training.clip_gradient_norms_fn(2.0)(pairs), {w: 3.0}),
        summarize_gradients=True,
    )
    result["summaries"] = [each.op.name for each in tf.get_collection(tf.GraphKeys.SUMMARIES)]
    result["last loss"] = float(training.train(train_op, "model", hooks=[tf.train.StopAtStepHook(3)]))
    result["saved"] = {name: tf.train.load_variable("model", name).tolist() for name, _ in tf.train.list_variables("model")}

result["checkpoints"] = [training.wait_for_new_checkpoint("model"), list(training.checkpoints_iterator("model", timeout=0))]
for label, evaluate in {
    "once": lambda **options: training.evaluate_once("model/model.ckpt-3", **options),
    "repeatedly": lambda **options: training.evaluate_repeatedly("model", max_number_of_evaluations=1, **options),
}.items():
    with tf.Graph().as_default():
        tf.train.get_or_create_global_step()
        total, update = tf.metrics.mean(weight())
        tf.summary.scalar("mean", total)
        hooks = [training.StopAfterNEvalsHook(2), training.SummaryAtEndHook(label)]
        final = evaluate(eval_ops=update, final_ops=[total, training.get_or_create_eval_step()], hooks=hooks)
        events = tf.train.summary_iterator(glob.glob(label + "/events*")[0])
        result[label] = [[float(each) for each in final], [[e.step, v.tag, v.simple_value] for e in events for v in e.summary.value]]
print("RESULT", json.dumps(result))
