"""What tf.contrib.framework prints, which the conformance cases do not compare."""


def test_print_op_labels_each_value(project):
    outcome = project.run("""
        import tensorflow as tf
        from tensorflow.contrib.framework.python.ops import print_op
        steps = tf.TensorArray(tf.int32, 2, clear_after_read=False).unstack([4, 5])
        tf.Session().run(print_op(steps, [tf.constant([False, True], name="mask")], message="look").stack())
    """)
    for part in ("look", "Type: TensorArray (int32)", "[4 5]", "Name: mask:0", "[True at:][[1]]"):
        assert part in outcome.stderr
