"""What Keras 2.3 added, in scripts written for it."""
# oracle: keras==2.3.1
import json
import os
import tempfile
import numpy as np
import keras
from keras import backend as K
from keras.legacy import interfaces

x, y = np.sin(np.arange(24)).reshape(6, 4), np.arange(6) % 2
events = []


class Plain(keras.optimizers.Optimizer):
    def __init__(self, learning_rate):
        super().__init__()
        self.learning_rate = K.variable(learning_rate)

    @interfaces.legacy_get_updates_support
    @K.symbolic
    def get_updates(self, loss, params):
        return [K.update_sub(p, self.lr * g) for p, g in zip(params, self.get_gradients(loss, params))]


class Block(keras.layers.Layer):
    def __init__(self):
        super().__init__()
        self.dense = keras.layers.Dense(1, activation="sigmoid", kernel_initializer="ones")

    def build(self, input_shape):
        self.dense.build(input_shape)

    def call(self, inputs):
        self.add_metric(K.mean(inputs), name="level")
        return self.dense.call(inputs)

    def compute_output_shape(self, input_shape):
        return input_shape[0], 1


class Events(keras.callbacks.Callback):
    def on_test_batch_end(self, batch, logs):
        events.append(["test", batch])

    def on_predict_begin(self, logs):
        events.append(["predict"])


model = keras.Sequential([keras.layers.InputLayer((4,)), Block()])
model.compile(Plain(0.5), keras.losses.BinaryCrossentropy(label_smoothing=0.1), ["accuracy", "mae", keras.metrics.AUC(name="auc")])
folder = tempfile.mkdtemp()
saver = keras.callbacks.ModelCheckpoint(os.path.join(folder, "{accuracy:.2f}.h5"), "accuracy", 0, True, True)
history = model.fit(x, y, 3, 2, 0, [Events(), saver], validation_data=(x, y), shuffle=False, validation_freq=2).history
model.predict(x, callbacks=[Events()])
results = {key: [float(value) for value in history[key]] for key in ("loss", "accuracy", "val_mae", "auc", "level")}
results.update(events=events, files=os.listdir(folder), rate=float(K.eval(keras.optimizers.Adam(learning_rate=0.25).lr)))
print("RESULT", json.dumps(results))
