import gzip
import io
import os
import pickle
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.training.data.samples import (
    cifar_binary,
    cifar_pickle,
    cifar_python2_pickle,
    idx,
    load,
    npz,
    pictures,
    tar,
    write,
)
from tf1compat.errors import Tf1CompatError
from tf1compat.training.data import files

IMAGES, LABELS = pictures(12, seed=0)
TEST_IMAGES, TEST_LABELS = pictures(4, seed=1)
NAMES = list("abcdefghij")
BATCH = cifar_binary(IMAGES, LABELS)
GREY = IMAGES[:, :5, :7, 0]


def cifar10(encode, suffix, names):
    return {
        f"cifar/test_batch{suffix}": encode(TEST_IMAGES, TEST_LABELS),
        f"cifar/data_batch_2{suffix}": encode(IMAGES[5:], LABELS[5:]),
        f"cifar/data_batch_1{suffix}": encode(IMAGES[:5], LABELS[:5]),
        "cifar/readme.html": b"<meta>",
        "cifar/._data_batch_1": b"\0\5\x16\7",
        **names,
    }


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def npy_header(shape):
    content = io.BytesIO()
    np.lib.format.write_array_header_1_0(content, {"descr": "<f8", "fortran_order": False, "shape": shape})
    return content.getvalue()


def assert_holds(examples, inputs, targets):
    np.testing.assert_array_equal(examples.inputs, inputs, strict=True)
    assert examples.targets.tolist() == list(targets)


META = {"cifar/batches.meta": pickle.dumps({"label_names": NAMES}, 2)}
CIFAR10 = {
    "binary": cifar10(cifar_binary, ".bin", {"cifar/batches.meta.txt": "\n".join(NAMES).encode() + b"\n\n"}),
    "python2": cifar10(cifar_python2_pickle, "", META),
    **{f"protocol{n}": cifar10(lambda *batch, n=n: cifar_pickle(*batch, n), "", META) for n in (2, 4, 5)},
}


@pytest.mark.parametrize("pack", [dict, tar, lambda each: tar(each, "gz"), zipped], ids=["folder", "tar", "gz", "zip"])
@pytest.mark.parametrize("version", CIFAR10)
def test_every_form_of_cifar10_gives_the_same_examples(tmp_path, version, pack):
    data = load(write(tmp_path / "a name that tells nothing.csv", pack(CIFAR10[version])))
    assert_holds(data.train, IMAGES, LABELS)
    assert_holds(data.test, TEST_IMAGES, TEST_LABELS)
    assert list(data.class_names) == NAMES


@pytest.mark.parametrize(
    "members",
    [
        {"train.bin": cifar_binary(IMAGES, LABELS, LABELS + 90), "coarse_label_names.txt": b"x\ny\n"},
        {"train": cifar_pickle(IMAGES, LABELS + 90, 2, key="fine_labels"), "file.txt~": b""},
    ],
    ids=["binary", "python"],
)
def test_cifar100_gives_its_fine_labels(tmp_path, members):
    assert_holds(load(write(tmp_path / "data", tar(members, "xz"))).train, IMAGES, LABELS + 90)


def test_idx_files_are_paired_whether_gzipped_or_not(tmp_path):
    members = {
        "train-images-idx3-ubyte": idx(GREY),
        "train-images-idx3-ubyte.gz": gzip.compress(idx(GREY)),
        "train-b": gzip.compress(idx(LABELS)),
        "t10k-images.idx3-ubyte.gz": idx(GREY[:2]),
        "t10k-labels.idx1-ubyte": idx(LABELS[:2]),
    }
    for path in (write(tmp_path / "folder", members), write(tmp_path / "archive", tar(members, "gz"))):
        assert_holds(load(path).train, GREY, LABELS)
        assert_holds(load(path).test, GREY[:2], LABELS[:2])


@pytest.mark.parametrize(
    "names", ["x_train y_train x_test y_test", "train_images train_labels val_images val_labels", "X Y Xtest Ytest"]
)
def test_npz_arrays_are_found_by_their_usual_names(tmp_path, names):
    arrays = [np.asfortranarray(GREY), LABELS.astype(">i4"), GREY[:2], LABELS[:2]]
    content = npz(**dict(zip(names.split(), arrays, strict=True)), notes=np.array([{}]))
    data = load(write(tmp_path / "data.npz", content))
    assert_holds(data.train, GREY, LABELS)
    assert_holds(data.test, GREY[:2], LABELS[:2])


PAIR = {"train-images": idx(GREY), "train-labels": idx(LABELS)}
BAD = {
    "bad: it is empty": b"",
    "bad: its content is not CIFAR, idx": b"\x89PNG\r\n\x1a\n" + bytes(9_000),
    "bad: it is truncated.*CIFAR records": BATCH[:-1],
    "data_batch_2.bin: it is truncated": {"data_batch_1.bin": BATCH, "data_batch_2.bin": BATCH[:5_000]},
    "data_batch_2.bin: it holds text.*<html>": {"data_batch_1.bin": BATCH, "data_batch_2.bin": b"<html>404"},
    "record 3 has the label 12": cifar_binary(IMAGES[:3], [0, 1, 12]),
    "bad: it is truncated: the compressed": tar({"a.bin": BATCH}, "gz")[:-4],
    "a.bin in .*bad: it is truncated": tar({"a.bin": BATCH * 4})[:100_000],
    "bad: .*does not end as it should": tar({"a.bin": BATCH[:3073], "b.bin": BATCH})[:4096],
    "bad: it is truncated.*lacks the index": npz(x=GREY, y=LABELS)[:-30],
    "pickle.*truncated": cifar_pickle(IMAGES, LABELS, 2)[:-50],
    "pickle.*over 2,000,000 parts": b"\x80\x02}r\xff\xff\xff\x7f.",
    "pickle.*not of numbers": pickle.dumps({"data": np.array([{}])}),
    "pickle, but not of a dict": pickle.dumps([1]),
    "one label for each": cifar_pickle(IMAGES, LABELS[1:], 4),
    "labels outside 0 to 9": cifar_pickle(IMAGES, LABELS + 1, 4),
    "train-images is truncated": PAIR | {"train-images": idx(GREY)[:-1]},
    "train-images should hold images": PAIR | {"train-images": idx(LABELS)},
    "train-images declares the shape": PAIR | {"train-images": struct.pack(">4I", 2051, 2**31, 28, 28)},
    "train-labels: there are 12 inputs but 11 labels": PAIR | {"train-labels": idx(LABELS[1:])},
    "bad: the labels that go with it are missing": idx(GREY),
    "is also train data": PAIR | {"other-images": idx(GREY[::-1])},
    "several data sets": PAIR | {"a.bin": BATCH},
    "no examples": {"train-images": idx(GREY[:0]), "train-labels": idx(LABELS[:0])},
    "x.npy in .*bad: it is too large": zipped({"x.npy": npy_header((10**6, 10**6))}),
    "x.npy in .*bad: it is truncated": zipped({"x.npy": npy_header((4, 4))}),
    "objects are not loaded": npz(x=np.array([{}]), y=LABELS),
    "cannot tell what 'a', 'b'": npz(a=GREY, b=LABELS),
    "do not match": npz(x=GREY, y=LABELS, x_test=IMAGES, y_test=LABELS),
    "bad: it holds no CIFAR": {"README": b"hello"},
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_named_with_the_cause(tmp_path, cause):
    with pytest.raises(Tf1CompatError, match=cause):
        load(write(tmp_path / "bad", BAD[cause]))


def test_a_pickle_runs_no_code(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(Tf1CompatError, match=r"asks to run '\w+\.mkdir'"):
        load(write(tmp_path / "data_batch_1", pickle.dumps({"data": MakesFolder()})))
    assert not (tmp_path / "ran").exists()


def test_an_archive_is_not_extracted(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "inner", {"data": tar({"../a.bin": BATCH})}))
    assert len(load(tmp_path / "inner" / "data").train) == len(LABELS)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["data", "inner"]


@pytest.mark.parametrize(
    ("start", "size"),
    [(BATCH, files.MAX_BYTES + 1), (BATCH, 3073 * 10**5), (b"1,2\n" * 10**5, 10**9)],
    ids=["any", "cifar", "csv"],
)
def test_an_oversized_file_is_refused_unread(tmp_path, start, size):
    os.truncate(write(tmp_path / "big", start), size)
    with pytest.raises(Tf1CompatError, match="big: it is too large"):
        load(tmp_path / "big")


SOUND = [tar(PAIR), tar(PAIR, "gz"), npz(x=GREY, y=LABELS), cifar_pickle(IMAGES[:1], [1], 4), b"t\nx;y\n1,5;2\n3;4\n"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SOUND), st.floats(0, 1), st.binary(max_size=3), st.booleans())
def test_damage_gives_data_or_our_error(tmp_path_factory, content, place, noise, is_cut):
    at = int(place * len(content))
    damaged = content[:at] + noise + (b"" if is_cut else content[at + len(noise) :])
    try:
        assert len(load(write(tmp_path_factory.getbasetemp() / "damaged", damaged)).train) > 0
    except Tf1CompatError as error:
        assert "damaged" in str(error)
