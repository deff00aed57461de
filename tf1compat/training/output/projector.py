"""Shows fc1 in TensorBoard's projector: its weights, and its activations on test examples with their labels."""

import math
from pathlib import Path

import numpy as np
import tensorflow.compat.v1 as tf
from PIL import Image
from tensorboard.plugins import projector

from tf1compat.training.data.dataset import Dataset
from tf1compat.training.output.run_folder import LABELS_FILE, SPRITE_FILE
from tf1compat.training.trainer import Trainer

_MAX_POINTS = 1_000
_MAX_THUMBNAIL_SIDE = 128


class Projector:
    """The projector reads checkpoints, so the activations are kept in a variable."""

    def __init__(self, trainer: Trainer, data: Dataset) -> None:
        assert trainer.model.fc1 and data.test
        self._trainer = trainer
        self._layer = trainer.model.fc1
        self._examples = data.test.spread(_MAX_POINTS)
        self._class_names = data.class_names
        with tf.name_scope("projector"):
            zeros = tf.zeros([len(self._examples), self._layer.weights.shape[1]])
            self._activations = tf.Variable(zeros, trainable=False, name="fc1_test_activations")

    def describe(self, folder: Path) -> None:
        config = projector.ProjectorConfig()
        points = config.embeddings.add(tensor_name=self._activations.op.name, metadata_path=LABELS_FILE)
        config.embeddings.add(tensor_name=self._layer.weights.op.name)
        # A tab, a line break or an empty line would shift the labels against the points.
        names = [" ".join(name.split()) or "?" for name in self._class_names]
        (folder / LABELS_FILE).write_text("".join(f"{names[label]}\n" for label in self._examples.targets), "utf-8")
        images = self._examples.inputs
        if images.ndim == 4 and images.shape[3] in (1, 3) and max(images.shape[1:3]) <= _MAX_THUMBNAIL_SIDE:
            _sprite(images).save(folder / SPRITE_FILE)
            points.sprite.image_path = SPRITE_FILE
            points.sprite.single_image_dim.extend([images.shape[2], images.shape[1]])
        projector.visualize_embeddings(str(folder), config)

    def update(self) -> None:
        activations = self._trainer.compute(self._layer.output, self._examples)
        self._trainer.session.run(self._activations.initializer, {self._activations.initial_value: activations})


def _sprite(images: np.ndarray) -> Image.Image:
    count, height, width, channels = images.shape
    side = math.ceil(math.sqrt(count))
    tiles = np.zeros((side * side, height, width, channels), np.uint8)
    low, high = float(images.min()), float(images.max())
    tiles[:count] = (images.astype(np.float32) - low) * (255 / (high - low or 1))
    sheet = (
        tiles.reshape(side, side, height, width, channels).swapaxes(1, 2).reshape(side * height, side * width, channels)
    )
    return Image.fromarray(np.repeat(sheet, 3 // channels, axis=2))
