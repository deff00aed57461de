"""What is patched for Estimator."""

PATCHES: dict[str, str] = {}
