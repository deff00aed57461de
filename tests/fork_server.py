"""Goes through the start-up of one tf1compat command once, then forks a process for each request.

That saves a test several seconds. The state that the children start from is the product's own: for `run`, it is that
of a script whose first line imports `tensorflow` or `tensorflow.keras`. tests/runtime/test_startup.py covers the rest.

A request is a JSON line on standard input. The replies are the child's pid, then its exit status.
"""

import gc
import importlib
import io
import json
import os
import runpy
import signal
import sys


def start_run():
    import tf1compat

    tf1compat.activate()
    importlib.import_module("tensorflow")


def start_run_with_keras():
    start_run()
    importlib.import_module("tensorflow.keras")


def start_train():
    from tf1compat.cli import train

    train.load_tensorflow()
    importlib.import_module("sklearn.datasets")
    importlib.import_module("sklearn.metrics")


def draw_once():
    """The first drawing loads Matplotlib's backend and fonts."""
    from matplotlib.figure import Figure

    figure = Figure()
    figure.gca().semilogy([1, 10])
    figure.savefig(io.BytesIO())


def read_registries():
    """The runtime reads its lists of ops and kernels at their first use. That starts no thread, so a fork is safe."""
    from tensorflow.python.client import pywrap_tf_session
    from tensorflow.python.framework import kernels

    pywrap_tf_session.PyGraph()
    kernels.get_registered_kernels_for_op("Const")


def load_common_modules():
    """Their public names are still looked up on demand, in each child."""
    for name in ("ops.standard_ops", "ops.nn", "training.training", "summary.writer.writer"):
        importlib.import_module(f"tensorflow.python.{name}")


def serve():
    """Returns only in a child."""
    for line in sys.stdin:
        pid = os.fork()
        if pid == 0:
            return json.loads(line)
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
    os._exit(0)


gc.set_threshold(50_000)  # building graphs makes many objects and little garbage
{"run": start_run, "run_with_keras": start_run_with_keras, "train": start_train}[sys.argv[1]]()
draw_once()
read_registries()
load_common_modules()
gc.freeze()  # or each child spends two seconds collecting TensorFlow as it exits
request = serve()
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored
os.chdir(request["cwd"])
os.environ.update(request["env"])
for number, path in enumerate(request["streams"]):
    os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
sys.path[0] = request["cwd"]
sys.argv = request["argv"]
runpy.run_module("tf1compat", run_name="__main__")
