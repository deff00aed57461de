"""A script for `tf1compat run`. `store FOLDER` pickles what old code pickles, and `load FILE` checks one such file."""

import json
import pickle
import sys
from pathlib import Path

import numpy as np


def vocabulary(tf):
    return tf.contrib.learn.preprocessing.VocabularyProcessor(4).fit(["the cat sat", "the dog"])


def mnist(tf):
    from tensorflow.contrib.learn.python.learn.datasets.mnist import DataSet

    return DataSet(np.full((2, 1, 1, 1), 255, np.uint8), np.array([7, 8]))


def standalone_model(tf):
    import keras

    return keras.Sequential([keras.layers.Dense(1, input_dim=2, kernel_initializer="ones")])


def value_of(tensor):
    import tensorflow as tf

    return tf.Session().run(tensor).tolist()


# Name -> (how to make it, what to ask of it once it is loaded).
SAMPLES = {
    "vocabulary": (vocabulary, lambda loaded: next(loaded.transform(["the dog ran"])).tolist()),
    "hparams": (
        lambda tf: tf.contrib.training.HParams(rate=0.5, sizes=[1]),
        lambda loaded: loaded.parse("sizes=[2,3]").values(),
    ),
    "column": (
        lambda tf: tf.contrib.layers.sparse_column_with_hash_bucket("word", 5),
        lambda loaded: [loaded.name, loaded.length],
    ),
    "decoder_output": (lambda tf: tf.contrib.seq2seq.BasicDecoderOutput(1, 2), lambda loaded: loaded.sample_id),
    "cell_class": (lambda tf: tf.contrib.rnn.NASCell, lambda loaded: list(loaded(3).state_size)),
    "slim_function": (lambda tf: tf.contrib.layers.embed_sequence, lambda loaded: loaded.__name__),
    "head": (
        lambda tf: tf.contrib.estimator.regression_head,
        lambda loaded: loaded(label_dimension=2).logits_dimension,
    ),
    "mnist": (mnist, lambda loaded: [loaded.images.tolist(), loaded.labels.tolist()]),
    "module": (lambda tf: tf.nn, lambda loaded: value_of(loaded.relu([-1, 2]))),
    "v2_function": (lambda tf: tf.compat.v2.zeros, lambda loaded: value_of(loaded([2], "int32", "name"))),
    "keras_loss": (
        lambda tf: tf.keras.losses.logcosh,
        lambda loaded: value_of(loaded(np.ones((1, 1)), np.ones((1, 1)))),
    ),
    "standalone_model": (standalone_model, lambda loaded: loaded.predict(np.array([[1, 2]])).tolist()),
    "numpy_function": (lambda tf: np.linspace, lambda loaded: loaded(0, 1, 3.0).tolist()),
}


def store(folder):
    import tensorflow as tf

    for name, (make, _) in SAMPLES.items():
        Path(folder, f"{name}.pickle").write_bytes(pickle.dumps(make(tf)))


def load(file):
    loaded = pickle.loads(Path(file).read_bytes())
    print("RESULT", json.dumps(SAMPLES[Path(file).stem][1](loaded)))


if __name__ == "__main__":
    {"store": store, "load": load}[sys.argv[1]](sys.argv[2])
