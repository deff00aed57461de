import gzip
import io
import struct

import numpy as np
import pytest

from tf1compat import idx

PIXELS = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
IMAGES = struct.pack(">4I", 2051, 2, 3, 4) + PIXELS.tobytes()
LABELS = struct.pack(">2I", 2049, 2) + bytes([7, 1])


@pytest.mark.parametrize("encode", [bytes, gzip.compress])
def test_plain_and_gzipped_files_give_writable_arrays(tmp_path, encode):
    (tmp_path / "images").write_bytes(encode(IMAGES))
    images, labels = idx.read_examples(tmp_path / "images", io.BytesIO(encode(LABELS)))
    np.testing.assert_array_equal(images, PIXELS, strict=True)
    assert labels.tolist() == [7, 1]
    assert images.flags.writeable


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "truncated"),
        (IMAGES[:10], "truncated"),
        (IMAGES[:-1], "truncated"),
        (gzip.compress(IMAGES)[:-12], "truncated"),
        (gzip.compress(IMAGES)[:-8] + bytes(8), "damaged gzip"),
        (IMAGES + b"x", "more data"),
        (LABELS, "should hold images, but holds labels"),
        (b"<html>Not found</html>", "not an idx file of images"),
        (struct.pack(">4I", 2051, 2**31, 28, 28), "over the limit"),
        (struct.pack(">4I", 2051, 0, 2**32 - 1, 2**32 - 1), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "digits").write_bytes(content)
    with pytest.raises(idx.IdxError, match=f"digits .*{cause}"):
        idx.read_images(tmp_path / "digits")


def test_images_and_labels_must_be_equally_many():
    with pytest.raises(idx.IdxError, match=r"2 images.* 1 labels"):
        idx.read_examples(io.BytesIO(IMAGES), io.BytesIO(struct.pack(">2I", 2049, 1) + b"\0"))
