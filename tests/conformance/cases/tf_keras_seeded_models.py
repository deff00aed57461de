"""Seeded models of many kinds train to the same weights, and leave the same seeds for whatever is built next."""

import json
import tempfile

import numpy as np
import tensorflow as tf

keras = tf.keras
L, K, optimizers = keras.layers, keras.backend, keras.optimizers
R = np.random.RandomState(0)
x, img, seq = R.randn(8, 4), R.randn(8, 8, 8, 2), R.randn(8, 3, 2)
tokens = R.randint(1, 6, (8, 4)) * (np.arange(4) < R.randint(2, 5, (8, 1)))
labels = np.arange(8) % 3
hot, y, bit = np.eye(3)[labels], R.randn(8, 1), labels % 2


def mark():
    """The count of ops so far, which seeds the next draw."""
    out["counts"].append(tf.get_seed(None)[1])


def train(m, opt, loss, a, b, metrics=None, **kw):
    mark()
    m.compile(opt, loss, metrics=metrics)
    mark()
    out["history"] = m.fit(a, b, batch_size=4, verbose=0, **kw).history
    mark()
    out["prediction"] = float(np.abs(m.predict(a)[0]).sum())
    mark()
    out["weights"] = [float(np.abs(w).sum()) for w in m.get_weights()]
    mark()
    out["next NumPy draw"] = np.random.rand()
    return m


def stack(shape, *layers):
    return keras.Sequential([L.InputLayer(input_shape=shape), *layers]) if shape else keras.Sequential(list(layers))


def mlp():
    train(
        stack(None, L.Dense(5, activation="relu", input_dim=4), L.Dropout(0.3), L.Dense(3, activation="softmax")),
        "adam",
        "categorical_crossentropy",
        x,
        hot,
        ["accuracy"],
        validation_split=0.25,
        epochs=2,
    )


def deferred():
    train(
        stack(None, L.Dense(5, activation="selu"), L.AlphaDropout(0.1), L.Dense(3, activation=tf.nn.softmax)),
        "rmsprop",
        "sparse_categorical_crossentropy",
        x,
        labels,
        ["accuracy"],
        class_weight={0: 1.0, 1: 2.0, 2: 3.0},
    )


def cnn():
    train(
        stack(
            (8, 8, 2),
            L.Conv2D(3, 3, padding="same", use_bias=False),
            L.BatchNormalization(),
            L.Activation("relu"),
            L.MaxPooling2D(),
            L.Dropout(0.25),
            L.Flatten(),
            L.Dense(3, activation="softmax", kernel_regularizer=keras.regularizers.l2(0.01)),
        ),
        optimizers.SGD(lr=0.01, momentum=0.9, nesterov=True),
        "categorical_crossentropy",
        img,
        hot,
        ["accuracy", "top_k_categorical_accuracy"],
    )


def unet():
    i = L.Input((8, 8, 2))
    a = L.Conv2D(2, 3, activation="relu", padding="same", kernel_initializer="he_normal")(i)
    b = L.SpatialDropout2D(0.2)(L.AveragePooling2D()(a))
    c = L.concatenate([a, L.UpSampling2D()(b), L.Conv2DTranspose(2, 2, strides=2, padding="same")(b)])
    train(
        keras.Model(i, L.Conv2D(1, 1, activation="sigmoid")(c)),
        optimizers.Adam(lr=1e-2),
        "binary_crossentropy",
        img,
        (img[..., :1] > 0) * 1.0,
        ["accuracy"],
    )


def mobile():
    i = L.Input((8, 8, 2))
    a = L.ReLU(6.0)(L.DepthwiseConv2D(3)(L.ZeroPadding2D()(i)))
    a = L.add([i, L.LeakyReLU(0.2)(L.SeparableConv2D(2, 3, padding="same")(a))])
    a = L.PReLU()(L.Conv2D(2, 3, dilation_rate=2, padding="same")(a))
    train(keras.Model(i, L.Dense(1)(L.GlobalAveragePooling2D()(a))), "adadelta", "mae", img, y, ["mse", "mape"])


def textcnn():
    train(
        stack(
            None,
            L.Embedding(6, 3, input_length=4),
            L.SpatialDropout1D(0.2),
            L.Conv1D(3, 2, activation="relu"),
            L.GlobalMaxPooling1D(),
            L.Dense(1, activation="sigmoid"),
        ),
        "adam",
        "binary_crossentropy",
        tokens,
        bit,
        ["acc"],
    )


def lstm():
    train(
        stack(None, L.Embedding(6, 3), L.LSTM(3, dropout=0.2, recurrent_dropout=0.2), L.Dense(1, activation="sigmoid")),
        "adam",
        "binary_crossentropy",
        tokens,
        bit,
        ["acc"],
    )


def tagger():
    train(
        stack(
            None,
            L.Embedding(6, 3, mask_zero=True, input_length=4),
            L.Bidirectional(L.GRU(2, return_sequences=True)),
            L.TimeDistributed(L.Dense(3, activation="softmax")),
        ),
        optimizers.RMSprop(clipnorm=0.1),
        "categorical_crossentropy",
        tokens,
        np.eye(3)[tokens % 3],
        ["acc"],
    )


def simple():
    train(stack((3, 2), L.SimpleRNN(3), L.Dense(1)), "nadam", "mse", seq, y)


def stateful():
    train(
        stack(None, L.LSTM(2, batch_input_shape=(4, 3, 2), stateful=True), L.Dense(1)),
        "adagrad",
        "mse",
        seq[:4],
        y[:4],
        shuffle=False,
        epochs=2,
    )


def seq2seq():
    a, b = L.Input((None, 2)), L.Input((None, 2))
    _, h, c = L.LSTM(2, return_state=True)(a)
    train(
        keras.Model(
            [a, b], L.Dense(3, activation="softmax")(L.LSTM(2, return_sequences=True)(b, initial_state=[h, c]))
        ),
        "rmsprop",
        "categorical_crossentropy",
        [seq, seq],
        np.eye(3)[tokens[:, :3] % 3],
    )


def vae():
    i = L.Input((4,))
    mu, lv = L.Dense(2)(i), L.Dense(2)(i)
    z = L.Lambda(lambda a: a[0] + K.exp(0.5 * a[1]) * K.random_normal((K.shape(a[0])[0], 2)))([mu, lv])
    o = L.Dense(4, activation="sigmoid")(z)
    m = keras.Model(i, o)
    m.add_loss(K.mean(keras.losses.mse(i, o) - 0.5 * K.sum(1 + lv - K.square(mu) - K.exp(lv), axis=-1)))
    train(m, "adam", None, x, None)


def gan():
    d = stack((4,), L.Dense(3), L.LeakyReLU(0.2), L.Dropout(0.3), L.Dense(1, activation="sigmoid"))
    opt = optimizers.Adam(2e-3, 0.5)
    d.compile(opt, "binary_crossentropy", metrics=["accuracy"])
    mark()
    g = stack((4,), L.Dense(4, use_bias=False), L.BatchNormalization(momentum=0.8), L.Reshape((2, 2)), L.Flatten())
    d.trainable = False
    z = L.Input((4,))
    both = keras.Model(z, d(g(z)))
    mark()
    both.compile(opt, "binary_crossentropy")
    mark()
    out["history"] = [[d.train_on_batch(g.predict(x), bit), both.train_on_batch(x, bit)] for _ in range(2)]
    mark()


def multi():
    i = L.Input((4,))
    h = L.GaussianNoise(0.1)(
        L.Dense(
            3,
            activation="elu",
            activity_regularizer=keras.regularizers.l1(0.01),
            kernel_constraint=keras.constraints.max_norm(0.5),
        )(i)
    )
    train(
        keras.Model(i, [L.Dense(1, name="a")(h), L.Dense(3, activation="softmax", name="b")(h)]),
        "adamax",
        ["logcosh", "kullback_leibler_divergence"],
        x,
        [y, hot],
        sample_weight=[np.arange(8.0), np.ones(8)],
    )


def recommender():
    a, b = L.Input((1,)), L.Input((1,))
    e = L.Embedding(6, 3, embeddings_regularizer="l2")
    train(
        keras.Model([a, b], L.dot([L.Flatten()(e(a)), L.Flatten()(e(b))], 1, normalize=True)),
        optimizers.SGD(0.1, decay=0.1),
        "hinge",
        [tokens[:, 0], tokens[:, 1]],
        bit,
    )


def generator():
    m = stack((4,), L.Dense(3), L.Dropout(0.5), L.Dense(1))
    m.compile(tf.train.AdamOptimizer(0.1), "mse")
    mark()
    out["history"] = m.fit_generator(((x, y) for _ in range(99)), 2, 2, 0, validation_data=(x, y)).history
    mark()
    out["evaluation"] = m.evaluate(x, y, verbose=0)
    mark()


def callbacks():
    C, f = keras.callbacks, tempfile.mkdtemp()
    m = train(
        stack((4,), L.Dense(3), L.Dropout(0.5), L.Dense(1)),
        "adam",
        "mse",
        x,
        y,
        epochs=3,
        validation_data=(x, y),
        callbacks=[
            C.ModelCheckpoint(f + "/m.h5", save_best_only=True),
            C.ReduceLROnPlateau(patience=0, min_delta=9),
            C.EarlyStopping(patience=5, restore_best_weights=True),
        ],
    )
    m.load_weights(f + "/m.h5")
    mark()
    m = keras.models.load_model(f + "/m.h5")
    mark()
    out["again"] = m.fit(x, y, verbose=0).history
    mark()
    c = keras.models.clone_model(m)
    mark()
    c.set_weights(m.get_weights())
    mark()


def board():
    f = tempfile.mkdtemp()
    train(
        stack((4,), L.Dense(1)),
        "sgd",
        "mse",
        x,
        y,
        callbacks=[keras.callbacks.TensorBoard(f), keras.callbacks.LearningRateScheduler(lambda e: 0.1)],
    )


def from_dataset():
    m = stack((4,), L.Dense(3), L.Dropout(0.5), L.Dense(1))
    m.compile("adam", "mse")
    mark()
    d = tf.data.Dataset.from_tensor_slices((x.astype("f"), y.astype("f"))).batch(4).repeat()
    mark()
    out["history"] = m.fit(d, steps_per_epoch=2, epochs=2, verbose=0, validation_data=d, validation_steps=1).history
    mark()
    out["evaluation"] = m.evaluate(d, steps=2, verbose=0)
    mark()


def subclass():
    class M(keras.Model):
        def __init__(self):
            super().__init__()
            self.a, self.d, self.b = L.Dense(3), L.Dropout(0.5), L.Dense(3)

        def call(self, v, training=None):
            return self.b(self.d(self.a(v), training=training))

    train(
        M(),
        optimizers.Adam(optimizers.schedules.ExponentialDecay(0.1, 2, 0.5)),
        keras.losses.SparseCategoricalCrossentropy(from_logits=True),
        x.astype("f"),
        labels,
        [keras.metrics.SparseCategoricalAccuracy()],
    )


def attention():
    i = L.Input((3, 2))
    a = L.LayerNormalization()(L.Dense(3)(L.Attention()([i, i])))
    train(
        keras.Model(i, L.Dense(1, activation="sigmoid")(L.GlobalAveragePooling1D()(a))),
        optimizers.Adam(amsgrad=True),
        "binary_crossentropy",
        seq,
        bit,
        [keras.metrics.BinaryAccuracy()],
    )


def wavenet():
    train(stack((3, 2), L.Masking(), L.Lambda(lambda v: v * 2), L.Dense(2)), "sgd", "mse", seq, seq)
    train(
        stack(
            (3, 2),
            L.Conv1D(2, 2, padding="causal", dilation_rate=2),
            L.MaxPooling1D(),
            L.UpSampling1D(),
            L.Flatten(),
            L.Dense(1),
        ),
        "sgd",
        "msle",
        seq,
        abs(y),
    )


results = {}
for example in [
    mlp,
    deferred,
    cnn,
    unet,
    mobile,
    textcnn,
    lstm,
    tagger,
    simple,
    stateful,
    seq2seq,
    vae,
    gan,
    multi,
    recommender,
    generator,
    callbacks,
    board,
    from_dataset,
    subclass,
    attention,
    wavenet,
]:
    K.clear_session()
    tf.set_random_seed(1)
    np.random.seed(1)
    out = results[example.__name__] = {"counts": []}
    example()
print("RESULT", json.dumps(results, default=lambda value: value.tolist()))
