"""The private base classes of the pooling layers, which scripts derive from or test for."""

import abc
import importlib
from typing import Any

from tf1compat.legacy.keras.standalone.layers import stock
from tf1compat.legacy.keras.standalone.layers.adapting import adapted


def _adapted_base(module: str, name: str) -> Any:
    return adapted(getattr(importlib.import_module(f"tf_keras.src.layers.pooling.{module}"), name))


def _abstract_base(name: str, base: type) -> abc.ABCMeta:
    """Our pooling layers inherit from tf-keras's, so they are registered as virtual subclasses of this base."""
    named = abc.ABCMeta(f"_{name}", (base,), {"__module__": __name__})
    for kind in ("Max", "Average"):
        named.register(getattr(stock, name.replace("Pooling", f"{kind}Pooling")))
    return named


def _windowed(rank: int) -> abc.ABCMeta:
    class Windowed(_adapted_base(f"base_pooling{rank}d", f"Pooling{rank}D")):  # type: ignore[misc]
        def __init__(
            self,
            pool_size: Any = 2,
            strides: Any = None,
            padding: str = "valid",
            data_format: Any = None,
            **kwargs: Any,
        ) -> None:
            super().__init__(None, pool_size, strides, padding, data_format, **kwargs)

        def call(self, inputs: Any) -> Any:
            if rank == 1:  # tf-keras pools a sequence as an image, as Keras did
                self.pool_function = self._pooling_function
                return super().call(inputs)
            return self._pooling_function(inputs, self.pool_size, self.strides, self.padding, self.data_format)

    return _abstract_base(f"Pooling{rank}D", Windowed)


def _global(rank: int) -> abc.ABCMeta:
    name = f"GlobalPooling{rank}D"
    return _abstract_base(name, _adapted_base(f"base_global_pooling{rank}d", name))


_Pooling1D, _Pooling2D, _Pooling3D = map(_windowed, (1, 2, 3))
_GlobalPooling1D, _GlobalPooling2D, _GlobalPooling3D = map(_global, (1, 2, 3))
