"""Old defaults that are TensorFlow's own objects, which a table cannot hold without importing it."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.signatures import OldSignature

counting_in_int32 = OldSignature(defaults={"out_type": tf.int32}).restore
