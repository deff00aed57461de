"""What is patched for NumPy, SciPy, Matplotlib, the standard library and their neighbours."""

# Package -> why `patching.by_caller` may change it. The tables in `legacy/science/tables/` list each attribute.
LIBRARIES: dict[str, str] = {
    "numpy": "removed names and methods, ragged lists, one-element arrays as numbers, narrow integer scalars",
    "scipy": "removed names and renamed arguments",
    **dict.fromkeys(("matplotlib", "mpl_toolkits", "pylab"), "removed names, settings and spellings of arguments"),
    **dict.fromkeys(("PIL", "gast", "h5py", "networkx", "pandas", "sklearn", "yaml"), "the commonest removed names"),
    **dict.fromkeys(
        ("array", "base64", "cgi", "collections", "fractions", "html", "imp", "inspect", "pipes", "platform"),
        "names that Python 3.8 to 3.13 removed",
    ),
    **dict.fromkeys(("json", "random"), "arguments that Python 3.7 accepted"),
    **dict.fromkeys(("threading", "time", "unittest", "xml"), "removed aliases"),
}
