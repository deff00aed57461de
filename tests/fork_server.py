"""Imports TensorFlow once, then forks a process for each request, which saves a test several seconds.

A request is a JSON line on standard input. The replies are the child's pid, then its exit status.
"""

import gc
import json
import os
import runpy
import signal
import sys

import matplotlib.figure  # noqa: F401
import tensorflow  # noqa: F401


def serve():
    """Returns only in a child."""
    for line in sys.stdin:
        pid = os.fork()
        if pid == 0:
            return json.loads(line)
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
    os._exit(0)


gc.freeze()  # or each child spends two seconds collecting TensorFlow as it exits
request = serve()
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored
os.chdir(request["cwd"])
os.environ.update(request["env"])
for number, path in enumerate(request["streams"]):
    os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY), number)
sys.path[:1] = [request["cwd"], *filter(None, [request["env"].get("PYTHONPATH")])]
if request["argv"][0] == "tf1compat":
    sys.argv = request["argv"]
    runpy.run_module("tf1compat", run_name="__main__")
else:
    sys.argv = request["argv"][1:]
    runpy.run_path(os.path.abspath(sys.argv[0]), run_name="__main__")
