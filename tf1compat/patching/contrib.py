"""What is patched for tf.contrib and the private modules."""

PATCHES: dict[str, str] = {}
