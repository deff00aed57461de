"""The errors that users of `train` see."""

from tf1compat.errors import Tf1CompatError


class DataError(Tf1CompatError):
    """The data cannot be read, or does not suit the model."""

    def __init__(self, source: object, cause: str) -> None:
        super().__init__(f"cannot use {source}: {cause}.")


class TrainingError(Tf1CompatError):
    """Training could not go on."""
