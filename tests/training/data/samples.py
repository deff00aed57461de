"""Small data files in each format, written as their makers write them."""

import io
import pickle
import struct
import tarfile

import numpy as np

from tf1compat.training.data import loading, tables


def load(path, **columns):
    return loading.load(path, tables.Columns(**columns))


def pictures(count, seed):
    """Colour images as (count, height, width, channels), and a label from 0 to 9 for each."""
    return np.random.RandomState(seed).randint(256, size=(count, 32, 32, 3), dtype=np.uint8), np.arange(count) % 10


def planes(images):
    """CIFAR's order: all of red, then green, then blue."""
    return np.concatenate([images[..., channel].reshape(len(images), -1) for channel in range(3)], axis=1)


def cifar_binary(images, *label_columns):
    return np.column_stack([*label_columns, planes(images)]).astype(np.uint8).tobytes()


def cifar_pickle(images, labels, protocol, key="labels"):
    return pickle.dumps({"data": planes(images), key: list(labels), "filenames": ["a.png"] * len(labels)}, protocol)


def cifar_python2_pickle(images, labels):
    """Byte for byte the way of the distributed files, whose strings Python 3 cannot decode."""

    def string(content):
        return b"T" + struct.pack("<I", len(content)) + content

    dtype = b"cnumpy\ndtype\nU\x02u1K\x00K\x01\x87R(K\x03U\x01|NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb"
    empty = b"cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\nK\x00\x85U\x01b\x87R"
    shape = struct.pack("<cHcH", b"M", len(images), b"M", 3072) + b"\x86"
    data = empty + b"(K\x01" + shape + dtype + b"\x89" + string(planes(images).tobytes()) + b"tb"
    listed = b"](" + b"".join(b"K" + bytes([label]) for label in labels) + b"e"
    return b"\x80\x02}q\x01(" + string(b"data") + data + string(b"labels") + listed + b"u."


def idx(array):
    return struct.pack(f">{1 + array.ndim}I", 0x800 + array.ndim, *array.shape) + array.astype(np.uint8).tobytes()


def npz(**arrays):
    content = io.BytesIO()
    np.savez_compressed(content, **arrays)
    return content.getvalue()


def tar(files, compression=""):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return content.getvalue()


def write(path, content):
    """A dict of files gives a folder."""
    if isinstance(content, dict):
        for name, data in content.items():
            write(path / name, data)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return path
