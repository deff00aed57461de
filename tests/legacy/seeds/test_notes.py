"""Where the count of 1.15's ops is lost, the user hears of it at that line, but only if a draw depends on it."""

import re

START = """
    import tensorflow as tf
    from tf1compat.legacy.differences import Difference
    from tf1compat.legacy.seeds import ledger

    GAP = Difference("A gap.")

    def new_graph(seed=1):
        tf.reset_default_graph()
        tf.set_random_seed(seed)
"""


def assert_notes_at_marked_lines(project, *parts):
    """Each line that ends in `# told: WORDS` gets a note with those words, and no other line gets any."""
    told = re.findall(r"^tf1compat: main\.py:(\d+): (.*)", project.run(START, *parts).stderr, re.MULTILINE)
    lines = enumerate((project.folder / "main.py").read_text().splitlines(), 1)
    marked = {number: line.partition("# told: ")[2] for number, line in lines if "# told: " in line}
    assert sorted(int(number) for number, _ in told) == list(marked)
    assert [note for number, note in told if marked[int(number)] not in note] == []


def test_a_lost_count_is_told_only_if_a_draw_takes_its_seed_from_it(project):
    assert_notes_at_marked_lines(
        project,
        """
        new_graph()
        tf.random_normal([])
        ledger.lose_count(GAP)  # told: A gap.
        tf.random_normal([])

        new_graph()
        ledger.lose_count(GAP)
        tf.random_normal([], seed=3)
        tf.data.Dataset.range(3).map(lambda i: tf.random_normal([])).make_one_shot_iterator()

        new_graph()
        ledger.lose_count(GAP)  # told: A gap.
        tf.data.Dataset.range(3).make_one_shot_iterator()
        tf.data.Dataset.range(3).shuffle(3)

        new_graph(seed=None)
        ledger.lose_count(GAP)
        tf.random_normal([])

        new_graph()
        with ledger.counted_as(2):
            ledger.lose_count(GAP)
        tf.random_normal([])
        """,
    )


def test_a_late_seed_is_told_only_after_ops_that_may_be_miscounted(project):
    assert_notes_at_marked_lines(
        project,
        """
        new_graph(seed=None)
        tf.train.get_or_create_global_step()
        x = tf.placeholder(tf.float32, [None, 4]) / 255
        tf.set_random_seed(1)
        tf.split(x, 2)
        tf.set_random_seed(2)
        tf.random_normal([])

        new_graph(seed=None)
        tf.split(tf.ones([4]), 2)
        tf.set_random_seed(1)

        new_graph(seed=None)
        tf.split(tf.ones([4]), 2)
        tf.set_random_seed(1)  # told: seed is set after
        tf.random_normal([])
        """,
    )


def test_draws_in_another_order_are_told_only_in_a_seeded_graph(project):
    assert_notes_at_marked_lines(
        project,
        """
        def noisy(row):
            return row + tf.random_normal([])

        new_graph()
        tf.map_fn(tf.square, tf.ones([3]))
        tf.map_fn(noisy, tf.ones([3]), parallel_iterations=1)
        tf.map_fn(noisy, tf.ones([3]))  # told: thread timing
        tf.image.sample_distorted_bounding_box([9, 9, 3], tf.ones([1, 1, 4]))  # told: other boxes

        new_graph(seed=None)
        tf.map_fn(noisy, tf.ones([3]))
        tf.image.sample_distorted_bounding_box([9, 9, 3], tf.ones([1, 1, 4]))
        """,
    )


def test_standalone_keras_tells_of_a_draw_that_is_seeded_by_the_graph(project):
    assert_notes_at_marked_lines(
        project,
        """
        import keras

        new_graph()
        keras.layers.Dropout(0.5)(keras.layers.Dense(2)(keras.Input([2])))

        new_graph()
        hidden = keras.layers.Dense(2)(keras.Input([2]))  # told: standalone Keras
        keras.layers.Dense(2)(hidden)
        tf.random_normal([])
        """,
    )


def test_the_races_of_standalone_keras_are_told_where_they_matter(project):
    assert_notes_at_marked_lines(
        project,
        """
        import keras, numpy as np
        from keras.layers import LSTM, Flatten

        def compiled(layer, optimizer):
            inputs = keras.Input(batch_shape=(1, 1, 1))
            model = keras.Model(inputs, keras.layers.Dense(1)(layer(inputs)))
            model.compile(optimizer, "mse")
            return model

        batch = np.ones((1, 1, 1)), np.ones((1, 1))
        compiled(Flatten(), "adam").train_on_batch(*batch)
        compiled(LSTM(1), keras.optimizers.SGD(decay=1e-6)).train_on_batch(*batch)
        compiled(LSTM(1), "adam").train_on_batch(*batch)  # told: step count
        compiled(Flatten(), keras.optimizers.SGD(decay=0.1)).train_on_batch(*batch)  # told: step count
        compiled(LSTM(1, stateful=True), "sgd").train_on_batch(*batch)  # told: stateful
        """,
    )
