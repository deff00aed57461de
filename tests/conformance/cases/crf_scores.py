"""contrib.crf with padded, empty and one-step sequences: variables, shapes, values and gradients."""
import numpy as np
import tensorflow as tf
from sequence_probes import digest, fed, floats, numbers, probe, report, results
from tensorflow.contrib import crf

TAGS = np.array([[1, 2, 0, 2], [2, 2, 1, 0], [0, 1, 1, 1], [2, 0, 0, 1]])
LENGTHS = [4, 2, 0, 1]


def scores(time=4):
    return floats(4, time, 3, known=[None, None, 3])


def moves():
    return floats(3, 3, known=[3, 3])


def tags(time=4):
    return fed(TAGS[:, :time], [None, None])


def likelihood(time, lengths):
    # 1.15.5 loses the rank if it does not know the time.
    return tf.reshape(crf.crf_log_likelihood(scores(time), tags(time), fed(lengths))[0], [4])


probe("likelihood", lambda: likelihood(4, LENGTHS))
probe("likelihood, known time", lambda: crf.crf_log_likelihood(floats(4, 4, 3), fed(TAGS), tf.cast(fed(LENGTHS), tf.int64), moves()))
probe("likelihood, one step", lambda: likelihood(1, [1, 1, 0, 1]))
probe("likelihood, truncated", lambda: likelihood(3, [7, 2, 3, 4]), gradients=False)
probe("parts", lambda: [
    crf.crf_unary_score(tags(), fed(LENGTHS), scores()),
    crf.crf_binary_score(tags(), fed(LENGTHS), moves()),
    crf.crf_sequence_score(floats(4, 4, 3), fed(TAGS), fed(LENGTHS), moves()),
    crf.crf_log_norm(scores(), fed(LENGTHS), moves()),
], gradients=False)
probe("several tags", lambda: crf.crf_multitag_sequence_score(scores(), fed(np.arange(3) <= TAGS[..., None]), fed([4, 2, 3, 1]), moves()))
probe("decode", lambda: crf.crf_decode(scores(), moves(), fed(LENGTHS)), gradients=False)
probe("decode, known time", lambda: crf.crf_decode(floats(4, 6, 3), moves(), fed([6, 5, 2, 3])), gradients=False)
probe("decode, one step", lambda: crf.crf_decode(floats(4, 1, 3), moves(), fed([1, 1, 0, 1])), gradients=False)
probe("cells", lambda: [
    crf.CrfForwardRnnCell(moves())(floats(2, 3), floats(2, 3)),
    crf.CrfDecodeForwardRnnCell(moves())(floats(2, 3), floats(2, 3)),
    crf.CrfDecodeBackwardRnnCell(3)(fed(TAGS[:2, :3]), fed([[1], [2]])),
])
for time in (1, 7):
    path, score = crf.viterbi_decode(numbers("unary", (time, 4)), numbers("binary", (4, 4)))
    results["viterbi over %d" % time] = [type(path).__name__, digest(path), float(score)]
report()
