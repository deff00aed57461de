"""The program for tf1compat's side of a comparison: the command `tf1compat run`, with the recorder on top.

python -m tf1compat.verify.recorded_run SETTINGS (SCRIPT | -m MODULE) [ARGS...]
"""

import runpy
import sys

from tf1compat.runtime import startup
from tf1compat.verify import recorder

if __name__ == "__main__":
    startup.when_done(recorder.start(sys.argv[1]))
    sys.argv[1] = "run"
    runpy.run_module("tf1compat", run_name="__main__")
