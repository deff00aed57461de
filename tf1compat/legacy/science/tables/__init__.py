"""One table a library. They are data, and import none of the libraries."""
