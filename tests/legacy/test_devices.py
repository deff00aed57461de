"""Code for GPUs, on a machine with none. 1.15.5 could not run it there, so each result is held to a CPU form of it."""

import re

PRELUDE = """
    import json, numpy as np, tensorflow as tf
    def normal(*shape):
        return np.random.RandomState(sum(shape)).randn(*shape).astype("float32")
    def gap(left, right):
        return max(float(np.abs(a - b).max()) for a, b in zip(left, right, strict=True))
"""


def test_towers_share_their_gradients_through_nccl_with_one_note(project):
    outcome = project.run(
        PRELUDE,
        """
        from tensorflow.contrib import memory_stats, nccl
        from tensorflow.python.ops import nccl_ops
        w = tf.Variable([1.0, 2.0])
        gradients = []
        for tower in range(2):
            with tf.device(f"/gpu:{tower}"):
                gradients += tf.gradients(tf.reduce_sum(w * w) * (tower + 1), w)
                peak = memory_stats.MaxBytesInUse()
        with tf.device("/gpu:0"):
            fetches = [nccl.all_sum(gradients), nccl_ops.all_max(gradients), nccl.reduce_sum(gradients)]
        with tf.Session(config=tf.ConfigProto(allow_soft_placement=False)) as sess:
            sess.run(w.initializer)
            print("RESULT", json.dumps([[np.array(each).tolist() for each in sess.run(fetches)], int(sess.run(peak))]))
        """,
    )
    assert outcome.result[0] == [[[6, 12]] * 2, [[4, 8]] * 2, [6, 12]]
    assert outcome.result[1] > 2**20
    assert len(re.findall(r"tf1compat: main\.py:\d+: This code asks for a GPU", outcome.stderr)) == 1


def test_channels_first_gives_the_values_and_gradients_of_channels_last_also_in_a_saved_graph(project):
    gaps = project.run(
        PRELUDE,
        """
        def each_op(x, first):
            layout = "NCHW" if first else "NHWC"
            def sizes(height, width, batch=1, channels=1):
                return [batch, channels, height, width] if first else [batch, height, width, channels]
            kernel = tf.constant(normal(3, 2, 4, 6))
            yield tf.nn.conv2d(x, kernel, sizes(2, 1), "SAME", data_format=layout), kernel
            part = kernel[:, :, :3, :4]
            yield tf.nn.conv2d_transpose(x, part, sizes(16, 14, 2, 3), sizes(2, 2), "SAME", layout), kernel
            yield tf.nn.depthwise_conv2d(x, kernel, sizes(1, 1), "VALID", data_format=layout), kernel
            yield tf.nn.max_pool(x, sizes(2, 3), sizes(2, 1), "SAME", layout),
            yield tf.nn.avg_pool(x, sizes(3, 2), sizes(1, 2), "VALID", layout),
            scale = tf.constant(normal(4))
            yield tf.nn.fused_batch_norm(x, scale, scale, data_format=layout)[0], scale
            yield tf.nn.bias_add(x, scale, layout), scale
            if first:
                yield tf.nn.conv2d(x, kernel, sizes(1, 1), "SAME", data_format=layout, dilations=sizes(2, 2)), kernel
                yield tf.nn.conv2d(x, kernel[:, :, :2], sizes(1, 1), "SAME", data_format=layout), kernel
            else:
                yield tf.nn.atrous_conv2d(x, kernel, 2, "SAME"), kernel
                halves = zip(tf.split(x, 2, 3), tf.split(kernel[:, :, :2], 2, 3))
                yield tf.concat([tf.nn.conv2d(*pair, sizes(1, 1), "SAME") for pair in halves], 3), kernel

        def results(first):
            x = tf.constant(normal(2, 8, 7, 4))
            for y, *weights in each_op(tf.transpose(x, [0, 3, 1, 2]) if first else x, first):
                y = tf.transpose(y, [0, 2, 3, 1]) if first else y
                yield [y, *tf.gradients(tf.reduce_sum(tf.sin(y)), [x, *weights])]

        sess = tf.Session()
        gaps = [gap(*pair) for pair in zip(sess.run(list(results(True))), sess.run(list(results(False))))]

        with tf.Graph().as_default() as graph:
            tf.nn.max_pool(tf.placeholder(tf.float32, name="x"), [1, 1, 2, 2], [1, 1, 2, 2], "VALID", name="y")
        saved = graph.as_graph_def()
        saved.node[-1].attr["data_format"].s, saved.node[-1].device = b"NCHW", "/device:GPU:0"
        images = normal(1, 3, 2, 2)
        (pooled,) = tf.import_graph_def(saved, {"x": images}, ["y:0"])
        print("RESULT", json.dumps([*gaps, gap([sess.run(pooled)], [images.max((2, 3), keepdims=True)])]))
        """,
    ).result
    assert len(gaps) == 10
    assert max(gaps) < 1e-3


def test_a_cudnn_layers_checkpoint_loads_into_the_compatible_cells_which_give_its_values(project):
    gaps = project.run(
        PRELUDE,
        """
        from tensorflow.contrib import cudnn_rnn, rnn
        gaps = []
        for kind, direction in (("LSTM", "unidirectional"), ("GRU", "unidirectional"), ("LSTM", "bidirectional")):
            scope, cell = f"cudnn_{kind.lower()}", getattr(cudnn_rnn, f"CudnnCompatible{kind}Cell")
            with tf.Graph().as_default(), tf.Session() as sess:
                x = tf.constant(normal(5, 2, 3))
                ones = tf.random_normal_initializer(seed=1)
                y, _ = getattr(cudnn_rnn, f"Cudnn{kind}")(2, 4, direction=direction, bias_initializer=ones)(x)
                step = tf.train.GradientDescentOptimizer(0.001).minimize(tf.reduce_sum(y * y))
                sess.run(tf.global_variables_initializer())
                before, _ = sess.run([y, step])
                trained = sess.run([y, *tf.gradients(tf.sin(y), x)])
                assert (trained[0] ** 2).sum() < (before ** 2).sum()
                saver = tf.train.Saver()
                saver.save(sess, "./model")
                sess.run(tf.global_variables_initializer())
                saver.restore(sess, "./model")
                gaps.append(gap(trained[:1], [sess.run(y)]))
            with tf.Graph().as_default(), tf.Session() as sess, tf.variable_scope(scope):
                x = tf.constant(normal(5, 2, 3))
                cells = [[cell(4), cell(4)] for _ in range(2)]
                if direction == "bidirectional":
                    y = rnn.stack_bidirectional_dynamic_rnn(*cells, x, dtype=tf.float32, time_major=True)[0]
                else:
                    y = tf.nn.dynamic_rnn(rnn.MultiRNNCell(cells[0]), x, dtype=tf.float32, time_major=True)[0]
                tf.train.Saver().restore(sess, "./model")
                gaps.append(gap(trained, sess.run([y, *tf.gradients(tf.sin(y), x)])))
        print("RESULT", json.dumps(gaps))
        """,
    ).result
    assert len(gaps) == 6
    assert max(gaps) < 1e-5


def test_keras_cudnn_layers_train_and_their_weights_load_into_the_plain_ones(project):
    gaps = project.run(
        PRELUDE,
        """
        import keras
        gaps, x = [], normal(4, 5, 3)
        for library in (keras, tf.keras):
            layers = library.layers
            gru = layers.CuDNNGRU, layers.GRU, {"reset_after": True}
            for fast, plain, extra in ((layers.CuDNNLSTM, layers.LSTM, {}), gru):
                model = library.Sequential([layers.Bidirectional(fast(2), input_shape=(5, 3))])
                model.compile("adam", "mse")
                losses = [model.train_on_batch(x, np.ones((4, 4))) for _ in range(3)]
                assert losses[2] < losses[0]
                model.save_weights("weights.h5")
                layer = plain(2, recurrent_activation="sigmoid", **extra)
                other = library.Sequential([layers.Bidirectional(layer, input_shape=(5, 3))])
                other.load_weights("weights.h5")
                gaps.append(gap([model.predict(x)], [other.predict(x)]))
        print("RESULT", json.dumps(gaps))
        """,
    ).result
    assert len(gaps) == 4
    assert max(gaps) < 1e-5
