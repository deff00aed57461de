"""What is patched for random seeds."""

PATCHES: dict[str, str] = {}
