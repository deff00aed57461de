"""The regularizer functions of both old Keras versions. Scripts read `.l1` and `.l2` from either result."""

from tf_keras.src.regularizers import L1L2

__all__ = ["l1", "l2"]


def l1(l: float = 0.01) -> L1L2:  # noqa: E741
    return L1L2(l1=l)


def l2(l: float = 0.01) -> L1L2:  # noqa: E741
    return L1L2(l2=l)
