"""A part of contrib whose op count is not known to be 1.15's says so, at its line, if a draw depends on it."""

from tests.legacy.seeds.test_notes import assert_notes_at_marked_lines


def test_only_unmeasured_parts_are_told(project):
    assert_notes_at_marked_lines(
        project,
        """
        from tensorflow.contrib import layers, rnn, slim

        class Subclass(rnn.GLSTMCell):
            pass

        new_graph()
        x = slim.repeat(tf.ones([2, 4]), 2, layers.fully_connected, 4)
        cell = Subclass(4)  # told: part of tf.contrib
        tf.nn.dynamic_rnn(cell, tf.ones([2, 3, 4]), dtype=tf.float32)

        new_graph()
        tf.contrib.image.rotate(tf.ones([2, 2, 1]), 1.0)  # told: part of tf.contrib
        layers.dropout(tf.ones([2]))

        new_graph()
        layers.dropout(tf.ones([2]))
        tf.contrib.image.rotate(tf.ones([2, 2, 1]), 1.0)

        new_graph(seed=None)
        tf.nn.dynamic_rnn(Subclass(4), tf.ones([2, 3, 4]), dtype=tf.float32)
        """,
    )
