"""Python imports this as it starts, since `tf1compat exec` puts its folder on PYTHONPATH.

Any Python of the machine may do so, and so it is written for 2.7 too.
"""

import os
import sys

_FOLDER = os.path.dirname(os.path.abspath(__file__))


class _TellOnImport(object):
    """For a Python that tf1compat is not installed in. One that has no use for TensorFlow hears nothing."""

    is_told = False

    def find_spec(self, name, path=None, target=None):
        # type: (str, object, object) -> None
        if name in ("tensorflow", "keras") and not self.is_told:
            self.is_told = True
            sys.stderr.write(
                "tf1compat: %s is another Python than tf1compat's, so it is neither activated nor watched. Have the "
                "command call `python`, and leave other environments inactive.\n" % sys.executable
            )

    find_module = find_spec


def _run_hidden_sitecustomize():
    # type: () -> None
    """The one that this file stands in front of."""
    ours = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        sys.modules["sitecustomize"] = ours
        if "sitecustomize" not in str(error):
            raise


sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _FOLDER]
try:
    _run_hidden_sitecustomize()
finally:
    if os.path.realpath(sys.prefix) == os.environ.get("TF1COMPAT_PREFIX"):
        from tf1compat.runtime.launching import inside

        inside.start()
    elif "TF1COMPAT_PREFIX" in os.environ:
        sys.meta_path.insert(0, _TellOnImport())
