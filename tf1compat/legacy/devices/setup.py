"""Prepares for code that asks for a GPU, and for saved graphs whose ops have no kernel."""

from tf1compat.legacy.devices import placement, towers
from tf1compat.legacy.lowering import building, importing


def install() -> None:
    for part in (placement, towers, building, importing):
        part.install()
