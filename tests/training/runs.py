"""Reads what `train` left in a folder."""

import json

import tensorflow as tf


def summary(project, folder="out"):
    return json.loads((project.folder / folder / "summary.json").read_text())


def weights(project, folder="out"):
    """Every variable of the latest checkpoint."""
    reader = tf.train.load_checkpoint(str(project.folder / folder))
    return {name: reader.get_tensor(name) for name in reader.get_variable_to_shape_map()}
