"""One table a library. They are data, and import none of the libraries."""

# The package whose code the rows point at.
RESTORED = "tf1compat.legacy.science.restored"
