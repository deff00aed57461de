"""What is patched for NumPy, SciPy, Matplotlib and the standard library."""

PATCHES: dict[str, str] = {}
