"""Restores tf.contrib.seq2seq.Helper, CustomHelper and the helpers for inference, such as GreedyEmbeddingHelper."""

import abc
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import with_rank
from tf1compat.legacy.contrib.seq2seq.layer_arguments import embedding_function
from tf1compat.legacy.contrib.seq2seq.sampling import categorical_sample

__all__ = ["CustomHelper", "GreedyEmbeddingHelper", "Helper", "InferenceHelper", "SampleEmbeddingHelper"]

# Which entries have finished, and the first inputs.
Start = tuple[tf.Tensor, Any]
# Which entries have finished, the next inputs, and the next state.
Next = tuple[tf.Tensor, Any, Any]


class Helper(metaclass=abc.ABCMeta):
    """Samples from a `BasicDecoder`'s outputs, and chooses its inputs."""

    @property
    @abc.abstractmethod
    def batch_size(self) -> Any:
        """A scalar int32 tensor."""

    @property
    @abc.abstractmethod
    def sample_ids_shape(self) -> tf.TensorShape:
        """The shape of what `sample` returns, without the batch."""

    @property
    @abc.abstractmethod
    def sample_ids_dtype(self) -> tf.DType:
        """The type of what `sample` returns."""

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> Start:
        """Called once, before the loop."""

    @abc.abstractmethod
    def sample(self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None) -> tf.Tensor:
        """This step's sample ids."""

    @abc.abstractmethod
    def next_inputs(self, time: tf.Tensor, outputs: Any, state: Any, sample_ids: Any, name: str | None = None) -> Next:
        """Called after `sample`."""


class StoredSizesHelper(Helper):
    """A helper that keeps its batch size and sample type in attributes. By default a sample is one int32 id."""

    _batch_size: Any = None
    _sample_ids_shape = tf.TensorShape([])
    _sample_ids_dtype = tf.int32

    @property
    def batch_size(self) -> Any:
        if self._batch_size is None:
            raise ValueError(f"{type(self).__name__} does not know its batch size until it has been initialized.")
        return self._batch_size

    @property
    def sample_ids_shape(self) -> tf.TensorShape:
        return self._sample_ids_shape

    @property
    def sample_ids_dtype(self) -> tf.DType:
        return self._sample_ids_dtype


class CustomHelper(StoredSizesHelper):
    """A helper made of three functions."""

    def __init__(
        self,
        initialize_fn: Callable[[], Start],
        sample_fn: Callable[..., tf.Tensor],
        next_inputs_fn: Callable[..., Next],
        sample_ids_shape: Any = None,
        sample_ids_dtype: tf.DType | None = None,
    ) -> None:
        self._initialize_fn = initialize_fn
        self._sample_fn = sample_fn
        self._next_inputs_fn = next_inputs_fn
        self._sample_ids_shape = tf.TensorShape(sample_ids_shape or [])
        self._sample_ids_dtype = sample_ids_dtype or tf.int32

    def initialize(self, name: str | None = None) -> Start:
        with tf.name_scope(name, f"{type(self).__name__}Initialize"):
            finished, inputs = self._initialize_fn()
            if self._batch_size is None:
                self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None) -> tf.Tensor:
        with tf.name_scope(name, f"{type(self).__name__}Sample"):
            return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(self, time: tf.Tensor, outputs: Any, state: Any, sample_ids: Any, name: str | None = None) -> Next:
        with tf.name_scope(name, f"{type(self).__name__}NextInputs"):
            return self._next_inputs_fn(time=time, outputs=outputs, state=state, sample_ids=sample_ids)


class InferenceHelper(StoredSizesHelper):
    """Feeds back whatever `sample_fn` makes of the outputs, until `end_fn` says that an entry has finished."""

    def __init__(
        self,
        sample_fn: Callable[[Any], tf.Tensor],
        sample_shape: Any,
        sample_dtype: tf.DType,
        start_inputs: Any,
        end_fn: Callable[[tf.Tensor], tf.Tensor],
        next_inputs_fn: Callable[[tf.Tensor], Any] | None = None,
    ) -> None:
        self._sample_fn = sample_fn
        self._sample_ids_shape = tf.TensorShape(sample_shape)
        self._sample_ids_dtype = sample_dtype
        self._start_inputs = tf.convert_to_tensor(start_inputs, name="start_inputs")
        self._end_fn = end_fn
        self._next_inputs_fn = next_inputs_fn
        self._batch_size = tf.shape(self._start_inputs)[0]

    def initialize(self, name: str | None = None) -> Start:
        return tf.tile([False], [self._batch_size]), self._start_inputs

    def sample(self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None) -> tf.Tensor:
        return self._sample_fn(outputs)

    def next_inputs(self, time: tf.Tensor, outputs: Any, state: Any, sample_ids: Any, name: str | None = None) -> Next:
        inputs = sample_ids if self._next_inputs_fn is None else self._next_inputs_fn(sample_ids)
        return self._end_fn(sample_ids), inputs, state


class GreedyEmbeddingHelper(StoredSizesHelper):
    """Feeds back the embedding of the likeliest token, until that is `end_token`."""

    def __init__(self, embedding: Any, start_tokens: Any, end_token: Any) -> None:
        self._embedding_fn = embedding_function(embedding)
        self._start_tokens = with_rank(start_tokens, "start_tokens", 1, dtype=tf.int32)
        self._end_token = with_rank(end_token, "end_token", 0, dtype=tf.int32)
        self._batch_size = tf.size(start_tokens)
        self._start_inputs = self._embedding_fn(self._start_tokens)

    def initialize(self, name: str | None = None) -> Start:
        return tf.tile([False], [self._batch_size]), self._start_inputs

    def sample(self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None) -> tf.Tensor:
        return tf.argmax(_logits(outputs), -1, output_type=tf.int32)

    def next_inputs(self, time: tf.Tensor, outputs: Any, state: Any, sample_ids: Any, name: str | None = None) -> Next:
        finished = tf.equal(sample_ids, self._end_token)
        inputs = tf.cond(tf.reduce_all(finished), lambda: self._start_inputs, lambda: self._embedding_fn(sample_ids))
        return finished, inputs, state


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    """Draws each token from the softmax of the outputs."""

    def __init__(
        self,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        softmax_temperature: Any = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._softmax_temperature = softmax_temperature
        self._seed = seed

    def sample(self, time: tf.Tensor, outputs: Any, state: Any, name: str | None = None) -> tf.Tensor:
        logits = _logits(outputs)
        if self._softmax_temperature is not None:
            logits /= self._softmax_temperature
        return categorical_sample(logits, seed=self._seed)


def _logits(outputs: Any) -> tf.Tensor:
    if not tf.is_tensor(outputs):
        raise TypeError(f"Tokens are chosen from one tensor of logits, but the cell gave a {type(outputs).__name__}.")
    return outputs
