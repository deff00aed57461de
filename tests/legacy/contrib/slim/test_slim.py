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


def test_a_star_import_brings_no_modules_that_would_hide_a_scripts_names(project):
    outcome = project.run("""
        import json
        tf = variables = nn = "mine"
        from tensorflow.contrib.layers import *
        from tensorflow.python.layers.core import *
        print("RESULT", json.dumps([tf, variables, nn, callable(embed_sequence)]))
    """)
    assert outcome.result == ["mine", "mine", "mine", True]


def test_print_op_labels_each_value(project):
    outcome = project.run("""
        import tensorflow as tf
        from tensorflow.contrib.framework.python.ops import print_op
        steps = tf.TensorArray(tf.int32, 2, clear_after_read=False).unstack([4, 5])
        tf.Session().run(print_op(steps, [tf.constant([False, True], name="mask")], message="look").stack())
    """)
    for part in ("look", "Type: TensorArray (int32)", "[4 5]", "Name: mask:0", "[True at:][[1]]"):
        assert part in outcome.stderr
