"""Prepares for code that asks for a GPU, and for saved graphs whose ops have no kernel."""

from tf1compat.patching import features

_FEATURES = {
    "devices.placement": "running ops that are pinned to a GPU",
    "devices.towers": "NCCL and multi_gpu_model without GPUs",
    "lowering.building": "stand-ins for ops that have no kernel",
    "lowering.importing": "stand-ins for the ops of saved graphs",
}


def install() -> None:
    features.install_each("tf1compat.legacy", _FEATURES)
