"""tf.contrib.crf, rnn and seq2seq under eager execution."""

from tests.harness import approximately


def test_eager_mode(project):
    """The CRF is checked against all paths, with padding that is no tag; cells must not make new weights."""
    outcome = project.run("""
        import itertools, json, numpy as np, tensorflow as tf
        from tensorflow.contrib import crf, rnn, seq2seq
        tf.enable_eager_execution()
        random = np.random.RandomState(0)
        unary, binary = np.float32(random.randn(1, 4, 3)), np.float32(random.randn(3, 3))
        paths = list(itertools.product(range(3), repeat=3))
        scores = np.array([unary[0, range(3), path].sum() + binary[path[:2], path[1:]].sum() for path in paths])
        best = list(paths[scores.argmax()])
        likelihood, _ = crf.crf_log_likelihood(unary, [best + [-1]], [3], binary)
        decoded, _ = crf.crf_decode(unary, binary, [3])

        cell = rnn.OutputProjectionWrapper(rnn.UGRNNCell(3), 2)
        def decode():
            decoder = seq2seq.BasicDecoder(cell, seq2seq.TrainingHelper(unary, [4]), tf.ones([1, 3]))
            return seq2seq.dynamic_decode(decoder)[0].rnn_output.numpy().tolist()

        print("RESULT", json.dumps({
            "likelihood": [float(likelihood[0]), float(scores.max() - np.log(np.exp(scores).sum()))],
            "path": [decoded[0].numpy().tolist(), best + [0]],
            "outputs": [decode(), decode()],
        }))
    """)
    for found, expected in outcome.result.values():
        assert found == approximately(expected)
