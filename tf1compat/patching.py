"""The one mechanism by which tf1compat changes another library's objects, and the list of those changes."""

import importlib
from collections.abc import Callable
from typing import Any

# "module:attribute" -> why. A target that is not here is refused.
PATCHES = {
    # Activation
    "builtins:__import__": "import statements in legacy code get the 1.15 API",
    "importlib:__import__": "the same, by another spelling",
    "importlib:import_module": "the same, by another spelling",
    "multiprocessing.spawn:get_preparation_data": "spawned children activate before they import the script",
    "tensorflow.python.util.deprecation:_PRINT_DEPRECATION_WARNINGS": "the whole 1.15 API counts as deprecated",
    "tensorflow.compat.v1:Variable": "resource variables are instances of it",
    "tf_keras.src.saving.saving_lib:saving_v3_enabled": "a model saved as NAME.keras is an HDF5 file",
    "tf_keras.src.saving.legacy.saving_utils:try_build_compiled_arguments": (
        "load_model restores the state of a get_updates optimizer"
    ),
    # The script runner
    "sys:excepthook": "an uncaught error is shown without our frames",
    "tensorflow.python.framework.errors_impl:OpError.__str__": "so is the stack that built a failing op",
    # Watching
    "multiprocessing.spawn:prepare": "a spawned child's copy of the script gets probes",
    "tensorflow.python.client.session:BaseSession._do_run": "watched tensors join a Session.run",
    "tensorflow.python.client.session:BaseSession.make_callable": "without feeds, it would bypass _do_run",
    "tensorflow.python.client.session:BaseSession._make_callable_from_options": "Keras runs its steps this way",
    "tensorflow.python.autograph.pyct.parser:parse_entity": "AutoGraph rereads source, which has no probes",
}


def patch(target: str, replace: Callable[[Any], Any]) -> Callable[[], None]:
    """Sets `target` to `replace(its present value)`, and returns a function that undoes that."""
    owner, attribute = _locate(target)
    original = getattr(owner, attribute)
    replacement = replace(original)
    setattr(owner, attribute, replacement)

    def undo() -> None:
        # If someone has wrapped our replacement since, putting the original back would drop theirs.
        if getattr(owner, attribute) is replacement:
            setattr(owner, attribute, original)

    return undo


def add_subclass(target: str, subclass: type) -> None:
    """Makes `isinstance` and `issubclass` count `subclass` as derived from the abstract class `target`."""
    getattr(*_locate(target)).register(subclass)


def _locate(target: str) -> tuple[Any, str]:
    if target not in PATCHES:
        raise LookupError(f"{target} is not listed in tf1compat.patching.PATCHES")
    module_name, _, path = target.partition(":")
    *parents, attribute = path.split(".")
    owner = importlib.import_module(module_name)
    for parent in parents:
        owner = getattr(owner, parent)
    return owner, attribute
