"""What callbacks are handed, and what a script can do with the numbers that training returns."""
import json
import numpy as np
import tensorflow as tf
import keras

x = np.random.RandomState(0).randn(64, 4)
y = (x.sum(1) > 0) * 1
result = {}


def batches():
    while True:
        yield x, y


def compiled(library):
    model = library.models.Sequential([library.layers.Dense(1, input_shape=(4,), activation="sigmoid")])
    model.compile("sgd", "binary_crossentropy", ["acc"])
    return model


def are_floats(values):
    return [isinstance(value, float) for value in values]


for name, library in ("keras", keras), ("tf.keras", tf.keras):
    model = compiled(library)
    fitted = model.fit(x, y, validation_data=(x, y), verbose=0).history
    generated = model.fit_generator(batches(), 2, verbose=0).history
    result[name] = {
        "fit": are_floats(fitted["loss"] + fitted["val_loss"] + generated["loss"]),
        "evaluate": are_floats(model.evaluate(x, y, verbose=0)),
        "evaluate_generator": are_floats(model.evaluate_generator(batches(), 2)),
        "test_on_batch": are_floats(model.test_on_batch(x, y)),
    }

events = []


class OwnNames(keras.callbacks.Callback):
    def on_batch_begin(self, index, values):
        events.append(["begin", index, values["size"]])


class Unrelated:
    """It has the hooks of 2.2.4, and no base class."""

    def on_batch_end(self, *arguments):
        events.append(["unrelated", len(arguments)])

    def ignore(self, *arguments):
        pass

    set_model = set_params = on_train_begin = on_train_end = on_epoch_begin = on_epoch_end = on_batch_begin = ignore


own = [OwnNames(), Unrelated(), keras.callbacks.LambdaCallback(on_batch_end=lambda i, _: events.append(["end", i]))]
history = compiled(keras).fit(x, y, validation_data=(x, y), callbacks=own, verbose=0).history
result["events"], result["history"] = events, sorted(json.loads(json.dumps(history)))
print("RESULT", json.dumps(result))
