"""Gets the values of tensors that no run can fetch: those inside a `while_loop` or a `cond`.

TensorFlow's debugger copies each value to a file as the run computes it. It works on the runtime's own copy of the
graph, so the script's graph gains no op.
"""

import contextlib
import functools
import os
import re
import shutil
import tempfile
import threading
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import tensorflow.compat.v1 as tf

# A value's file ends in the time in microseconds, and a count if that name was taken.
_VALUE_FILE = re.compile(r"_DebugIdentity_(\d+)(?:-(\d+))?$")


def add_to_options(options: tf.RunOptions, tensors: Sequence[tf.Tensor]) -> None:
    """The run must also have the ops of `tensors` as targets, or they may be pruned or fused away."""
    # The debugger counts every byte that it has ever written, and fails the run at 100 GB.
    os.environ.setdefault("TFDBG_DISK_BYTES_LIMIT", str(2**62))
    for tensor in tensors:
        options.debug_options.debug_tensor_watch_opts.add(
            node_name=tensor.op.name,
            output_slot=tensor.value_index,
            debug_ops=["DebugIdentity"],
            debug_urls=[f"file://{folder()}"],
        )


@contextlib.contextmanager
def collecting() -> Iterator[dict[str, list[np.ndarray]]]:
    """Encloses one run. Afterwards the dict has the values by tensor name, in order of computation."""
    values: dict[str, list[np.ndarray]] = {}
    os.mkdir(folder(), 0o700)
    try:
        yield values
        found = []
        for parent, _, names in os.walk(folder()):
            for name in names:
                if time := _VALUE_FILE.search(name):
                    (value,) = tf.Event.FromString(Path(parent, name).read_bytes()).summary.value
                    found.append((int(time[1]), int(time[2] or 0), value))
        for *_, value in sorted(found, key=lambda each: each[:2]):
            values.setdefault(value.node_name.removesuffix(":DebugIdentity"), []).append(tf.make_ndarray(value.tensor))
    finally:
        shutil.rmtree(folder(), ignore_errors=True)


def folder() -> str:
    """One for each thread, and always the same, since the runtime prepares a run anew for each address."""
    return f"{_folder_stem()}-{os.getpid()}-{threading.get_ident()}"


@functools.cache
def _folder_stem() -> str:
    return os.path.join(tempfile.gettempdir(), f"tf1compat-taps-{uuid.uuid4().hex}")
