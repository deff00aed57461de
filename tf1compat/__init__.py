"""Run unmodified TensorFlow 1 scripts on today's TensorFlow, and record any tensor inside them."""

from __future__ import annotations

from collections.abc import Iterable

__version__ = "0.2.0"
__all__ = ["__version__", "activate"]


def activate(
    native: Iterable[str] = (),
    *,
    fast: bool = True,
    old_behaviour: bool = True,
    python2: bool = False,
    tensorflow: str | None = None,
) -> None:
    """Makes `import tensorflow` give TensorFlow 1.15's API, in graph mode, for the rest of the process.

    Call it before legacy code imports TensorFlow. Calling it again only adds to `native`, or turns
    `fast` or `old_behaviour` off.

    Args:
        native: Packages written for TensorFlow 2, which keep seeing its API.
        fast: False to use TensorFlow's stock kernels, threads and `Session.run`, like `--nofast`.
        old_behaviour: False to have NumPy and its neighbours behave as they do today, like
            `--noold_behaviour`. The names that they have removed are still restored.
        python2: True to translate the Python 2 modules that are imported from now on, like `--python2`.
        tensorflow: An older release to give, such as "1.4", like `--tensorflow`.
    """
    from tf1compat.runtime import activation

    activation.activate(native, fast, old_behaviour, python2, tensorflow)
