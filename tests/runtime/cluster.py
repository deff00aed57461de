"""For a test's script: starts `tf1compat run` several times at once, each in a process forked from the script's."""

import contextlib
import multiprocessing
import os
import socket
import sys
import time
from pathlib import Path

from tensorflow.python.training import server_lib

from tf1compat.cli.main import main

_PATIENCE_SECONDS = 150


def free_addresses(count):
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"127.0.0.1:{listener.getsockname()[1]}" for listener in listeners]


def confine_servers_to_loopback():
    """TensorFlow listens on every interface, and has no setting for that. Linux can tie the open socket to one."""
    initialize = server_lib.Server.__init__

    def confined(server, *arguments, **options):
        initialize(server, *arguments, **options)
        for number in map(int, os.listdir("/proc/self/fd")):
            with contextlib.suppress(OSError):
                found = socket.socket(fileno=number)
                try:
                    if found.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                        found.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
                        print("listening on loopback only", flush=True)
                finally:
                    found.detach()

    server_lib.Server.__init__ = confined


class Task:
    """Its output goes to NAME.txt. It is ended with the script, if not before."""

    def __init__(self, name, *arguments, **environment):
        self._output = Path(f"{name}.txt")
        self._output.touch()
        fork = multiprocessing.get_context("fork")
        self._process = fork.Process(target=self._run, args=(arguments, environment), daemon=True)
        self._process.start()

    def wait_for(self, text, times=1):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._output.read_text().count(text) < times:
            assert self._process.is_alive() and time.monotonic() < deadline, self._output.read_text()
            time.sleep(0.02)

    def finish(self):
        self._process.join(_PATIENCE_SECONDS)
        assert self._process.exitcode == 0, self._output.read_text()

    def kill(self):
        self._process.kill()
        self._process.join()

    def _run(self, arguments, environment):
        os.environ.update(environment)
        with open(self._output, "a") as output:
            os.dup2(output.fileno(), 1)
            os.dup2(output.fileno(), 2)
        confine_servers_to_loopback()
        sys.exit(main(["run", *arguments]))
