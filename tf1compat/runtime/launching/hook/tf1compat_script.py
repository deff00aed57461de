"""Stands in for a script, which the interpreter would compile without our transforms.

python tf1compat_script.py SCRIPT [ARGS...]
"""

from tf1compat.runtime.launching import inside

inside.run_script()
