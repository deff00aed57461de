"""TensorFlow's stack: the packages that tf1compat needs, with all that those need. It is never changed."""

import atexit
import functools
import os
import tempfile
from importlib import metadata

from packaging.utils import canonicalize_name

from tf1compat.messages import say
from tf1compat.versions import requirements_of

# tf1compat works with other releases of these than the one that it asks for.
_REPLACEABLE = {"tensorflow-probability"}


def installed() -> dict[str, metadata.Distribution]:
    """Of two with one name, the first on the path."""
    found = [(each.metadata["Name"], each) for each in metadata.distributions() if each.read_text("METADATA")]
    return {canonicalize_name(name): each for name, each in reversed(found) if name}


@functools.cache
def versions() -> dict[str, str]:
    present = installed()
    found: dict[str, str] = {}
    pending = ["tf1compat", "tensorflow", "tf-keras"]
    while pending:
        if (name := pending.pop()) in present and name not in found:
            found[name] = present[name].version
            pending += [canonicalize_name(each.name) for each in requirements_of(present[name].requires)]
    return {name: version for name, version in found.items() if name not in _REPLACEABLE}


def protect_from_pip(arguments: list[str]) -> None:
    """Adds constraints to pip's `arguments`, so that an old project's `pip install` fails where it would break us."""
    elsewhere = ("-t", "--target", "--prefix", "--root", "--python")
    if "install" not in arguments or any(each.partition("=")[0] in elsewhere for each in arguments):
        return
    with tempfile.NamedTemporaryFile("w", prefix="tf1compat-", suffix=".txt", delete=False) as file:
        file.writelines(f"{name}=={version}\n" for name, version in versions().items() if name != "tf1compat")
    atexit.register(os.unlink, file.name)
    arguments.insert(arguments.index("install") + 1, f"--constraint={file.name}")
    say("pip may not change TensorFlow's stack here. If it reports a conflict, use `tf1compat install` in its place.")
