"""The errors that users see."""


class Tf1CompatError(Exception):
    """Base of every error that tf1compat raises on purpose."""


class UsageError(Tf1CompatError, ValueError):
    """A command or function was called with arguments that it cannot use."""


class InstallationError(Tf1CompatError):
    """The installed libraries do not fit together."""


class LogFolderError(Tf1CompatError):
    """A log folder or plot cannot be read or written."""


class DataError(Tf1CompatError):
    """The data for `train` cannot be read, or does not suit the model."""

    def __init__(self, source: object, cause: str) -> None:
        super().__init__(f"cannot use {source}: {cause}.")


class TrainingError(Tf1CompatError):
    """Training could not go on."""


class NotFiniteError(Tf1CompatError, FloatingPointError):
    """A recorder with `find_nan` saw a NaN or inf reach the loss or a variable. The message says where it arose."""


class SetupError(Tf1CompatError):
    """A virtual environment could not be made."""


class CannotVerifyError(Tf1CompatError):
    """`verify` could not get the runs that it compares."""


class NotRestoredError(Tf1CompatError):
    """Legacy code asked for a TensorFlow 1 name that tf1compat does not provide."""


# Python cannot derive one class from both AttributeError and ImportError, and old
# code probes for features with `hasattr` as well as with `except ImportError`.
class NotRestoredAttributeError(NotRestoredError, AttributeError):
    """The name was read from a module."""


class NotRestoredImportError(NotRestoredError, ModuleNotFoundError):
    """The name was imported."""


class LateActivationWarning(UserWarning):
    """`activate()` came after legacy code had already imported TensorFlow 2."""
