"""`Input` and `InputLayer` of standalone Keras."""

from typing import Any

from tf_keras.src.engine import input_layer

from tf1compat.legacy.keras.standalone.engine import shapes
from tf1compat.legacy.keras.standalone.engine.layer import Layer
from tf1compat.legacy.keras.standalone.engine.node import InputNode
from tf1compat.legacy.keras.standalone.interfaces import generate_legacy_interface


class InputLayer(input_layer.InputLayer, Layer):
    @generate_legacy_interface(conversions=[("input_dtype", "dtype")])
    def __init__(
        self,
        input_shape: Any = None,
        batch_size: int | None = None,
        batch_input_shape: Any = None,
        dtype: Any = None,
        input_tensor: Any = None,
        sparse: bool = False,
        name: str | None = None,
    ) -> None:
        if input_shape and batch_input_shape:
            raise ValueError("InputLayer takes input_shape or batch_input_shape, not both.")
        if batch_input_shape is not None:
            batch_size, *input_shape = batch_input_shape
        if input_shape is None and input_tensor is None:
            raise ValueError("An input needs a shape or a tensor.")
        input_layer.InputLayer.__init__(
            self, input_shape, batch_size, dtype if input_tensor is None else None, input_tensor, sparse, name
        )
        self.trainable = False
        self._inbound_nodes[0].__class__ = InputNode
        self.output._uses_learning_phase = False
        shapes.label(self.output, None if input_shape is None else shapes.as_tuples((batch_size, *input_shape)))
        self.batch_input_shape = self.output._keras_shape

    def get_config(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("batch_input_shape", "dtype", "sparse", "name")}


def Input(
    shape: Any = None,
    batch_shape: Any = None,
    name: str | None = None,
    dtype: Any = None,
    sparse: bool = False,
    tensor: Any = None,
) -> Any:
    """A placeholder that models can start from. `batch_shape` wins over `shape`."""
    return InputLayer(None if batch_shape else shape, None, batch_shape or None, dtype, tensor, sparse, name).output
