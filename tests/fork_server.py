"""Imports TensorFlow once, then forks a process for each request, which saves a test several seconds.

A request is a JSON line on standard input. The replies are the child's pid, then its exit status.
"""

import atexit
import gc
import io
import json
import os
import runpy
import signal
import sys

succeeded = False


def preload():
    import matplotlib.figure
    import sklearn.datasets
    import sklearn.metrics  # noqa: F401
    import tensorflow  # noqa: F401

    # The first drawing loads the backend and the fonts.
    figure = matplotlib.figure.Figure()
    figure.gca().semilogy([1, 10])
    figure.savefig(io.BytesIO())


def serve():
    """Returns only in a child."""
    for line in sys.stdin:
        pid = os.fork()
        if pid == 0:
            return json.loads(line)
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
    os._exit(0)


def run(argv):
    if argv[0] == "tf1compat":
        sys.argv = argv
        runpy.run_module("tf1compat", run_name="__main__")
    else:
        sys.argv = argv[1:]
        runpy.run_path(os.path.abspath(sys.argv[0]), run_name="__main__")


def skip_teardown():
    """Unloading the modules takes half a second. Failing and fresh processes still do it."""
    if succeeded:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


atexit.register(skip_teardown)  # first, so it runs after every other handler, such as the one that ends daemons
gc.set_threshold(50_000)  # building graphs makes many objects and little garbage
preload()
gc.freeze()  # or each child spends two seconds collecting TensorFlow as it exits
request = serve()
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored
os.chdir(request["cwd"])
os.environ.update(request["env"])
for number, path in enumerate(request["streams"]):
    os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
sys.path[:1] = [request["cwd"], *filter(None, [request["env"].get("PYTHONPATH")])]
try:
    run(request["argv"])
    succeeded = True
except SystemExit as ending:
    succeeded = ending.code in (None, 0)
    raise
