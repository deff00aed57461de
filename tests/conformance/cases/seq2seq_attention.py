"""Attention and beam search in contrib.seq2seq: variables, shapes, values, gradients and errors."""
import numpy as np
import tensorflow as tf
from sequence_probes import fails, fed, floats, probe, report, values_only
from tensorflow.contrib import rnn, seq2seq
from tensorflow.contrib.seq2seq.python.ops import attention_wrapper, beam_search_decoder

WIDTH = 3


def memory():
    return floats(2, 4, 2, known=[None, None, 2]), fed([4, 2])


def wrapper(mechanism, **options):
    return seq2seq.AttentionWrapper(rnn.BasicRNNCell(3), mechanism, **options)


def stacked(state):
    return tf.nest.map_structure(lambda part: part.stack() if isinstance(part, tf.TensorArray) else part, state)


def two_steps(mechanism, dtype=np.float32, **options):
    cell = wrapper(mechanism, **options)
    first, state = cell(floats(2, 2, dtype=dtype), cell.zero_state(2, tf.as_dtype(dtype)))
    second, state = cell(floats(2, 2, dtype=dtype), state)
    return first, values_only((second, stacked(state))), cell.output_size


def decoded():
    lengths = fed([3, 2])
    cell = wrapper(seq2seq.BahdanauAttention(5, *memory()), attention_layer_size=2, alignment_history=True, name="own")
    state = cell.zero_state(tf.size(lengths), tf.float32).clone(cell_state=floats(2, 3))
    decoder = seq2seq.BasicDecoder(cell, seq2seq.TrainingHelper(floats(2, 3, 2), lengths), state)
    return stacked(seq2seq.dynamic_decode(decoder, impute_finished=True))


def search(cell, state, starts=None, end=1, width=WIDTH, **options):
    embedding = tf.get_variable("embedding", [5, 2])
    decoder = seq2seq.BeamSearchDecoder(cell, embedding, fed([0, 2]) if starts is None else starts, end, state, width, tf.layers.Dense(5), **options)
    return stacked(seq2seq.dynamic_decode(decoder, maximum_iterations=6))


def plain_search(width=WIDTH, **options):
    state = seq2seq.tile_batch(rnn.LSTMStateTuple(floats(2, 3), floats(2, 3)), width)
    return search(rnn.LSTMCell(3), state, width=width, **options)


def attentive_search(layered=False, **options):
    tiled = seq2seq.tile_batch(memory(), WIDTH)
    heads = [seq2seq.LuongAttention(3, *tiled), seq2seq.BahdanauAttention(2, *tiled)]
    cell = wrapper(heads if layered else heads[0], alignment_history=True)
    cell = rnn.MultiRNNCell([cell, rnn.GRUCell(2)]) if layered else cell
    return search(cell, cell.zero_state(tf.shape(tiled[1])[0], tf.float32), **options)


class Located(seq2seq.BahdanauAttention):
    """Scripts write location-sensitive attention on top of the private parts."""

    def __call__(self, query, state):
        with tf.variable_scope(None, "located", [query]):
            score = attention_wrapper._bahdanau_score(self.query_layer(query), self._keys, tf.get_variable("v", [self._num_units]))
        alignments = self._probability_fn(score - state, state)
        return alignments, state + alignments


class Dot(attention_wrapper._BaseAttentionMechanism):
    def __init__(self, values, lengths):
        super().__init__(None, values, lambda score, last: tf.sigmoid(score) + last, lengths, tf.layers.Dense(3), score_mask_value=-2.0)

    def __call__(self, query, state):
        return (self._probability_fn(attention_wrapper._luong_score(query, self.keys, None), state),) * 2


def doubled(mechanism, query, state, layer):
    attention, alignments, state = attention_wrapper._compute_attention(mechanism, query, state, layer)
    return 2 * attention, alignments, state


probe("Luong", lambda: two_steps(seq2seq.LuongAttention(3, floats(2, 4, 2))))
probe("Luong, scaled", lambda: two_steps(seq2seq.LuongAttention(3, *memory(), scale=True), attention_layer_size=5, output_attention=False))
probe("Luong, hard", lambda: two_steps(seq2seq.LuongAttention(3, *memory(), probability_fn=seq2seq.hardmax), attention_layer=tf.layers.Dense(4), attention_fn=doubled))
probe("Bahdanau, normalized", lambda: two_steps(seq2seq.BahdanauAttention(5, *memory(), normalize=True), initial_cell_state=floats(2, 3), cell_input_fn=tf.add))
probe("Bahdanau, own values", lambda: two_steps(seq2seq.BahdanauAttention(5, *memory(), score_mask_value=0.0, custom_key_value_fn=lambda keys, values: (-keys, keys))))
probe("doubles", lambda: two_steps(seq2seq.BahdanauAttention(5, floats(2, 4, 2, dtype=np.float64), [4, 2], dtype=tf.float64), np.float64, attention_layer_size=2))
probe("several", lambda: two_steps([seq2seq.LuongAttention(3, *memory(), scale=True) for _ in range(2)], attention_layer_size=[2, 3], alignment_history=True))
probe("Bahdanau, monotonic", lambda: two_steps(seq2seq.BahdanauMonotonicAttention(5, *memory(), normalize=True, sigmoid_noise=1.0, sigmoid_noise_seed=3, score_bias_init=-2.0)))
probe("Luong, monotonic", lambda: two_steps(seq2seq.LuongMonotonicAttention(3, *memory(), scale=True, mode="recursive")))
probe("Luong, monotonic and hard", lambda: two_steps(seq2seq.LuongMonotonicAttention(3, *memory(), mode="hard")))
probe("subclass", lambda: two_steps(Located(5, *memory())))
probe("subclass of the base", lambda: two_steps(Dot(*memory())))
probe("decoded", decoded)
probe("cloned", lambda: wrapper(seq2seq.LuongAttention(3, tf.ones([2, 4, 2]))).zero_state(2, tf.float32).clone(cell_state=floats(2, 3)), gradients=False)
probe("cumulative product", lambda: seq2seq.safe_cumprod(tf.nn.relu(floats(2, 4)), 1, reverse=True))

probe("beams", plain_search, gradients=False)
probe("beams, known batch", lambda: plain_search(starts=[0, 2], end=3, length_penalty_weight=0.7), gradients=False)
probe("beams wider than the vocabulary", lambda: plain_search(7, end=2, length_penalty_weight=fed(np.float32(1.5))), gradients=False)
probe("beams with history", lambda: attentive_search(end=4), gradients=False)
probe("beams with history as it was", lambda: attentive_search(reorder_tensor_arrays=False), gradients=False)
probe("beams with coverage", lambda: attentive_search(True, end=2, length_penalty_weight=1.0, coverage_penalty_weight=0.5), gradients=False)
IDS, PARENTS = np.random.RandomState(0).randint(6, size=(5, 4, 3)), np.random.RandomState(1).randint(3, size=(5, 4, 3))
probe("paths", lambda: [
    seq2seq.gather_tree(fed(IDS), fed(PARENTS), fed([5, 3, 0, 9]), 4),
    seq2seq.gather_tree(fed(IDS[:0]), fed(PARENTS[:0]), fed([0, 0, 0, 0]), 4),
    beam_search_decoder.gather_tree_from_array(floats(5, 12, 2), fed(PARENTS), fed(IDS[0])),
    beam_search_decoder._tensor_gather_helper(fed(PARENTS[0]), floats(4, 3, 2), 4, 3, [12, -1]),
    beam_search_decoder._tensor_gather_helper(fed(IDS[0]), floats(4, 3, 2), 4, 6, [-1]),
    seq2seq.tile_batch({"a": fed([1, 2]), "b": floats(2, 1, 2, known=[2, None, 2])}, 2),
], gradients=False)

fails("no mechanism", TypeError, lambda: wrapper("attention"))
fails("size and layer", ValueError, lambda: wrapper(seq2seq.LuongAttention(3, *memory()), attention_layer_size=2, attention_layer=tf.layers.Dense(2)))
fails("too many sizes", ValueError, lambda: wrapper([seq2seq.LuongAttention(3, *memory())], attention_layer_size=[2, 2]))
fails("query width", ValueError, lambda: two_steps(seq2seq.LuongAttention(4, *memory())))
fails("unknown memory width", ValueError, lambda: seq2seq.LuongAttention(3, floats(2, 4, 2, known=[2, 4, None])))
fails("empty memory", tf.errors.InvalidArgumentError, lambda: two_steps(seq2seq.LuongAttention(3, floats(2, 4, 2), fed([4, 0]))))
fails("untiled memory", tf.errors.InvalidArgumentError, lambda: wrapper(seq2seq.LuongAttention(3, *memory())).zero_state(6, tf.float32))
fails("plain state", TypeError, lambda: wrapper(seq2seq.LuongAttention(3, *memory()))(floats(2, 2), floats(2, 3)))
fails("cloned to another width", ValueError, lambda: wrapper(seq2seq.LuongAttention(3, *memory())).zero_state(2, tf.float32).clone(cell_state=floats(2, 4)))
fails("cloned to another structure", ValueError, lambda: wrapper(seq2seq.LuongAttention(3, *memory())).zero_state(2, tf.float32).clone(cell_state=[floats(2, 3)] * 2))
fails("unknown mode", ValueError, lambda: seq2seq.monotonic_attention(floats(2, 3), floats(2, 3), "soft"))
fails("untiled state", ValueError, lambda: search(rnn.GRUCell(3), tf.zeros([2, 3]), [0, 2]))
fails("coverage without attention", ValueError, lambda: plain_search(coverage_penalty_weight=0.5))
fails("tiled scalar", ValueError, lambda: seq2seq.tile_batch(tf.constant(1), 2))
fails("no such parent", tf.errors.InvalidArgumentError, lambda: seq2seq.gather_tree(fed(IDS), fed(PARENTS - 1), [5, 5, 5, 5], 4))
report()
