"""What can be known of the computer without starting TensorFlow or CUDA."""

import os

_GPU_DRIVER_FILES = ("/dev/nvidiactl", "/dev/dxg", "/dev/kfd")


def has_gpu_driver() -> bool:
    return any(map(os.path.exists, _GPU_DRIVER_FILES))
