"""Shorthand for writing table rows. A module below `tensorflow.python` is spelled from the dot that follows."""

PYTHON = "tensorflow.python"
V1 = "tensorflow.compat.v1"


def in_full(module: str) -> str:
    return PYTHON + module if module.startswith(".") else module


def now_in(module: str, names: str = "", **renamed: str) -> dict[str, str]:
    """`moved` rows for `names`, which keep their spelling in `module`, and for those that do not."""
    spellings = {name: name for name in names.split()} | renamed
    return {old: f"{in_full(module)}:{new}" for old, new in spellings.items()}


def submodules(package: str, names: str) -> dict[str, str]:
    """Each of `names` -> the full name of that module of `package`."""
    return {name: f"{in_full(package)}.{name}" for name in names.split()}


def shortcuts(imported: dict[str, dict[str, str]]) -> dict[str, str]:
    """`aliases` rows, from each module to the other modules that it had imported, by name."""
    return {
        f"{in_full(holder)}.{name}": in_full(module)
        for holder, modules in imported.items()
        for name, module in modules.items()
    }
