"""The TensorBoard callback of standalone Keras, whose tags are the plain keys of the logs."""

import os
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorboard.plugins import projector
from tf_keras.src.callbacks import Callback

from tf1compat.legacy.keras.standalone import sessions
from tf1compat.legacy.keras.standalone.engine.feeding import ArrayBatches


class TensorBoard(Callback):
    def __init__(
        self,
        log_dir: Any = "./logs",
        histogram_freq: int = 0,
        batch_size: int = 32,
        write_graph: bool = True,
        write_grads: bool = False,
        write_images: bool = False,
        embeddings_freq: int = 0,
        embeddings_layer_names: list[str] | None = None,
        embeddings_metadata: Any = None,
        embeddings_data: Any = None,
        update_freq: Any = "epoch",
    ) -> None:
        super().__init__()
        self.log_dir, self.histogram_freq, self.batch_size = log_dir, histogram_freq, batch_size
        self.write_graph, self.write_grads, self.write_images = write_graph, write_grads, write_images
        self.embeddings_freq, self.embeddings_layer_names = embeddings_freq, embeddings_layer_names
        self.embeddings_metadata, self.embeddings_data = embeddings_metadata, embeddings_data
        self.update_freq = 1 if update_freq == "batch" else update_freq
        self.merged = None
        self.samples_seen = self.samples_seen_at_last_write = 0

    def set_model(self, model: Any) -> None:
        self.model, self.sess = model, sessions.get_session()
        if self.histogram_freq and self.merged is None:
            for layer in model.layers:
                self._summarize(layer)
        self.merged = tf.summary.merge_all()
        self.writer = tf.summary.FileWriter(os.fspath(self.log_dir), self.sess.graph if self.write_graph else None)
        if self.embeddings_freq:
            self._prepare_embeddings()

    def _summarize(self, layer: Any) -> None:
        for weight in layer.weights:
            tag = weight.name.replace(":", "_")
            tf.summary.histogram(tag, weight)
            if self.write_grads and weight in layer.trainable_weights:
                (gradient,) = self.model.optimizer.get_gradients(self.model.total_loss, [weight])
                tf.summary.histogram(f"{tag}_grad", getattr(gradient, "values", gradient))
            if self.write_images and 1 <= (squeezed := tf.squeeze(weight)).shape.rank <= 3:
                tf.summary.image(tag, _as_images(squeezed))
        outputs = tf.nest.flatten(layer.get_output_at(0))
        for index, output in enumerate(outputs):
            tf.summary.histogram(f"{layer.name}_out" + (f"_{index}" if len(outputs) > 1 else ""), output)

    def _prepare_embeddings(self) -> None:
        """Makes a variable for what each chosen layer computes from `embeddings_data`, and tells the projector."""
        if self.embeddings_data is None:
            raise ValueError("embeddings_freq needs embeddings_data, the inputs whose embeddings to show.")
        embedding_layers = [layer.name for layer in self.model.layers if type(layer).__name__ == "Embedding"]
        names = self.embeddings_layer_names or embedding_layers
        self._embedder = sessions.Function(
            self.model._feed_inputs, [tf.layers.flatten(self.model.get_layer(name).get_output_at(0)) for name in names]
        )
        self._embeddings = [
            tf.Variable(tf.zeros(values.shape), name=f"{name}_embedding")
            for name, values in zip(names, self._embed(), strict=True)
        ]
        self.saver = tf.train.Saver(self._embeddings)
        config = projector.ProjectorConfig()
        for name, variable in zip(names, self._embeddings, strict=True):
            metadata = self.embeddings_metadata
            path = metadata.get(name) if isinstance(metadata, dict) else metadata
            config.embeddings.add(tensor_name=variable.name, metadata_path=path)
        projector.visualize_embeddings(self.writer, config)

    def _embed(self) -> list[np.ndarray]:
        batches = ArrayBatches(self.model._input_values(self.embeddings_data), self.batch_size, None)
        rows = [self._embedder(values) for values, _ in batches]
        return [np.concatenate(column) for column in zip(*rows, strict=True)]

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if self.histogram_freq and epoch % self.histogram_freq == 0:
            self._write_histograms(epoch)
        if self.embeddings_freq and epoch % self.embeddings_freq == 0:
            for variable, values in zip(self._embeddings, self._embed(), strict=True):
                variable.load(values, self.sess)
            self.saver.save(self.sess, os.path.join(self.log_dir, "keras_embedding.ckpt"), epoch)
        self._write_logs(logs or {}, epoch if self.update_freq == "epoch" else self.samples_seen)

    def _write_histograms(self, epoch: int) -> None:
        if not self.validation_data:
            raise ValueError("histogram_freq needs validation_data, as arrays and not as a generator.")
        inputs = [*self.model._feed_inputs, *self.model._feed_targets, *self.model._feed_sample_weights]
        for values, _ in ArrayBatches(self.validation_data[: len(inputs)], self.batch_size, None):
            self.writer.add_summary(self.sess.run(self.merged, dict(zip(inputs, values, strict=True))), epoch)

    def on_batch_end(self, batch: int, logs: Any = None) -> None:
        if self.update_freq != "epoch":
            self.samples_seen += logs["size"]
            if self.samples_seen - self.samples_seen_at_last_write >= self.update_freq:
                self._write_logs(logs, self.samples_seen)
                self.samples_seen_at_last_write = self.samples_seen

    def _write_logs(self, logs: dict[str, Any], index: int) -> None:
        for name, value in logs.items():
            if name not in ("batch", "size"):
                entry = tf.Summary.Value(tag=name, simple_value=np.asarray(value).item())
                self.writer.add_summary(tf.Summary(value=[entry]), index)
        self.writer.flush()

    def on_train_end(self, logs: Any = None) -> None:
        self.writer.close()


def _as_images(weight: Any) -> Any:
    """Grey images: a column for a bias, one landscape picture for a matrix, and one a channel for a kernel."""
    if weight.shape.rank == 1:
        return weight[None, :, None, None]
    if weight.shape.rank == 2:
        return (tf.transpose(weight) if weight.shape[0] > weight.shape[1] else weight)[None, :, :, None]
    return tf.transpose(weight, [2, 0, 1])[..., None]
