"""A TensorFlow 1.15 script: two workers fit a linear model in step, with its variables on a parameter server.

Start one process for each task, as docs/distributed.md shows. With no --job_name, one process does
the same training alone, on the workers' batches joined.
"""

import numpy as np
import tensorflow as tf

flags = tf.app.flags
flags.DEFINE_list("ps_hosts", ["localhost:2222"], "The parameter servers.")
flags.DEFINE_list("worker_hosts", ["localhost:2223", "localhost:2224"], "The workers. The first is the chief.")
flags.DEFINE_enum("job_name", None, ["ps", "worker"], "This task's job.")
flags.DEFINE_integer("task_index", 0, "This task's place in its job.")
flags.DEFINE_enum("optimizer", "adam", ["adam", "ranger"], "TensorFlow's Adam, or tf1compat's Ranger.")
flags.DEFINE_integer("steps", 200, "Updates of the model.")
FLAGS = flags.FLAGS

EXAMPLES = 512
BATCH_SIZE = 16


def build_model(batch_size):
    random = np.random.RandomState(0)
    inputs = random.normal(size=(EXAMPLES, 3)).astype("float32")
    targets = inputs.dot([[1.0], [-2.0], [0.5]]).astype("float32")
    # Whichever worker asks first gets the next batch, so the data does not depend on their speeds.
    batches_dealt = tf.Variable(0, trainable=False, name="batches_dealt")
    rows = (batches_dealt.count_up_to(2**31 - 1) * batch_size + tf.range(batch_size)) % EXAMPLES
    weights = tf.Variable(tf.zeros([3, 1]), name="weights")
    loss = tf.reduce_mean(tf.square(tf.matmul(tf.gather(inputs, rows), weights) - tf.gather(targets, rows)))
    return weights, loss


def make_optimizer():
    if FLAGS.optimizer == "adam":
        return tf.train.AdamOptimizer(0.05)
    from tf1compat.optimizers import RangerOptimizer

    return RangerOptimizer(0.2)


def train(session, train_op, weights):
    global_step = tf.train.get_global_step()
    step = session.run(global_step)
    while step < FLAGS.steps:
        print("step", step, flush=True)
        session.run(train_op)
        step = session.run(global_step)
    print("weights", session.run(weights).ravel().tolist(), flush=True)


def train_alone():
    weights, loss = build_model(BATCH_SIZE * len(FLAGS.worker_hosts))
    train_op = make_optimizer().minimize(loss, tf.train.get_or_create_global_step())
    with tf.train.MonitoredTrainingSession() as session:
        train(session, train_op, weights)


def train_as_worker(cluster, server):
    device = "/job:worker/task:%d" % FLAGS.task_index
    is_chief = FLAGS.task_index == 0
    with tf.device(tf.train.replica_device_setter(worker_device=device, cluster=cluster)):
        weights, loss = build_model(BATCH_SIZE)
        optimizer = tf.train.SyncReplicasOptimizer(make_optimizer(), replicas_to_aggregate=len(FLAGS.worker_hosts))
        train_op = optimizer.minimize(loss, tf.train.get_or_create_global_step())
    with tf.train.MonitoredTrainingSession(
        master=server.target,
        is_chief=is_chief,
        hooks=[optimizer.make_session_run_hook(is_chief, num_tokens=0)],  # spare tokens would let a worker run ahead
        config=tf.ConfigProto(device_filters=["/job:ps", device]),  # so that the loss of another worker is no error
        stop_grace_period_secs=1,
    ) as session:
        train(session, train_op, weights)


def main(_):
    if FLAGS.job_name is None:
        train_alone()
        return
    cluster = tf.train.ClusterSpec({"ps": FLAGS.ps_hosts, "worker": FLAGS.worker_hosts})
    server = tf.train.Server(cluster, job_name=FLAGS.job_name, task_index=FLAGS.task_index)
    if FLAGS.job_name == "ps":
        server.join()
    else:
        train_as_worker(cluster, server)


if __name__ == "__main__":
    tf.app.run()
