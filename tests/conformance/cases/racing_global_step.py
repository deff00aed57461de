"""A warm-up sees the global step after an increment that races with it, as in BERT, and only in that run."""

import json

import tensorflow as tf

out = {}
for name in ("assign", "assign_add", "ordered"):
    tf.reset_default_graph()
    with tf.variable_scope("", use_resource=True):
        step = tf.get_variable(
            "global_step", [], tf.int64, tf.zeros_initializer(), collections=["variables", "global_step"]
        )
    weight = tf.Variable(0.0)
    rate = tf.train.polynomial_decay(1.0, step, 10) * tf.cast(step, tf.float32) / 8
    update = weight.assign(weight + rate * tf.reduce_sum(tf.tanh(weight + tf.ones([4]))))
    with tf.control_dependencies([update] if name == "ordered" else []):
        increment = step.assign_add(1) if name == "assign_add" else step.assign(step + 1)
    train = tf.group(update, increment)
    # With one thread, 1.15 always ends the race the same way.
    with tf.Session(config=tf.ConfigProto(inter_op_parallelism_threads=1, use_per_session_threads=True)) as session:
        session.run(tf.global_variables_initializer())
        for _ in range(3):
            session.run(train)
        out[name] = [float(session.run(each)) for each in (weight, rate, update, step)]
print("RESULT", json.dumps(out))
