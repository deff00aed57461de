"""Takes the place of the TPU modules that TensorFlow has dropped: their names can be imported, but not used."""

from typing import Any, NoReturn

from tf1compat.errors import NotRestoredError
from tf1compat.legacy.table import OLD_ENVIRONMENT

__all__: list[str] = []


def refuse(what: str) -> NoReturn:
    raise NotRestoredError(
        f"{what} needs TensorFlow 1's TPU runtime. tf1compat does not restore it. "
        f"Use use_tpu=False to run on this machine's CPU or GPU, or {OLD_ENVIRONMENT}."
    )


def __getattr__(name: str) -> type:
    if name.startswith("_"):
        raise AttributeError(name)

    def refuse_to_build(*args: Any, **kwargs: Any) -> NoReturn:
        refuse(name)

    return type(name, (), {"__new__": refuse_to_build})
