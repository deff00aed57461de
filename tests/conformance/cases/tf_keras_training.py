"""Typical tf.keras 1.15 programs, from fixed weights."""
import json
import os
import tempfile
import numpy as np
import tensorflow as tf
from tensorflow.keras import Model, Sequential, backend as K, callbacks, layers, losses, metrics

x, labels = np.sin(np.arange(40)).reshape(10, 4), np.arange(10) % 3
y, series = tf.keras.utils.to_categorical(labels), np.cos(np.arange(60)).reshape(10, 3, 2)
tokens = np.array([[1, 2, 0, 0], [3, 1, 2, 0], [2, 0, 0, 0], [1, 1, 3, 2]])
results = {}


def probe(function):
    K.clear_session()
    np.random.seed(1)
    results[function.__name__] = json.loads(json.dumps(function(), default=lambda value: value.tolist()))


def fixed(model):
    model.set_weights([np.random.rand(*weight.shape) for weight in model.get_weights()])
    return model


@probe
def weighted_fit_with_callbacks():
    dense = layers.Dense(3, "softmax", kernel_regularizer="l2", activity_regularizer=tf.keras.regularizers.l1())
    model = fixed(Sequential([layers.BatchNormalization(input_shape=(4,)), dense]))
    measures = ["accuracy", "logcosh", "cosine_proximity", "kullback_leibler_divergence", metrics.AUC(), metrics.TopKCategoricalAccuracy(2)]
    model.compile("sgd", "categorical_crossentropy", measures, weighted_metrics=["acc"])
    seen = []
    listeners = [
        callbacks.EarlyStopping(min_delta=9, patience=1, restore_best_weights=True),
        callbacks.LearningRateScheduler(lambda epoch: 0.1),
        callbacks.LambdaCallback(on_batch_end=lambda batch, logs: seen.append([logs["size"], logs["loss"], logs["acc"]])),
    ]
    history = model.fit(x, y, 3, 4, 0, listeners, 0.2, class_weight={0: 1, 1: 0, 2: 3})
    return {"history": history.history, "batches": seen, "weights": model.get_weights()[:4], "classes": model.predict_proba(x)[0]}


@probe
def single_batches_take_a_shuffle():
    model = fixed(Sequential([layers.Dense(3, input_dim=4)]))
    model.compile("sgd", losses.CosineSimilarity())
    return [model.fit(x, y, verbose=0).history, np.random.rand(), model.fit_generator(((x, y) for _ in range(30)), 2, verbose=0).history]


@probe
def files_from_callbacks():
    folder = tempfile.mkdtemp()
    model = fixed(Sequential([layers.Dense(3, input_dim=4)]))
    model.compile("sgd", "mse")
    writers = [
        callbacks.CSVLogger(folder + "/log.csv"),
        callbacks.ModelCheckpoint(folder + "/{epoch}.hdf5"),
        callbacks.TensorBoard(folder + "/board"),
    ]
    model.fit(x, y, 4, 2, 0, writers)
    with open(folder + "/log.csv") as file:
        return [file.readline(), sorted(os.listdir(folder))]


@probe
def masks():
    recurrent = layers.Bidirectional(layers.GRU(2, return_sequences=True))
    model = fixed(Sequential([layers.Embedding(4, 3, mask_zero=True), recurrent, layers.Dense(4, "softmax")]))
    model.compile("sgd", "sparse_categorical_crossentropy", ["acc"], sample_weight_mode="temporal")
    plain, weighted = model.test_on_batch(tokens, tokens[..., None]), model.test_on_batch(tokens, tokens[..., None], tokens * 1.0)
    return {"plain": plain, "weighted": weighted, "names": [weight.name for weight in model.weights]}


@probe
def custom_layer_and_added_loss():
    class Scale(layers.Layer):
        def build(self, input_shape):
            self.gain = self.add_variable("gain", [input_shape[-1].value], initializer="ones")
            self.count = self.add_weight("count", (), initializer="zeros", trainable=False)

        def call(self, inputs):
            self.add_update(self.count.assign_add(1), inputs=True)
            self.add_loss(K.mean(inputs * self.gain), inputs=True)
            self.add_metric(K.max(inputs), "mean", "largest")
            return inputs * self.gain

    start = layers.Input((4,))
    model = Model(start, [Scale().apply(start * 2), layers.Lambda(lambda value: value[:, :3])(start)])
    model.add_loss(K.mean(model.outputs[0]))
    model.compile(tf.train.GradientDescentOptimizer(0.1), ["mse", losses.Huber()], [["mae"], ["acc"]], [1, 0.5])
    return [model.fit(x, [x, y], 5, verbose=0).history, model.get_weights(), [layer.name for layer in model.layers]]


@probe
def frozen():
    critic = fixed(Sequential([layers.BatchNormalization(input_shape=(4,)), layers.Dense(1, "sigmoid")]))
    critic.compile("sgd", "binary_crossentropy")
    critic.trainable = False
    both = fixed(Sequential([layers.Dense(4, input_dim=3), critic]))
    both.compile("sgd", "binary_crossentropy")
    return [critic.train_on_batch(x, labels % 2), both.train_on_batch(y, np.ones(10)), critic.get_weights()]


@probe
def descriptions():
    start = layers.Input((4,))
    stack = Sequential([layers.Dense(2, input_dim=4)])
    model = Model(start, stack(start))
    copy = tf.keras.models.model_from_json(model.to_json())
    return [copy.name, copy.output_shape]


@probe
def losses_and_metrics_as_classes():
    truth, prediction = K.constant(y), K.softmax(K.constant(x[:, :3]))
    names = "BinaryCrossentropy CategoricalCrossentropy CategoricalHinge Hinge Huber KLDivergence LogCosh Poisson SquaredHinge"
    values = {name: getattr(losses, name)()(truth, prediction, K.constant(labels)) for name in names.split()}
    names = "AUC Precision Recall CosineSimilarity RootMeanSquaredError BinaryAccuracy LogCoshError"
    measures = [getattr(metrics, name)() for name in names.split()]
    values.update({each.name: each(truth, prediction) for each in measures})
    return K.get_session().run(values)


@probe
def saturated_crossentropy():
    truth, logits = K.constant(y), K.constant(40 * x[:, :3])
    softmax, sigmoid = tf.keras.activations.softmax, tf.keras.activations.sigmoid
    values = {
        "softmax": losses.categorical_crossentropy(truth, softmax(logits)),
        "passed on": losses.categorical_crossentropy(truth, tf.identity(softmax(logits))),
        "of a series": losses.categorical_crossentropy(truth[None], softmax(logits[None])),
        "sparse of a series": losses.sparse_categorical_crossentropy(labels[None], softmax(logits[None])),
        "sparse passed on": losses.sparse_categorical_crossentropy(labels, tf.identity(softmax(logits))),
        "of sigmoids": losses.categorical_crossentropy(truth, sigmoid(logits)),
        "binary of a softmax": losses.binary_crossentropy(truth, softmax(logits)),
        "binary passed on": losses.binary_crossentropy(truth, tf.identity(sigmoid(logits))),
    }
    return K.get_session().run({name: K.mean(value) for name, value in values.items()})


print("RESULT", json.dumps(results))
