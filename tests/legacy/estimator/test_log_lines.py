def test_only_tensorflows_own_newer_lines_are_dropped(project):
    log = project.run("""
        import tensorflow as tf
        tf.logging.set_verbosity(tf.logging.INFO)
        def model(features, mode):
            step = tf.train.get_global_step().assign_add(1)
            return tf.estimator.EstimatorSpec(mode, loss=tf.constant(1.0), train_op=step)
        estimator = tf.estimator.Estimator(model, "model")
        estimator.train(lambda: {}, steps=1).evaluate(lambda: {}, steps=1)
        tf.logging.info("Inference Time : mine")
        tf.get_logger().info("Calling checkpoint listeners of mine")
    """).stderr
    lines = [line for line in log.splitlines() if "Inference Time" in line or "checkpoint listeners" in line]
    assert {line[-4:] for line in lines} == {"mine"}
    assert {"Inference Time" in line for line in lines} == {True, False}
    assert "Finished evaluation" in log
