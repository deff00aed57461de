"""Python 2. `translation` rewrites a file in memory, and the result calls the helpers in `runtime`.

Only translated code gets the old behaviour: no library is patched for it.
"""

# Among the globals of a translated module. It holds the module's `__future__` features.
MARK = "__python2__"
