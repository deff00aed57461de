"""What joins the towers of several GPUs: NCCL's collective ops, and Keras's `multi_gpu_model`."""

import functools
import inspect
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import tensorflow.compat.v1 as tf
import wrapt

from tf1compat.legacy.devices import placement
from tf1compat.patching import patch, surround

_NCCL = "tensorflow.python.ops.nccl_ops"
_REASON = "with no GPU, the towers run on the CPU"
_REDUCTIONS = {"sum": tf.add, "prod": tf.multiply, "min": tf.minimum, "max": tf.maximum}


def install() -> None:
    wrapt.register_post_import_hook(_replace_nccl, _NCCL)
    # Where a real Keras has it, before 2.1.6 and since.
    for module in ("keras.utils.training_utils", "keras.utils.multi_gpu_utils"):
        wrapt.register_post_import_hook(_offer_gpus, module)


def _replace_nccl(_: ModuleType) -> None:
    for name, rule in (("_apply_all_reduce", _all_reduce), ("_apply_reduce", _reduce), ("broadcast", tf.identity)):
        surround(f"{_NCCL}:{name}", _REASON, functools.partial(_without_gpu, rule))


def _without_gpu(rule: Callable[..., Any], today: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    if placement.has_gpu():
        return today(*arguments, **keywords)
    placement.tell()
    return rule(*arguments, *keywords.values())


def _reduce(reduction: str, tensors: Sequence[tf.Tensor]) -> tf.Tensor:
    if not tensors:
        raise ValueError("There are no tensors to reduce.")
    return functools.reduce(_REDUCTIONS[reduction], tensors)


def _all_reduce(reduction: str, tensors: Sequence[tf.Tensor]) -> list[tf.Tensor]:
    total, results = _reduce(reduction, tensors), []
    for tensor in tensors:
        # Scripts tell by its device which tower a result belongs to.
        with tf.device(tensor.device):
            results.append(tf.identity(total))
    return results


def _offer_gpus(module: ModuleType) -> None:
    if hasattr(module, "_get_available_devices"):
        surround(f"{module.__name__}:multi_gpu_model", _REASON, functools.partial(_with_gpus_on_offer, module))


def _with_gpus_on_offer(module: ModuleType, today: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    gpus = inspect.signature(today).bind(*arguments, **keywords).arguments.get("gpus")
    if gpus is None or placement.has_gpu():
        return today(*arguments, **keywords)
    placement.tell()
    asked_for = [f"/device:GPU:{each}" for each in (gpus if isinstance(gpus, list | tuple) else range(gpus))]
    undo = patch(f"{module.__name__}:_get_available_devices", _REASON, lambda find: lambda: [*find(), *asked_for])
    try:
        return today(*arguments, **keywords)
    finally:
        undo()
