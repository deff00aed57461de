"""Runs code that was written for a GPU on a machine that has none. With a GPU, nothing here changes anything."""

# Pickles from release 0.1.0 name this function here.
from tf1compat.legacy.core.devices import experimental_list_devices

__all__ = ["experimental_list_devices"]
