"""CIFAR-10 and CIFAR-100, in their binary and Python versions."""

import numpy as np

from tf1compat.errors import DataError
from tf1compat.training.data import pickles
from tf1compat.training.data.files import File, read_all
from tf1compat.training.data.parts import Part

# The largest file of either set, CIFAR-100's `train`, has 155 MB.
MAX_FILE_BYTES = 256 << 20
NAME_FILES = ("batches.meta.txt", "fine_label_names.txt")
_IMAGE_BYTES = 3 * 32 * 32
# A record is its labels, then an image. CIFAR-100 has a coarse and a fine label, and we use the fine one.
_CLASS_COUNTS = ((10,), (20, 100))


def is_binary(file: File) -> bool:
    """The format has no signature, but labels must turn up at regular distances."""
    if file.size and any(file.size % (_IMAGE_BYTES + len(counts)) == 0 for counts in _CLASS_COUNTS):
        return True
    return len(file.head) > _IMAGE_BYTES and any(_first_bad_label(file.head, each) is None for each in _CLASS_COUNTS)


def read_binary(file: File) -> Part:
    content = read_all(file, MAX_FILE_BYTES)
    cause = f"it is truncated: {len(content):,} bytes are not a whole number of CIFAR records of 3,073 or 3,074"
    for counts in _CLASS_COUNTS:
        width = len(counts) + _IMAGE_BYTES
        if len(content) % width:
            continue
        if bad_label := _first_bad_label(content, counts):
            cause = bad_label
        else:
            records = np.frombuffer(content, np.uint8).reshape(-1, width)
            return _batch(file, records[:, len(counts) :], records[:, len(counts) - 1])
    raise DataError(file.source, cause)


def read_pickle(file: File) -> Part:
    entries = pickles.load_dict(read_all(file, MAX_FILE_BYTES), file.source)
    names = entries.get("fine_label_names", entries.get("label_names"))
    if "data" not in entries and isinstance(names, list):
        return Part(file, class_names=tuple(map(pickles.text, names)))
    pixels, labels = entries.get("data"), entries.get("fine_labels", entries.get("labels"))
    if not isinstance(pixels, np.ndarray) or pixels.shape[1:] != (_IMAGE_BYTES,) or not pixels.size:
        raise DataError(
            file.source, f"it is a pickle, but has no `data` with rows of {_IMAGE_BYTES} values, as CIFAR's"
        )
    labels = labels.tolist() if isinstance(labels, np.ndarray) else labels
    if not isinstance(labels, list) or len(labels) != len(pixels):
        raise DataError(file.source, f"it does not have one label for each of its {len(pixels)} images")
    count = 100 if "fine_labels" in entries else 10
    if not all(isinstance(label, int) and 0 <= label < count for label in labels):
        raise DataError(file.source, f"it has labels outside 0 to {count - 1}")
    return _batch(file, pixels, np.array(labels, np.uint8))


def read_names(file: File) -> Part:
    return Part(file, class_names=tuple(read_all(file, 1 << 20).decode(errors="replace").split()))


def _first_bad_label(content: bytes, counts: tuple[int, ...]) -> str | None:
    for offset, count in enumerate(counts):
        for record, label in enumerate(content[offset :: len(counts) + _IMAGE_BYTES], start=1):
            if label >= count:
                return f"record {record} has the label {label}, and CIFAR-{counts[-1]} allows 0 to {count - 1}"
    return None


def _batch(file: File, pixels: np.ndarray, labels: np.ndarray) -> Part:
    return Part(file, pixels.reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1), labels, is_batch=True)
