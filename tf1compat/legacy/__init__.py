"""What legacy code sees: TensorFlow 1.15's modules, assembled from today's TensorFlow and tf-keras."""

import sys

from tf1compat.legacy import former_modules

# Here and not at activation, so that any program can load a pickle of an earlier release.
sys.meta_path.append(former_modules.FINDER)
