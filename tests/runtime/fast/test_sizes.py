"""Which runs count as small."""

import numpy as np
import pytest
import tensorflow.compat.v1 as tf

from tf1compat.runtime.fast import sizes


def product(x, width):
    return x @ tf.ones([int(x.shape[1]), width])


def batches():
    return tf.data.make_one_shot_iterator(tf.data.Dataset.range(9).batch(2)).get_next()


# What is computed from a fed matrix of 8 columns -> the most rows for which that is small.
MOST_ROWS = {
    "the feed itself": (tf.tanh, 2**14),
    "a wider layer": (lambda x: product(x, 64), 2**11),
    "a long product": (lambda x: product(product(x, 256), 512), 2**6),
    "all pairs of rows": (lambda x: tf.matmul(x, x, transpose_b=True), 362),
    "a large weight": (lambda x: product(product(x, 512), 512), 0),
    "Python": (lambda x: tf.py_func(abs, [x], tf.float32), 0),
    "a function": (tf.function(tf.tanh, autograph=False), 0),
    "batches of any size": (lambda x: batches(), 0),
}


@pytest.mark.parametrize("case", MOST_ROWS)
def test_a_run_is_small_up_to_a_number_of_rows(case):
    build, rows = MOST_ROWS[case]
    with tf.Graph().as_default():
        x = tf.placeholder(tf.float32, [None, 8])
        limit = sizes.Limit([build(x).op], [x])
    assert limit.admits([np.empty((rows, 8))]) == bool(rows)
    assert not limit.admits([np.empty((rows + 1, 8))])


def test_a_fed_integer_may_be_a_size():
    with tf.Graph().as_default():
        count = tf.placeholder(tf.int32, [])
        limit = sizes.Limit([tf.random_normal([count, 128]).op], [count])
    assert [limit.admits([np.array(each)]) for each in (2**10, 2**10 + 1)] == [True, False]
