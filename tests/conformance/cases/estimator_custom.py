"""A custom Estimator: hooks, log lines, export, predictors, extenders, a strategy, Keras and TPUEstimator on a CPU."""
import json
import logging
import os
import re

import numpy as np
import tensorflow as tf
from tensorflow.contrib.tpu.python.tpu import tpu_config, tpu_estimator
from tensorflow.python.estimator import model_fn as model_fn_lib
from tensorflow.python.estimator.inputs.numpy_io import numpy_input_fn

X = np.arange(8, dtype=np.float32).reshape(4, 2) / 4
Y = X.sum(axis=1, keepdims=True)
lines = []


class Collector(logging.Handler):
    def emit(self, record):
        if record.levelno == logging.INFO:
            lines.append(re.split(r"[\d{]", record.getMessage())[0])


def network(features, labels):
    outputs = tf.layers.dense(features["x"], 1, kernel_initializer=tf.constant_initializer(0.25))
    return outputs, None if labels is None else tf.losses.mean_squared_error(labels, outputs)


def model_fn(features, labels, mode, params):
    outputs, loss = network(features, labels)
    if mode == tf.estimator.ModeKeys.PREDICT:
        return model_fn_lib.EstimatorSpec(mode, {"y": outputs})
    train_op = params["wrap"](tf.train.MomentumOptimizer(0.05, 0.5)).minimize(loss, tf.train.get_global_step())
    return tf.estimator.EstimatorSpec(mode, {"y": outputs}, loss, train_op, {"mean": tf.metrics.mean(outputs)})


def make(folder, wrap=lambda optimizer: optimizer, function=model_fn, **config):
    return tf.estimator.Estimator(function, folder, tf.estimator.RunConfig(**config), {"wrap": wrap})


def arrays(epochs):
    return numpy_input_fn({"x": X}, Y, batch_size=2, num_epochs=epochs, shuffle=False)


def dataset(params):
    return tf.data.Dataset.from_tensor_slices(({"x": X}, Y)).batch(params.get("batch_size", 2)).repeat()


def plain(values):
    return tf.nest.map_structure(lambda value: np.asarray(value).tolist(), values)


def weights(estimator):
    return plain({name: estimator.get_variable_value(name) for name in estimator.get_variable_names()})


receiver = tf.estimator.export.build_raw_serving_input_receiver_fn({"x": tf.placeholder(tf.float32, [None, 2])})
result = {}
model = make("custom")
tf.logging.set_verbosity(tf.logging.INFO)
tf.get_logger().addHandler(Collector())
model.train(arrays(None), steps=3, hooks=[tf.train.LoggingTensorHook({"kernel": "dense/kernel"}, every_n_iter=2)])
result["evaluation"] = plain(model.evaluate(arrays(1)))
tf.logging.set_verbosity(tf.logging.ERROR)
result["log"] = lines
result["weights"] = weights(model)
result["forwarded"] = plain(list(tf.contrib.estimator.forward_features(model, "x").predict(arrays(1))))

metrics, exports = tf.estimator.train_and_evaluate(
    tf.contrib.estimator.add_metrics(model, lambda predictions: {"square": tf.metrics.mean(predictions["y"] ** 2)}),
    tf.estimator.TrainSpec(dataset, 5),
    tf.estimator.EvalSpec(dataset, 2, exporters=tf.estimator.FinalExporter("final", receiver)),
)
result["train_and_evaluate"] = [plain(metrics), sorted(os.listdir(exports[0].decode()))]
predictors = tf.contrib.predictor.from_saved_model(exports[0]), tf.contrib.predictor.from_estimator(model, receiver)
result["predictors"] = [[plain(predictor({"x": X})), sorted(predictor.feed_tensors)] for predictor in predictors]

towers = make(
    "towers",
    lambda optimizer: tf.contrib.estimator.TowerOptimizer(tf.contrib.estimator.clip_gradients_by_norm(optimizer, 0.5)),
    tf.contrib.estimator.replicate_model_fn(model_fn),
)
result["clipped tower"] = weights(towers.train(dataset, steps=2))
mirrored = make("mirrored", train_distribute=tf.contrib.distribute.MirroredStrategy(num_gpus=0))
result["mirrored"] = weights(mirrored.train(dataset, steps=2))


def tpu_model_fn(features, labels, mode, params):
    outputs, loss = network(features, labels)
    if mode == tf.estimator.ModeKeys.PREDICT:
        return tpu_estimator.TPUEstimatorSpec(mode, {"y": outputs})
    train_op = tf.train.GradientDescentOptimizer(0.1).minimize(loss, tf.train.get_global_step())
    metrics = (lambda values: {"size": tf.metrics.mean(tf.size(values))}, [outputs])
    return tf.contrib.tpu.TPUEstimatorSpec(mode, loss=loss, train_op=train_op, eval_metrics=metrics, scaffold_fn=None)


options = tpu_config.TPUConfig(100, 8, per_host_input_for_training=tf.contrib.tpu.InputPipelineConfig.PER_HOST_V2)
config = tf.contrib.tpu.RunConfig(cluster=None, master=None, model_dir="tpu", save_checkpoints_steps=9, tpu_config=options)
on_cpu = tf.estimator.tpu.TPUEstimator(tpu_model_fn, config=config, use_tpu=False, train_batch_size=4, eval_batch_size=1, predict_batch_size=3, export_to_tpu=False)
on_cpu.train(dataset, max_steps=2)
result["TPUEstimator"] = [weights(on_cpu), plain(on_cpu.evaluate(dataset, 2)), plain(next(on_cpu.predict(dataset)))]
result["TPUEstimator's export"] = plain(tf.contrib.predictor.from_saved_model(on_cpu.export_savedmodel("out", receiver))({"x": X}))

inputs = tf.keras.Input([2], name="x")
keras_model = tf.keras.Model(inputs, tf.keras.layers.Dense(1, kernel_initializer="ones", bias_initializer="ones", name="head")(inputs))
keras_model.compile("sgd", "mse", metrics=["mae"])
converted = tf.keras.estimator.model_to_estimator(keras_model, model_dir="keras").train(dataset, steps=2)
result["from Keras"] = [weights(converted), plain(converted.evaluate(dataset, 2)), plain(next(converted.predict(dataset)))]
print("RESULT", json.dumps(result))
