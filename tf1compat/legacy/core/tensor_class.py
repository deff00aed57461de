"""`tf.Tensor`, which was the very type of a graph tensor and is now only its base."""

from typing import Any

from tensorflow.python.framework import ops, tensor


class _StandIn(type):
    """Stands for today's class in every way, except that it also equals the type of a graph tensor."""

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, tensor.Tensor) if cls is Tensor else super().__instancecheck__(instance)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(subclass, tensor.Tensor) if cls is Tensor else super().__subclasscheck__(subclass)

    def __eq__(cls, other: object) -> bool:
        return cls is other or (cls is Tensor and (other is ops.SymbolicTensor or other is tensor.Tensor))

    def __hash__(cls) -> int:
        return hash(ops.SymbolicTensor) if cls.__module__ == __name__ else super().__hash__()

    def __setattr__(cls, name: str, value: Any) -> None:
        # Scripts give tensors methods and operators of their own.
        type.__setattr__(tensor.Tensor if cls is Tensor else cls, name, value)


class Tensor(tensor.Tensor, metaclass=_StandIn):
    __doc__ = tensor.Tensor.__doc__
