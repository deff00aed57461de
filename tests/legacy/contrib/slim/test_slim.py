"""tf.contrib.slim on a checkpoint that 1.15 wrote, and beside the tf-slim package."""

import json

from tests.harness import ROOT, approximately

FIXTURES = ROOT / "tests" / "fixtures"


def test_a_checkpoint_from_1_15_restores_and_gives_the_same_outputs(project):
    project.write("slim_network.py", (FIXTURES / "slim_network.py").read_text())
    outcome = project.run(f"""
        import json
        import tensorflow as tf
        from slim_network import network, slim
        with tf.variable_scope("net"):
            logits = network(is_training=False)
        restore = slim.assign_from_checkpoint_fn({str(FIXTURES / "slim_network" / "model")!r}, slim.get_variables())
        with tf.Session() as sess:
            restore(sess)
            print("RESULT", json.dumps(sess.run(logits).tolist()))
    """)
    assert outcome.result == approximately(json.loads((FIXTURES / "slim_network.json").read_text()))


def test_tf_slim_imported_first_works_and_shares_arg_scopes_with_contrib(project):
    outcome = project.run("""
        import json
        import tf_slim
        import tensorflow.compat.v1 as tf
        with tf.contrib.framework.arg_scope([tf.contrib.layers.conv2d], normalizer_fn=tf_slim.batch_norm):
            tf_slim.conv2d(tf.ones([1, 4, 4, 1]), 2, 3)
        print("RESULT", json.dumps([each.op.name for each in tf.trainable_variables()]))
    """)
    assert outcome.result == ["Conv/weights", "Conv/BatchNorm/beta"]


def test_inception_v3_takes_its_scope_last_and_tf_slim_restores_partitions(project):
    outcome = project.run("""
        import inspect, json
        import tensorflow as tf
        import tf_slim
        from tensorflow.contrib.slim.nets import inception
        parameters = inspect.getfullargspec(inception.inception_v3).args[-2:]

        with tf.Graph().as_default(), tf.Session() as sess:
            sess.run(tf.Variable([1.0, 2.0, 3.0], name="w").initializer)
            tf.train.Saver().save(sess, "./model")
        parts = list(tf.get_variable("w", [3], partitioner=tf.fixed_size_partitioner(2)))
        with tf.Session() as sess:
            sess.run(*tf_slim.assign_from_checkpoint("./model", parts))
            print("RESULT", json.dumps([parameters, [part.tolist() for part in sess.run(parts)]]))
    """)
    assert outcome.result == [["reuse", "scope"], [[1, 2], [3]]]
