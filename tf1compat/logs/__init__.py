"""The log folder: writing it, reading it and drawing it."""
