"""tf.contrib.opt on resource variables, which 1.15 itself got wrong, and its weight decay, which raced."""

import pytest

from tests.legacy.seeds.test_notes import assert_notes_at_marked_lines


def test_resource_variables_are_optimized_like_the_others(project):
    outcome = project.run("""
        import json, tensorflow as tf
        from tensorflow.contrib import opt
        sess = tf.InteractiveSession()
        def after(train):
            table = tf.Variable([1.0, 2.0], use_resource=True)
            step = train(tf.reduce_sum(tf.square(tf.gather(table, [1]) - 5) + tf.square(table[0])), table)
            sess.run(tf.global_variables_initializer())
            step()
            return sess.run(table).tolist()
        print("RESULT", json.dumps([
            after(lambda loss, table: opt.ScipyOptimizerInterface(loss, [table]).minimize),
            after(lambda loss, table: opt.MomentumWOptimizer(0.5, 0.25, 0.0).minimize(loss, var_list=[table]).run),
            after(lambda _, table: opt.AddSignOptimizer(0.25).minimize(tf.gather(table, [1]), var_list=[table]).run),
        ]))
    """)
    minimum, decayed, signed = outcome.result
    assert minimum == pytest.approx([0, 5], abs=1e-4)
    # w / 2 - gradient / 4, with the gradient (2, -6) taken before the decay.
    assert decayed == [0, 2.5]
    # w - (1 + 1) * gradient / 4, on the one row.
    assert signed == [1, 1.5]


def test_weight_decay_is_told_only_where_it_raced(project):
    assert_notes_at_marked_lines(
        project,
        """
        weights = tf.Variable([1.0, 2.0])
        loss = tf.nn.l2_loss(weights)
        tf.contrib.opt.AdamWOptimizer(0.1).minimize(loss)  # told: the two raced
        tf.contrib.opt.AdamWOptimizer(0.0).minimize(loss)
        tf.contrib.opt.AdamWOptimizer(0.1).apply_gradients([(tf.placeholder(tf.float32, [2]), weights)])
        """,
    )
