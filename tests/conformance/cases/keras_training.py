"""Typical standalone Keras programs. From `np.random.seed` alone, each gets the weights, masks and shuffles of 2.2.4."""
import json

import declared_errors
import numpy as np
import scipy.sparse
import tensorflow as tf
import keras
from keras import backend as K
from keras.engine.topology import Layer
from keras.layers import *
from keras.models import Model, Sequential, clone_model

x, labels = np.sin(np.arange(40)).reshape(10, 4), np.arange(10) % 3
y, series = keras.utils.np_utils.to_categorical(labels), np.cos(np.arange(60)).reshape(10, 3, 2)
tokens = np.array([[1, 2, 0, 0], [3, 1, 2, 0], [2, 0, 0, 0], [1, 1, 3, 2]])
results = {}
# 2.2.4 sometimes changes a weight before the gradients of earlier layers have read it. This makes it wait.
racing_gradients = keras.optimizers.Optimizer.get_gradients
keras.optimizers.Optimizer.get_gradients = lambda *args: tf.tuple(racing_gradients(*args))


def probe(function):
    K.clear_session()
    np.random.seed(1)
    results[function.__name__] = json.loads(json.dumps(function(), default=lambda value: value.tolist()))


def sums(model):
    return [abs(weight).sum() for weight in model.get_weights()]


@probe
def initializers():
    names = "glorot_normal glorot_uniform he_normal he_uniform lecun_normal lecun_uniform normal uniform truncated_normal orthogonal"
    made = [K.variable(keras.initializers.get(name)((2, 3, 4))) for name in names.split()]
    made += [K.variable(keras.initializers.Identity(2)(shape)) for shape in [(2, 4), (2, 2)]] + [K.random_normal_variable((2,), 0, 1)]
    return [value.ravel()[-2:] for value in K.batch_get_value(made)]


@probe
def dropout_shuffling_and_validation():
    model = Sequential([Dense(5, input_dim=4, kernel_regularizer="l2"), Dropout(0.3), GaussianNoise(0.1), AlphaDropout(0.2)])
    model.add(Dense(3, activation="softmax", activity_regularizer=keras.regularizers.l1(), kernel_constraint="unit_norm"))
    model.compile("rmsprop", "categorical_crossentropy", metrics=["accuracy", "mae"], weighted_metrics=["acc"])
    history = model.fit(x, y, 3, nb_epoch=2, verbose=0, validation_split=0.2, class_weight={0: 1, 1: 0, 2: 3})
    names = [model.name, *(layer.name for layer in model.layers)]
    return [history.history, history.params, names, model.predict_classes(x), model.evaluate(x, y, 4, 0), np.random.rand()]


@probe
def batch_normalization():
    model = Sequential([Conv2D(2, 1, input_shape=(2, 2, 1)), BatchNormalization(), Flatten(), BatchNormalization(momentum=0.5)])
    model.compile("sgd", "mse")
    model.fit(x.reshape(10, 2, 2, 1), np.hstack([x, x]), 5, 2, 0)
    return [*sums(model)[2:], model.predict(x.reshape(10, 2, 2, 1)).sum()]


@probe
def masked_recurrent_dropout():
    model = Sequential([Embedding(4, 3, mask_zero=True), Bidirectional(LSTM(2, dropout=0.3, recurrent_dropout=0.3, return_sequences=True))])
    model.add(TimeDistributed(Dense(4, activation="softmax", activity_regularizer="l2")))
    model.compile("sgd", "sparse_categorical_crossentropy", ["mae"], sample_weight_mode="temporal")
    return [model.train_on_batch(tokens, tokens[..., None], tokens % 3), model.predict(tokens)[0], [w.name for w in model.weights]]


@probe
def wrapped_model():
    class Gated(Wrapper):
        def build(self, input_shape):
            self.gate = self.add_weight("gate", (1,), initializer="uniform")

        def call(self, inputs):
            return self.layer(inputs) * self.gate

    encoder, start = Sequential([Dense(2, input_dim=2), Dropout(0.5)]), Input((3, 2))
    model = Model(start, Dropout(0.5)(GlobalAvgPool1D()(Gated(Dense(2))(TimeDistributed(encoder)(start)))))
    model.compile("sgd", "mse")
    return [model.train_on_batch(series, x[:, :2]), sums(model)]


@probe
def stateful_and_given_states():
    model = Sequential([GRU(2, stateful=True, batch_input_shape=(5, 3, 2))])
    first = model.predict(series, 5)[-1]
    model.reset_states()
    source, target = Input((None, 2)), Input((None, 2))
    _, *states = RNN([LSTMCell(2), GRUCell(2)], return_state=True)(source)
    decoded = LSTM(2)(target, initial_state=states[:2])
    return [first, model.predict(series[5:], 5)[-1], len(states), Model([source, target], decoded).predict([series, series])[0]]


@probe
def adversarial():
    critic = Sequential([Dense(3, input_dim=4), BatchNormalization(), Dropout(0.2), Dense(1, activation="sigmoid")])
    critic.compile("sgd", "binary_crossentropy", metrics=["accuracy"])
    generator = Sequential([Dense(4, input_dim=3), BatchNormalization()])
    critic.trainable = False
    noise = Input((3,))
    both = Model(noise, critic(generator(noise)))
    both.compile("sgd", "binary_crossentropy")
    steps = [[critic.train_on_batch(x, labels % 2), both.train_on_batch(y, np.ones(10))] for _ in range(2)]
    return [steps, sums(critic), sums(generator), [layer.trainable for layer in critic.layers], len(both.updates), sums(clone_model(both))]


@probe
def variational_with_added_loss():
    start, weight = Input((4,)), K.variable(0.0)
    mean, log_variance = Dense(2)(start), Dense(2)(start)
    code = Lambda(lambda a: a[0] + K.exp(a[1] / 2) * K.random_normal(K.shape(a[0])))([mean, log_variance])
    model = Model(start, Dense(4)(code))
    model.add_loss(K.mean(K.square(model.output - start)) + weight * K.mean(K.square(mean)))
    model.compile("sgd")
    K.set_value(weight, 2.0)
    return model.fit(x, epochs=2, verbose=0, validation_data=(x, None)).history


@probe
def custom_layers():
    class Scale(Layer):
        def build(self, input_shape):
            self.seen = repr(input_shape)
            self.gain = K.variable(np.ones(input_shape[-1]), name="gain")
            self.trainable_weights = [self.gain]
            self.trainable_weights.append(K.zeros((1,)))
            self.count = self.add_weight((1,), initializer="zero", name="count", trainable=False)

        def call(self, inputs):
            self.add_update([K.update_add(self.count, [1])], inputs)
            flat = K.reshape(inputs * self.gain + self.trainable_weights[1], (-1,))
            return K.reshape(flat, K.stack([K.shape(inputs)[0], -1])) if self.gain else None

        def compute_output_shape(self, input_shape):
            return input_shape[0], input_shape[1] * input_shape[2]

    class Cell(Layer):
        state_size = 2

        def build(self, input_shape):
            self.kernel = self.add_weight(shape=(input_shape[0][-1], 2), initializer="uniform", name="kernel")

        def call(self, inputs, states, constants):
            output = K.dot(inputs, self.kernel) + states[0] * constants[0]
            return output, [output]

    class Previous(Recurrent):
        units, states = 2, [None]

        def step(self, inputs, states):
            return inputs - states[0], [inputs]

    start, scale = Input((3, 2)), Scale()
    hidden = Dense(2)(scale(start))
    model = Model(input=start, output=add([RNN(Cell())(start, constants=[hidden]), Previous()(start)]))
    model.compile("sgd", "mse")
    model.fit(series, x[:, :2], 5, verbose=0)
    return [scale.seen, hidden._keras_shape, sums(model), [layer.output_shape for layer in model.layers]]


@probe
def several_outputs_and_sparse_input():
    dense, sparse = Input((4,), name="dense"), Input(batch_shape=(None, 3), sparse=True, name="sparse")
    joint = concatenate([dense, Dense(2)(sparse)])
    model = Model([dense, sparse], [Dense(1, name="a")(joint), Dense(3, activation="softmax", name="b")(joint), joint])
    model.compile(tf.train.AdamOptimizer(), {"a": "mae", "b": "categorical_crossentropy"}, {"b": ["acc", "ce"]}, {"a": 0.5})
    inputs = {"dense": x, "sparse": scipy.sparse.csr_matrix(y)}
    history = model.fit(inputs, {"a": labels, "b": y}, 4, verbose=0, sample_weight={"a": labels * 1.0})
    return [history.history, model.metrics_names, [each.shape for each in model.predict(inputs)]]


@probe
def generators_and_callbacks():
    class Batches(keras.utils.Sequence):
        def __len__(self):
            return 3

        def __getitem__(self, index):
            return x[4 * index : 4 * index + 4], y[4 * index : 4 * index + 4]

    class Positives(Layer):
        stateful = True

        def __init__(self):
            super().__init__(name="positives")
            self.stateful, self.total = True, K.variable(0)

        def reset_states(self):
            K.set_value(self.total, 0)

        def __call__(self, truth, prediction):
            return K.update_add(self.total, K.sum(truth)) * 1

    def forever():
        while True:
            yield x, y

    events = []
    callbacks = [
        keras.callbacks.LearningRateScheduler(lambda epoch: 0.1 / (1 + epoch)),
        keras.callbacks.ReduceLROnPlateau(patience=0, min_delta=9),
        keras.callbacks.EarlyStopping(min_delta=9, patience=2, restore_best_weights=True),
        keras.callbacks.LambdaCallback(on_batch_end=lambda batch, logs: events.append([logs["size"], logs["loss"]])),
    ]
    model = Sequential([Dense(3, input_shape=(4,))])
    model.compile("sgd", "mse", [Positives()])
    history = model.fit_generator(Batches(), None, 9, verbose=0, callbacks=callbacks, validation_data=forever(), validation_steps=2, shuffle=False).history
    again = model.fit_generator(forever(), samples_per_epoch=2, nb_epoch=1, verbose=0, validation_data=(x, y), nb_worker=0)
    return [history, events, again.history, model.evaluate_generator(Batches()), model.predict_generator(Batches()).sum()]


@probe
def by_hand():
    model = Sequential([Dense(2, input_dim=4), Dropout(0.5), Dense(1)])
    loss = K.mean(K.square(model.output))
    step = K.function([model.input], [], updates=keras.optimizers.SGD(0.1).get_updates(model.trainable_weights, [], loss))
    peek = K.function([model.input, K.learning_phase()], [model.layers[1].output, K.gradients(loss, model.input)[0]])
    model.layers[0].name = "renamed"
    trimmed = Model(model.input, model.output)
    trimmed.layers.pop()
    trimmed.layers[-1].outbound_nodes = []
    fed = tf.placeholder(tf.float32, (None, 4))
    mixed = Dense(1)(tf.nn.relu(model(fed)) * tf.Variable(2.0) + fed)
    outcomes = [step([x]), peek([x[:2].tolist(), 1]), K.get_session().run(mixed, {fed: x[:2]})]
    model.pop()
    return [*outcomes, [layer.name for layer in trimmed.layers], model.output_shape, model.uses_learning_phase]


@probe
def deferred_subclassed_and_frozen():
    class Net(Model):
        def __init__(self):
            super().__init__()
            self.dense = Dense(3)

        def call(self, inputs):
            return self.dense(inputs)

    histories = []
    for model in (Sequential([Dense(3)]), Net()):
        model.compile("sgd", "mse")
        histories.append(model.fit(x, y, verbose=0).history)
    wrapper = TimeDistributed(Dense(2, trainable=False))
    return [histories, wrapper.trainable, wrapper.layer.trainable]


@probe
def refusals():
    model = Sequential([Dense(3, input_dim=4)])
    return [
        declared_errors.outcome(lambda: model.fit(x, y), RuntimeError),
        declared_errors.outcome(lambda: model.compile("sgd", "no_such_loss"), ValueError),
        declared_errors.outcome(lambda: model.compile("sgd", {"other": "mse"}), ValueError),
        declared_errors.outcome(lambda: model.compile("sgd", "categorical_crossentropy") or model.fit(x, labels), ValueError),
        declared_errors.outcome(lambda: model.fit(x, y[:5]), ValueError),
        declared_errors.outcome(lambda: model.predict(x[:, :3]), ValueError),
        declared_errors.outcome(lambda: model.add(tf.keras.layers.Dense(1)), TypeError),
        declared_errors.outcome(lambda: Model(model.input, model.output * 2), ValueError),
        declared_errors.outcome(lambda: Dense(2, output_dim=2, units=2), TypeError),
        declared_errors.outcome(lambda: Dense(2)(x), ValueError),
        declared_errors.outcome(lambda: keras.optimizers.SGD(rate=1), TypeError),
    ]


print("RESULT", json.dumps(results))
