"""tf.contrib.learn: fit on arrays, monitors, experiments, canned estimators and data sets."""
import json

import numpy as np
import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib import layers, learn
from tensorflow.contrib.learn.python.learn import learn_runner
from tensorflow.contrib.learn.python.learn.datasets import base
from tensorflow.contrib.learn.python.learn.estimators import model_fn as model_fn_lib

tf.logging.set_verbosity(tf.logging.ERROR)
X = np.sin(np.arange(10.0)).reshape(5, 2)
CLASSES = np.array([0, 1, 1, 0, 1])
COLUMNS = learn.infer_real_valued_columns_from_input(X)


def plain(values):
    return tf.nest.map_structure(lambda value: np.asarray(value).tolist(), values)


def without_mode(features, labels):
    outputs = tf.reduce_sum(features * tf.get_variable("w", initializer=np.zeros(2)), 1)
    loss = tf.reduce_mean((outputs - tf.cast(labels, tf.float64)) ** 2)
    return outputs, loss, tf.train.GradientDescentOptimizer(0.3).minimize(loss, tf.train.get_global_step())


def with_mode(features, labels, mode, params):
    outputs, loss, train_op = without_mode(features["x"] * params["scale"], labels)
    return model_fn_lib.ModelFnOps(mode=mode, predictions={"y": outputs, "sign": tf.cast(outputs > 0, tf.int64)}, loss=loss, train_op=train_op)


def inputs():
    return {"x": tf.constant(X), "weight": tf.constant([1.0, 2.0, 0.5, 3.0, 1.0])}, tf.constant(CLASSES)


def in_columns():
    features, labels = inputs()
    return dict(features, weight=features["weight"][:, None]), labels[:, None]


result = {}
model = learn.Estimator(without_mode, "plain")
result["unfitted"] = outcome(lambda: model.predict(X), learn.NotFittedError)
model.fit(X, CLASSES, steps=5, batch_size=2)
result["arrays"] = plain([model.get_variable_value("w"), model.evaluate(X, CLASSES, batch_size=2), list(model.predict(X))])

config = learn.RunConfig(save_checkpoints_steps=1, model_dir="monitored")
model = learn.Estimator(with_mode, config=config, params={"scale": 9.0})
metrics = {"hits": learn.MetricSpec(tf.metrics.accuracy, prediction_key="sign", weight_key="weight")}
monitor = learn.monitors.ValidationMonitor(input_fn=inputs, eval_steps=1, every_n_steps=2, metrics=metrics, early_stopping_rounds=2, check_interval_secs=0)
model.fit(input_fn=inputs, steps=9, monitors=[monitor])
result["monitor"] = plain([monitor.early_stopped, monitor.best_step, monitor.best_metrics, model.get_variable_value("global_step")])
result["scikit-learn"] = plain(learn.SKCompat(model).predict({"x": X}, batch_size=2, outputs=["sign"]))


def experiment(run_config, hparams):
    estimator = learn.Estimator(with_mode, config=run_config, params=hparams.values())
    return learn.Experiment(estimator, inputs, inputs, train_steps=2, eval_steps=1, min_eval_frequency=0)


result["experiment"] = plain(learn_runner.run(experiment, run_config=learn.RunConfig(model_dir="run"), hparams=tf.contrib.training.HParams(scale=1.0)))


class Start(tf.train.SessionRunHook):
    """Replaces the random first weights."""

    def after_create_session(self, session, coord):
        for variable in session.graph.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES):
            variable.load(np.cos(np.arange(variable.shape.num_elements())).reshape(variable.shape), session)


def weights(estimator):
    names = [name for name in estimator.get_variable_names() if not name.endswith(("Adagrad", "Ftrl", "Ftrl_1", "learning_rate"))]
    return {name: estimator.get_variable_value(name) for name in names}


deep = learn.DNNClassifier([3], COLUMNS, n_classes=3, gradient_clip_norm=0.1).fit(X, CLASSES * 2, steps=3, monitors=[Start()])
result["deep"] = plain([weights(deep), deep.evaluate(X, CLASSES), list(deep.predict(X)), deep.predict_proba(X[:2], as_iterable=False)])
wide = learn.LinearRegressor(COLUMNS, label_dimension=2).fit(X, X[::-1], steps=3)
result["wide"] = plain([weights(wide), wide.evaluate(X, X), list(wide.predict(X[:2]))])
column = [layers.real_valued_column("x", 2)]
both = learn.DNNLinearCombinedClassifier(weight_column_name="weight", linear_feature_columns=column, dnn_feature_columns=column, dnn_hidden_units=[2])
both.fit(input_fn=in_columns, max_steps=1, monitors=[Start()])
result["wide and deep"] = plain([weights(both), both.evaluate(input_fn=in_columns, steps=1)])

iris = learn.datasets.load_dataset("iris")
result["iris"] = plain([np.arange(150) @ iris.data, iris.target[::50], iris.target.dtype.name])
with open("table.csv", "w") as file:
    file.write("3,2,a,b\n1.5,2,0\n3,4,1\n")
with open("bare.csv", "w") as file:
    file.write("1,2.5,0\n3,4,1\n")
tables = base.load_csv_with_header("table.csv", np.int32, np.float32), base.load_csv_without_header("bare.csv", np.int64, np.float64, 0)
result["csv"] = [[[part.tolist(), part.dtype.name] for part in table] for table in tables]
result["modes"] = [learn.ModeKeys.TRAIN, learn.ModeKeys.EVAL, learn.ModeKeys.INFER]
print("RESULT", json.dumps(result))
