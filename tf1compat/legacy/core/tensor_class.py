"""`tf.Tensor`, which was the very type of a graph tensor and is now only its base."""

from typing import Any

from tensorflow.python.client import pywrap_tf_session
from tensorflow.python.framework import dtypes, ops, tensor

from tf1compat.patching import add, patch


class _StandIn(type):
    """In every way but `type(x)`, the class stands for today's base of graph and eager tensors."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any) -> type:
        # A script's own kind of tensor has no op, which a graph tensor's compiled base insists on.
        bases = tuple(tensor.Tensor if isinstance(base, cls) and base is Tensor else base for base in bases)
        return super().__new__(cls, name, bases, namespace, **options)

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, tensor.Tensor) if cls is Tensor else super().__instancecheck__(instance)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(subclass, tensor.Tensor) if cls is Tensor else super().__subclasscheck__(subclass)

    def __setattr__(cls, name: str, value: Any) -> None:
        # Scripts give tensors methods and operators of their own.
        type.__setattr__(tensor.Tensor if cls is Tensor else cls, name, value)

    def __delattr__(cls, name: str) -> None:
        type.__delattr__(tensor.Tensor if cls is Tensor else cls, name)


class Tensor(ops.SymbolicTensor, metaclass=_StandIn):
    __doc__ = tensor.Tensor.__doc__
    # Scripts also test a type by its module or its printed name.
    __module__ = ops.__name__
    # The cached shape was an ordinary attribute. Scripts overwrite it in `__dict__` to free a graph's batch size.
    _shape_val = None


def install() -> None:
    add("tensorflow.python.framework.ops:Tensor", "pickle looks the class up there", Tensor)
    patch(
        "tensorflow.python.framework.ops:SymbolicTensor.__new__",
        "a graph tensor's type was `tf.Tensor` itself",
        lambda _: staticmethod(_new_tensor),
    )


def _new_tensor(cls: type, op: ops.Operation, value_index: int, dtype: Any, unique_id: int | None = None) -> Tensor:
    number = ops.uid() if unique_id is None else unique_id
    return pywrap_tf_session.PyTensor.__new__(Tensor, op, value_index, dtypes.as_dtype(dtype), number)
