"""Device queries that left `tf.config`."""

import tensorflow as tf


def experimental_list_devices() -> list[str]:
    """The full names of this process's devices."""
    return [f"/job:localhost/replica:0/task:0{device.name}" for device in tf.config.list_logical_devices()]
