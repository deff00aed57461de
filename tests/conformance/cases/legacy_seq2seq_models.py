"""contrib.legacy_seq2seq: variables, shapes, values, gradients and errors."""
import numpy as np
import tensorflow as tf
from sequence_probes import fails, fed, floats, probe, report
from tensorflow.contrib import legacy_seq2seq as seq2seq
from tensorflow.contrib import rnn


def vectors(count=2, width=3):
    return [floats(2, width, known=[2, width]) for _ in range(count)]


def ids(count=2):
    return [fed([step % 4, 3 - step]) for step in range(count)]


def weights(count=2):
    return [fed(np.float32([1, 0.5 * step])) for step in range(count)]


def projection():
    return tf.get_variable("w", [3, 5]), tf.get_variable("b", [5])


def small():
    return rnn.BasicRNNCell(3)


def with_buckets(**options):
    def model(source, target):
        return seq2seq.embedding_attention_seq2seq(source, target, small(), 4, 5, 2)

    return seq2seq.model_with_buckets(ids(3), ids(3), ids(3), weights(3), [(1, 2), (2, 3)], model, **options)


def squared(labels, logits):
    return tf.square(logits[:, 0] - tf.cast(labels, tf.float32))


probe("decoder", lambda: seq2seq.rnn_decoder(vectors(), floats(2, 3), small()))
probe("decoder that loops", lambda: seq2seq.rnn_decoder(vectors(3), floats(2, 3), small(), lambda last, step: last * step, "own"))
probe("basic", lambda: seq2seq.basic_rnn_seq2seq(vectors(), vectors(), rnn.MultiRNNCell([small(), small()])))
probe("tied", lambda: seq2seq.tied_rnn_seq2seq(vectors(), vectors(), small(), scope="own"))
probe("embedding decoder", lambda: seq2seq.embedding_rnn_decoder(ids(3), floats(2, 3), small(), 5, 2, projection(), True, False))
probe("attention decoder", lambda: seq2seq.attention_decoder(vectors(), floats(2, 3), floats(2, 4, 2), small(), 4, 2))
probe("attention decoder, resumed", lambda: seq2seq.attention_decoder(
    vectors(), rnn.LSTMStateTuple(*vectors()), floats(2, 4, 2, known=[None, None, 2]), rnn.LSTMCell(3), loop_function=lambda last, _: -last, initial_state_attention=True))
probe("embedding attention decoder", lambda: seq2seq.embedding_attention_decoder(ids(), floats(2, 3), floats(2, 4, 2), small(), 5, 2, output_projection=projection(), feed_previous=True))
for way, feed in [("fed back", lambda: True), ("fed back by a tensor", lambda: fed(True))]:
    probe("embedding, " + way, lambda feed=feed: seq2seq.embedding_rnn_seq2seq(ids(), ids(), rnn.BasicLSTMCell(3), 4, 5, 2, feed_previous=feed()))
    probe("embedding tied, " + way, lambda feed=feed: seq2seq.embedding_tied_rnn_seq2seq(ids(), ids(), small(), 5, 2, 4, feed_previous=feed()))
    probe("embedding attention, " + way, lambda feed=feed: seq2seq.embedding_attention_seq2seq(ids(), ids(), small(), 4, 5, 2, feed_previous=feed()))
    probe("one to many, " + way, lambda feed=feed: seq2seq.one2many_rnn_seq2seq(
        ids(), {"a": ids(), "b": ids()}, small(), {"a": small(), "b": small()}, 4, {"a": 4, "b": 5}, 2, feed()))
probe("embedding, given", lambda: seq2seq.embedding_rnn_seq2seq(ids(), ids(), small(), 4, 5, 2))
probe("embedding tied, given", lambda: seq2seq.embedding_tied_rnn_seq2seq(ids(), ids(), small(), 5, 2, output_projection=projection()), gradients=False)
probe("projected, given by a tensor", lambda: seq2seq.embedding_attention_seq2seq(ids(), ids(), small(), 4, 5, 2, 2, projection(), fed(False)), gradients=False)
probe("doubles", lambda: seq2seq.embedding_attention_seq2seq(ids(), ids(), small(), 4, 5, 2, dtype=tf.float64), gradients=False)
probe("losses", lambda: [
    seq2seq.sequence_loss_by_example(vectors(2, 4), ids(), weights()),
    seq2seq.sequence_loss_by_example(vectors(2, 4), ids(), weights(), False, squared),
    seq2seq.sequence_loss_by_example([floats(4, 4)], [fed([[0, 1], [2, 3]])], [tf.ones([4])]),
    seq2seq.sequence_loss(vectors(2, 4), ids(), weights()),
    seq2seq.sequence_loss(vectors(2, 4), ids(), weights(), False, False),
])
probe("buckets", with_buckets, gradients=False)
probe("buckets by example", lambda: with_buckets(softmax_loss_function=squared, per_example_loss=True), gradients=False)

fails("uneven lists", ValueError, lambda: seq2seq.sequence_loss(vectors(2, 4), ids(3), weights()))
fails("short of a bucket", ValueError, lambda: seq2seq.model_with_buckets(ids(), ids(), ids(), weights(), [(3, 2)], None))
fails("no inputs", ValueError, lambda: seq2seq.attention_decoder([], floats(2, 3), floats(2, 4, 2), small()))
fails("no heads", ValueError, lambda: seq2seq.attention_decoder(vectors(), floats(2, 3), floats(2, 4, 2), small(), num_heads=0))
fails("wrong projection", ValueError, lambda: seq2seq.embedding_rnn_decoder(ids(), floats(2, 3), small(), 6, 2, projection()))
fails("tasks differ", ValueError, lambda: seq2seq.one2many_rnn_seq2seq(ids(), {"a": ids()}, small(), {"b": small()}, 4, {"a": 4}, 2))
report()
