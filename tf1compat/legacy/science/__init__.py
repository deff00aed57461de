"""NumPy, SciPy, Matplotlib and the standard library, as scripts of that time knew them."""
