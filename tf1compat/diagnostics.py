"""Where optimizers leave their diagnostics for `watch`: in graph collections, which also survive an exported graph."""


def collection_for(name: str) -> str:
    """The key of the collection that holds the scalars of the diagnostic `name`."""
    return f"tf1compat_diagnostics/{name}"
