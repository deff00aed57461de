"""The MNIST loader's splits, shuffling, batches and use of NumPy's global generator."""
import contextlib
import gzip
import io
import json
import os
import struct

import declared_errors
import numpy as np
import tensorflow as tf
from tensorflow.contrib.learn.python.learn.datasets import mnist
from tensorflow.examples.tutorials.mnist import input_data

os.mkdir("digits")
for split, count in (("train", 13), ("t10k", 4)):
    with gzip.open("digits/%s-images-idx3-ubyte.gz" % split, "wb") as file:
        file.write(struct.pack(">4i", 2051, count, 2, 3) + bytes(i * 7 % 256 for i in range(count * 6)))
    with gzip.open("digits/%s-labels-idx1-ubyte.gz" % split, "wb") as file:
        file.write(struct.pack(">2i", 2049, count) + bytes(i % 10 for i in range(count)))


def read(**options):
    return input_data.read_data_sets("./digits/", **dict({"validation_size": 3}, **options))


def batches(split, sizes, **options):
    drawn = [(split.next_batch(size, **options), split.epochs_completed) for size in sizes]
    return [[images[:, 1].tolist(), labels.tolist(), epochs] for (images, labels), epochs in drawn]


def layout(data):
    return [[each.images.shape, each.images.dtype.name, each.labels.shape, each.labels.dtype.name] for each in data]


def failure(raises, **options):
    return declared_errors.outcome(lambda: read(**options), raises)


result = {}
with contextlib.redirect_stdout(io.StringIO()) as printed:
    result["layout"] = layout(read())
result["printed"] = printed.getvalue()
result["raw layout"] = layout(read(one_hot=True, dtype=tf.uint8, reshape=False, validation_size=0))
result["pixel bits"] = read().train.images.view(np.int32).sum(axis=1).tolist()
result["seeded"] = batches(read(seed=3).train, [4, 4, 4, 8, 1, 25, 2])
result["in order"] = batches(read().validation, [2, 2, 2, 3], shuffle=False)
data = read(seed=1)
data.train._images, data.train._labels, data.train._num_examples = data.train.images[:5], data.train.labels[:5], 5
result["cut by the script"] = batches(data.train, [3, 3, 3])
tf.set_random_seed(11)
result["graph seed"] = [batches(read().train, [6, 6]), np.random.rand()]
fake = input_data.read_data_sets("nowhere", fake_data=True, one_hot=True)
result["fake"] = [fake.test.num_examples, [np.sum(part, axis=1).tolist() for part in fake.train.next_batch(2, True)]]
result["errors"] = [failure(ValueError, validation_size=14), failure(ValueError, validation_size=-1), failure(TypeError, dtype=tf.int32)]
with tf.gfile.Open("digits/t10k-images-idx3-ubyte.gz", "rb") as images, open("digits/t10k-labels-idx1-ubyte.gz", "rb") as labels:
    own = mnist.DataSet(mnist.extract_images(images), mnist.extract_labels(labels, True, 5), seed=2)
result["own DataSet"] = batches(own, [3, 3])
print("RESULT", json.dumps(result))
