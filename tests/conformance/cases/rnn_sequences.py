"""The parts of contrib.rnn that run whole sequences: stacks, fused cells, and contrib cells inside a loop."""
import tensorflow as tf
from sequence_probes import fails, fed, floats, probe, report
from tensorflow.contrib import rnn


def steps():
    return [floats(3, 2) for _ in range(3)]


def lengths():
    return fed([3, 0, 2])


def pair():
    return [rnn.GRUCell(2), rnn.LSTMCell(3)]


def given_state():
    return rnn.LSTMStateTuple(floats(3, 4), floats(3, 4))


def fused(cell, inputs, **options):
    return cell(inputs, dtype=tf.float32, **options)


class Shifted(rnn.LayerNormBasicLSTMCell):
    """Scripts rewrite `call` on top of the private parts."""

    def call(self, inputs, state):
        gates = self._linear(tf.concat([inputs, state.h], 1))[:, : self._num_units] + self._forget_bias
        output = self._activation(self._norm(gates, "own", dtype=inputs.dtype)) * self._keep_prob
        return output, rnn.LSTMStateTuple(state.c, output)


probe("static stack", lambda: rnn.stack_bidirectional_rnn(pair(), pair(), steps(), dtype=tf.float32, sequence_length=lengths()), gradients=False)
probe("dynamic stack", lambda: rnn.stack_bidirectional_dynamic_rnn(pair(), pair(), floats(3, 4, 2), dtype=tf.float32, sequence_length=lengths()), gradients=False)
probe("stack from states", lambda: rnn.stack_bidirectional_dynamic_rnn([rnn.BasicRNNCell(2)], [rnn.BasicRNNCell(2)], floats(4, 3, 2), [floats(3, 2)], [floats(3, 2)], time_major=True, scope="own"))
probe("fused", lambda: fused(rnn.LSTMBlockFusedCell(4), floats(4, 3, 2)))
probe("fused, all options", lambda: rnn.LSTMBlockFusedCell(4, 0.5, 0.6, True)(floats(4, 3, 2), given_state(), sequence_length=lengths(), scope="own"))
probe("fused, unknown batch", lambda: fused(rnn.LSTMBlockFusedCell(4), floats(4, 3, 2, known=[None, None, 2]), sequence_length=lengths()))
probe("reversed", lambda: fused(rnn.TimeReversedFusedRNN(rnn.LSTMBlockFusedCell(4)), floats(4, 3, 2), sequence_length=lengths()))
probe("reversed list", lambda: fused(rnn.TimeReversedFusedRNN(rnn.FusedRNNCellAdaptor(rnn.GRUCell(2), True)), steps(), sequence_length=lengths()), gradients=False)
probe("adaptor", lambda: fused(rnn.TimeReversedFusedRNN(rnn.FusedRNNCellAdaptor(rnn.GRUCell(2))), floats(2, 3, 2, known=[2, None, 2])))
probe("blocks in a loop", lambda: tf.nn.dynamic_rnn(
    rnn.MultiRNNCell([rnn.LSTMBlockCell(3), rnn.GRUBlockCell(3)]), floats(3, 4, 2), lengths(), dtype=tf.float32))
probe("wrapped in a loop", lambda: tf.nn.dynamic_rnn(
    rnn.MultiRNNCell([rnn.AttentionCellWrapper(rnn.LayerNormBasicLSTMCell(5), 2), rnn.NASCell(2)]), floats(3, 4, 2), dtype=tf.float32), gradients=False)
probe("conv in a loop", lambda: tf.nn.dynamic_rnn(rnn.ConvLSTMCell(2, [2, 2, 1], 2, [2, 2]), floats(3, 3, 2, 2, 1), lengths(), dtype=tf.float32), gradients=False)
probe("phased in a loop", lambda: tf.nn.dynamic_rnn(rnn.PhasedLSTMCell(3), (floats(3, 3, 1), floats(3, 3, 2)), dtype=tf.float32), gradients=False)
probe("subclass", lambda: rnn.static_rnn(Shifted(5), steps(), dtype=tf.float32), gradients=False)
probe("transposed", lambda: [rnn.transpose_batch_time(floats(2, 3, 1)), rnn.best_effort_input_batch_size([floats(2, 3)])])

fails("no layers", ValueError, lambda: rnn.stack_bidirectional_rnn([], [], steps(), dtype=tf.float32))
fails("uneven layers", ValueError, lambda: rnn.stack_bidirectional_dynamic_rnn(pair(), pair()[:1], floats(3, 4, 2), dtype=tf.float32))
fails("too few states", ValueError, lambda: rnn.stack_bidirectional_rnn(pair(), pair(), steps(), [floats(3, 2)], dtype=tf.float32))
fails("no dtype", ValueError, lambda: rnn.LSTMBlockFusedCell(4)(floats(4, 3, 2)))
fails("not a sequence", ValueError, lambda: fused(rnn.LSTMBlockFusedCell(4), floats(4, 3)))
report()
