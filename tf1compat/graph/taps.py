"""Gets the values of tensors that no run can fetch: those inside a `while_loop` or a `cond`.

TensorFlow's debugger copies each value to a file as the run computes it. It works on the runtime's own copy of the
graph, so the script's graph gains no op.
"""

import os
import re
import tempfile
import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import tensorflow.compat.v1 as tf

# A value's file ends in the time in microseconds, and a count if that name was taken.
_VALUE_FILE = re.compile(r"_DebugIdentity_(\d+)(?:-(\d+))?$")

_of_thread = threading.local()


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


def collect() -> dict[str, list[np.ndarray]]:
    """What this thread's last run left, by tensor name and in order of computation. It removes the files."""
    found = []
    for parent, _, names in os.walk(folder()):
        for name in names:
            path = Path(parent, name)
            if time := _VALUE_FILE.search(name):
                (value,) = tf.Event.FromString(path.read_bytes()).summary.value
                found.append((int(time[1]), int(time[2] or 0), value))
            path.unlink()
    values = defaultdict(list)
    for *_, value in sorted(found, key=lambda each: each[:2]):
        values[value.node_name.removesuffix(":DebugIdentity")].append(tf.make_ndarray(value.tensor))
    return values


def folder() -> str:
    """One for each thread, and always the same, since the runtime prepares a run anew for each address."""
    folders = vars(_of_thread)
    # A forked child keeps its parent's entry, since freeing that would remove the folder.
    if (process := str(os.getpid())) not in folders:
        folders[process] = tempfile.TemporaryDirectory(prefix="tf1compat-taps-", ignore_cleanup_errors=True)
    return folders[process].name
