"""The backend functions that both old Keras versions shared, and tf-keras has changed."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend

__all__ = ["batch_dot", "ctc_decode", "switch"]


def batch_dot(x: Any, y: Any, axes: Any = None) -> Any:
    """A matrix product in which all leading axes are batch axes. Later versions treat only the first as one."""
    x_rank, y_rank = backend.ndim(x), backend.ndim(y)
    if axes is None:
        axes = (x_rank - 1, y_rank - 2)
    x_axis, y_axis = (axes, axes) if isinstance(axes, int) else axes
    rank = max(x_rank, y_rank)
    for _ in range(rank - x_rank):
        x = tf.expand_dims(x, -1)
    for _ in range(rank - y_rank):
        y = tf.expand_dims(y, -1)
    if rank == 2:
        product = tf.reduce_sum((x if x_axis == y_axis else tf.transpose(x)) * y, y_axis)
    else:
        product = tf.matmul(x, y, adjoint_a=x_axis != rank - 1, adjoint_b=y_axis == rank - 1)
    if x_rank != y_rank:
        first_added = x_rank + y_rank - 3 if x_rank > y_rank else x_rank - 1
        product = tf.squeeze(product, list(range(first_added, first_added + abs(x_rank - y_rank))))
    return tf.expand_dims(product, 1) if backend.ndim(product) == 1 else product


def switch(condition: Any, then_expression: Any, else_expression: Any) -> Any:
    """A condition of lower rank applies along the first axes. tf-keras takes a vector along the last."""
    condition = tf.convert_to_tensor(condition)
    if not backend.ndim(condition):
        return backend.switch(condition, then_expression, else_expression)
    then, otherwise = (each() if callable(each) else each for each in (then_expression, else_expression))
    added_axes = backend.ndim(tf.convert_to_tensor(then)) - backend.ndim(condition)
    if added_axes < 0:
        raise ValueError(f"The condition, of shape {condition.shape}, has more axes than the values to choose from.")
    return tf.where_v2(tf.cast(condition, tf.bool)[(..., *[None] * added_axes)], then, otherwise)


def ctc_decode(
    y_pred: Any,
    input_length: Any,
    greedy: bool = True,
    beam_width: int = 100,
    top_paths: int = 1,
    merge_repeated: bool = True,
) -> tuple[list[Any], Any]:
    """The paths are as long as the longest, where tf-keras pads them to the length of the input."""
    scores = tf.log(tf.transpose(y_pred, [1, 0, 2]) + backend.epsilon())
    lengths = tf.cast(input_length, tf.int32)
    if greedy:
        paths, log_probabilities = tf.nn.ctc_greedy_decoder(scores, lengths)
    else:
        paths, log_probabilities = tf.nn.ctc_beam_search_decoder(scores, lengths, beam_width, top_paths, merge_repeated)
    return [tf.sparse.to_dense(path, default_value=-1) for path in paths], log_probabilities
