"""Lets a library's own class count as a tensor."""

from typing import Any


def register_dense_tensor_like_type(tensor_type: Any) -> None:
    for attribute in ("name", "dtype"):
        if not isinstance(getattr(tensor_type, attribute, None), property):
            raise TypeError(f"{tensor_type.__name__} needs a property `{attribute}` to count as a tensor.")
    # Today's `tf.is_tensor` looks for this method.
    tensor_type.is_tensor_like = lambda self: True
