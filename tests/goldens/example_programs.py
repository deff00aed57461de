"""What the linear and the CIFAR-10 example print, the second on a few made-up images."""

import io
import json
import os
import re
import subprocess
import sys
import tarfile

import numpy as np

EXAMPLES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "..", "scripts", "examples")
CALLS = {
    "linear_summaries.py": ["--logdir=linear"],
    "cifar10_tensorboard.py": [
        "--logdir=cnn",
        "--data=cifar.tar.gz",
        "--steps=2",
        "--batch_size=4",
        "--report_every=1",
    ],
}


def write_data(path):
    records = np.random.RandomState(0).randint(256, size=(20, 3073)).astype(np.uint8)
    records[:, 0] %= 10
    with tarfile.open(path, "w:gz") as archive:
        for name in ("data_batch_1.bin", "test_batch.bin"):
            member = tarfile.TarInfo(name)
            member.size = records.size
            archive.addfile(member, io.BytesIO(records.tobytes()))


def numbers(output):
    return [float(number) for number in re.findall(r"\d+\.\d+", output)]


if __name__ == "__main__":
    write_data("cifar.tar.gz")
    commands = {name: [sys.executable, os.path.join(EXAMPLES, name), *flags] for name, flags in CALLS.items()}
    print(
        "RESULT", json.dumps({name: numbers(subprocess.check_output(each).decode()) for name, each in commands.items()})
    )
