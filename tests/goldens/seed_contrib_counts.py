"""What seed_op_counts.py measures, for the expressions in seed_contrib_counts.txt.

It too runs under tf1compat, with the name of a JSON file of [expression, setting] pairs.
"""

import os
import re

import seed_op_counts as machinery
import tensorflow as tf
from tensorflow.contrib import rnn, seq2seq, slim
from tensorflow.contrib.rnn.python.ops import core_rnn_cell
from tensorflow.contrib.slim import nets

BATCH = machinery.BATCH
# Unlike `x`, `h` always has a rank, as a cell's input must.
machinery.SHAPES.update(h=[BATCH, 4], lengths=[BATCH])
machinery.TYPES.update(lengths="int32")


class Cell(rnn.RNNCell):
    """A script's own cell. It draws at each step, and so shows the count there."""

    state_size = output_size = 4

    def call(self, inputs, state):
        state = tf.tanh(state + inputs[:, :4] * tf.random_normal([]))
        return state, state


class Helper(seq2seq.Helper):
    """A script's own helper, which feeds the outputs back."""

    sample_ids_shape, sample_ids_dtype = tf.TensorShape([]), tf.int32

    def __init__(self, first):
        self._first = first

    @property
    def batch_size(self):
        return tf.shape(self._first)[0]

    def initialize(self, name=None):
        return tf.tile([False], [self.batch_size]), self._first

    def sample(self, time, outputs, state, name=None):
        return tf.tile([0], [self.batch_size])

    def next_inputs(self, time, outputs, state, sample_ids, name=None):
        return tf.reduce_all(tf.equal(outputs, 0.0), 1), noisy(outputs), state


def noisy(value):
    return value + tf.random_normal([])


def batch(tensor):
    return tf.dimension_value(tensor.shape[0]) or tf.shape(tensor)[0]


def per_step(sequences, dtype=tf.int32):
    return tf.placeholder(dtype, sequences.shape[:2])


def step(cell, inputs):
    """Two steps, since the first also makes the variables."""
    return cell(inputs, cell(inputs, cell.zero_state(batch(inputs), tf.float32))[1])


def unroll(cell, sequences, lengths=None):
    return tf.nn.dynamic_rnn(cell, sequences, lengths, dtype=tf.float32)


def attending(mechanism, cell=None, **options):
    return seq2seq.AttentionWrapper(cell or Cell(), mechanism, **options)


def decode(cell, helper, output_layer=None, **options):
    state = cell.zero_state(helper.batch_size, tf.float32)
    return seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell, helper, state, output_layer), **options)


def search(cell, embedding, ids, output_layer=None, limit=5, **options):
    state = cell.zero_state(2 * batch(ids), tf.float32)
    decoder = seq2seq.BeamSearchDecoder(cell, embedding, ids, 1, state, 2, output_layer, **options)
    return seq2seq.dynamic_decode(decoder, maximum_iterations=limit)


def resnet(network, block, images, **options):
    with slim.arg_scope(nets.resnet_utils.resnet_arg_scope()):
        return network(images, [block("block", 2, 2, 2)], 3, **options)[0]


def provided(item, **options):
    decoder = slim.tfexample_decoder.TFExampleDecoder({"a": tf.FixedLenFeature([], tf.string)}, {"a": item})
    dataset = slim.dataset.Dataset(["a"], tf.TFRecordReader, decoder, 1, {})
    return slim.dataset_data_provider.DatasetDataProvider(dataset, **options).get(["a"])


def batches(transformation):
    return forward(tf.data.Dataset.range(9).apply(transformation).make_initializable_iterator().get_next())


def forward(value):
    """Leaves out the gradient, for what is never trained through."""
    return ()


def settings(expression):
    """The usual ones. Further ones stand after a `#` on the expression's line."""
    names = machinery.SHAPES.keys() & re.findall(r"\w+", expression)
    found = ["static"]
    if any(BATCH in machinery.SHAPES[name] for name in names):
        found.append("dynamic")
    if names & {"seq", "img"}:
        found.append("unknown")
    return found


def all_pairs():
    with open(os.path.splitext(__file__)[0] + ".txt") as lines:
        rows = [[part.strip() for part in line.partition("#")] for line in lines]
    return [(text, each) for text, _, more in rows if text for each in settings(text) + more.split() if each != "told"]


_OWN = "Cell Helper noisy batch per_step step unroll attending decode search resnet provided batches forward all_pairs"
_CONTRIB = "crf distributions framework image layers legacy_seq2seq lookup opt rnn seq2seq signal training"
vars(machinery).update({name: globals()[name] for name in _OWN.split()}, core_rnn_cell=core_rnn_cell, nets=nets)
vars(machinery).update({name: getattr(tf.contrib, name) for name in _CONTRIB.split()})

if __name__ == "__main__":
    machinery.main()
