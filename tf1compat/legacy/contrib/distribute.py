"""Restores tf.contrib.distribute.MirroredStrategy, which can be given a number of GPUs."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["MirroredStrategy"]


class MirroredStrategy(tf.distribute.MirroredStrategy):
    """Trains a copy of the model on each of this machine's `devices`. With 0 GPUs, it uses the CPU.

    `auto_shard_dataset` was for clusters, and has no effect.
    """

    def __init__(
        self,
        devices: Sequence[str] | None = None,
        num_gpus: int | None = None,
        num_gpus_per_worker: int | None = None,
        cross_device_ops: Any = None,
        auto_shard_dataset: bool = False,
        cross_tower_ops: Any = None,
    ) -> None:
        if sum(choice is not None for choice in (devices, num_gpus, num_gpus_per_worker)) > 1:
            raise ValueError("Give at most one of devices, num_gpus and num_gpus_per_worker.")
        count = num_gpus_per_worker if num_gpus is None else num_gpus
        if count is not None:
            devices = [f"/device:GPU:{index}" for index in range(count)] or ["/device:CPU:0"]
        super().__init__(devices, cross_device_ops or cross_tower_ops)
