"""tensorflow.examples.tutorials.mnist is not shipped."""
import json
import os
import tempfile
import tensorflow as tf
import gzip
import struct
from tensorflow.examples.tutorials.mnist import input_data
folder = tempfile.mkdtemp()
for split, n in (("train", 12), ("t10k", 4)):
    with gzip.open(os.path.join(folder, split + "-images-idx3-ubyte.gz"), "wb") as f:
        f.write(struct.pack(">4i", 2051, n, 28, 28) + bytes(i % 251 for i in range(n * 784)))
    with gzip.open(os.path.join(folder, split + "-labels-idx1-ubyte.gz"), "wb") as f:
        f.write(struct.pack(">2i", 2049, n) + bytes(i % 10 for i in range(n)))
data = input_data.read_data_sets(folder, one_hot=True, validation_size=2, seed=7)
images, labels = data.train.next_batch(4)
print("RESULT", json.dumps({"n": data.train.num_examples, "mean": float(images.mean()), "labels": labels.argmax(1).tolist()}))
