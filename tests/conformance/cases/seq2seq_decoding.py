"""The losses, helpers and decoding loop of contrib.seq2seq: variables, shapes, values, gradients and errors."""
import numpy as np
import tensorflow as tf
from sequence_probes import fails, fed, floats, probe, report
from tensorflow.contrib import rnn, seq2seq
from tensorflow.contrib.seq2seq.python.ops import decoder, helper, loss

LENGTHS = [4, 0, 2]


def decode(a_helper, cell=None, size=5, **options):
    cell = cell or rnn.BasicRNNCell(3)
    state = tf.nest.map_structure(lambda width: floats(3, width), cell.state_size)
    # One step at a time, so that seeded draws come in a fixed order.
    return seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell, a_helper, state, size and tf.layers.Dense(size)), parallel_iterations=1, **options)


def teacher():
    return seq2seq.TrainingHelper(floats(3, 5, 2), fed(LENGTHS))


def embedding():
    return tf.get_variable("embedding", [5, 2])


def losses(**options):
    weights = fed(np.float32([[1, 0.5, 0], [0, 0, 0]]))
    return seq2seq.sequence_loss(floats(2, 3, 4), fed([[0, 3, 1], [2, 2, 0]]), weights, **options)


def custom():
    return seq2seq.CustomHelper(
        lambda: (tf.zeros([3], tf.bool), floats(3, 5)),
        lambda time, outputs, state: outputs[:, :2],
        lambda time, outputs, state, sample_ids: (time >= [1, 2, 0], outputs, state),
        [2],
        tf.float32,
    )


class Scaled(seq2seq.TrainingHelper):
    """Scripts build on the private attributes."""

    def next_inputs(self, time, outputs, state, name=None, **unused):
        finished = time + 1 >= self._sequence_length
        return finished, tf.cond(tf.reduce_all(finished), lambda: self._zero_inputs, lambda: 2 * self._input_tas.read(time + 1)), state


class Countdown(seq2seq.Decoder):
    batch_size, output_size, output_dtype = 2, {"left": 1}, {"left": tf.float32}

    def initialize(self, name=None):
        return tf.constant([False, False]), tf.constant([[3.0], [1.0]]), tf.constant(0)

    def step(self, time, inputs, state, name=None):
        return {"left": inputs}, state + 1, inputs - 1, tf.equal(inputs[:, 0], 1)


SUMS = {"average_across_timesteps": False, "average_across_batch": False}
probe("losses", lambda: [
    losses(),
    losses(average_across_timesteps=False),
    losses(average_across_batch=False),
    losses(**SUMS),
    losses(sum_over_timesteps=True, average_across_timesteps=False),
    losses(sum_over_timesteps=True, **SUMS),
    losses(sum_over_batch=True, **SUMS),
    losses(sum_over_timesteps=True, sum_over_batch=True, **SUMS),
    losses(softmax_loss_function=lambda labels, logits: logits[:, 0] * tf.cast(labels, tf.float32)),
    loss.SequenceLoss()(fed([[0, 3, 1]]), floats(1, 3, 4), tf.ones([1, 3])),
])
probe("training", lambda: decode(teacher()))
probe("imputed", lambda: decode(teacher(), rnn.LSTMCell(3), None, impute_finished=True, maximum_iterations=3, scope="own"))
probe("time-major", lambda: decode(seq2seq.TrainingHelper(floats(4, 3, 2), LENGTHS, True), output_time_major=True))
probe("greedy", lambda: decode(seq2seq.GreedyEmbeddingHelper(embedding(), fed([0, 1, 2]), 3), maximum_iterations=fed(6)))
probe("sampled", lambda: decode(seq2seq.SampleEmbeddingHelper(lambda ids: tf.one_hot(ids, 5), [0, 1, 2], 4, 2.0, seed=5), maximum_iterations=8), gradients=False)
probe("scheduled embeddings", lambda: decode(seq2seq.ScheduledEmbeddingTrainingHelper(floats(3, 5, 2), fed([5, 4, 2]), embedding(), 0.5, seed=1, scheduling_seed=2)))
probe("scheduled outputs", lambda: decode(seq2seq.ScheduledOutputTrainingHelper(floats(3, 5, 2), fed([5, 4, 2]), 0.5, seed=1), size=2))
probe("scheduled outputs, all options", lambda: decode(seq2seq.ScheduledOutputTrainingHelper(floats(5, 3, 2), fed([5, 4, 2]), 0.5, True, 1, lambda outputs: -outputs[:, :2], floats(5, 3, 1))))
probe("inference", lambda: decode(seq2seq.InferenceHelper(tf.tanh, [5], tf.float32, floats(3, 5), lambda sample: sample[:, 0] > 0.5, tf.negative), maximum_iterations=4))
probe("custom", lambda: decode(custom()), gradients=False)
probe("subclass", lambda: decode(Scaled(floats(3, 5, 2), fed(LENGTHS))), gradients=False)
probe("own decoder", lambda: seq2seq.dynamic_decode(Countdown(), impute_finished=True), gradients=False)
probe("no steps", lambda: seq2seq.dynamic_decode(Countdown(), maximum_iterations=0), gradients=False)
probe("draws", lambda: [
    helper.bernoulli_sample(logits=floats(2, 3), sample_shape=4, seed=1),
    helper.categorical_sample(floats(2, 3, 4), tf.int64, [2, 3], seed=1),
    decoder._create_zero_outputs((2, tf.TensorShape([])), (tf.float32, tf.int32), 3),
], gradients=False)

fails("average and sum", ValueError, lambda: losses(sum_over_timesteps=True))
fails("flat logits", ValueError, lambda: seq2seq.sequence_loss(floats(2, 3), fed([[0]]), floats(1, 1)))
fails("no decoder", TypeError, lambda: seq2seq.dynamic_decode(teacher()))
fails("no helper", TypeError, lambda: decode("helper"))
fails("no layer", TypeError, lambda: seq2seq.BasicDecoder(rnn.GRUCell(3), teacher(), floats(3, 3), tf.tanh))
fails("several limits", ValueError, lambda: decode(teacher(), maximum_iterations=[2]))
fails("one length", ValueError, lambda: seq2seq.TrainingHelper(floats(3, 5, 2), 5))
fails("longer than the inputs", tf.errors.InvalidArgumentError, lambda: decode(seq2seq.TrainingHelper(floats(3, 2, 2), LENGTHS)))
fails("one start token", ValueError, lambda: seq2seq.GreedyEmbeddingHelper(embedding(), 0, 1))
fails("several end tokens", ValueError, lambda: seq2seq.GreedyEmbeddingHelper(embedding(), [0], [1]))
fails("batch size too early", ValueError, lambda: custom().batch_size)
fails("abstract", TypeError, seq2seq.Helper)
report()
