"""What TensorFlow Probability, Sonnet, Mesh TensorFlow and keras-vis ask of the private modules."""
import inspect
import json

import keras
import numpy as np
import tensorflow as tf
import tensorflow.compat.v2 as tf2
from keras.layers import pooling
from tensorflow.python.framework import ops
from tensorflow.python.ops.linalg import linear_operator_util
from tensorflow.python.tpu import tpu_config, tpu_estimator
from tensorflow.python.util import tf_inspect

result = {}
for name in ["logical_and", "maximum", "ones", "ones_like", "range", "rank", "reduce_sum", "reshape", "shape", "size", "where", "zeros", "zeros_like"]:
    spec = tf_inspect.getfullargspec(getattr(tf2, name))
    result[name] = [spec.args, repr(spec.defaults), spec.annotations, list(inspect.signature(getattr(tf2, name)).parameters)]
result["tpu"] = [tpu_config.RunConfig is tf.contrib.tpu.RunConfig, tpu_estimator.TPUEstimator is tf.contrib.tpu.TPUEstimator]


class Own:
    name = property(lambda self: "own")
    dtype = property(lambda self: tf.float32)


before = tf.is_tensor(Own())
ops.register_dense_tensor_like_type(Own)
result["registered"] = [before, tf.is_tensor(Own())]
try:
    ops.register_dense_tensor_like_type(int)
except TypeError:
    result["not a tensor"] = "refused"


def smallest(self, inputs, pool_size, strides, padding, data_format):
    return -keras.backend.pool2d(-inputs, pool_size, strides, padding, data_format, "max")


class MinPooling1D(pooling._Pooling1D):
    _pooling_function = smallest


class MinPooling2D(pooling._Pooling2D):
    _pooling_function = smallest


class GlobalSum(pooling._GlobalPooling2D):
    def call(self, inputs):
        return keras.backend.sum(inputs, [1, 2])


images = np.arange(32, dtype="float32").reshape(1, 4, 4, 2) % 7
for layer, given in ((MinPooling1D(2), images[0]), (MinPooling2D((2, 2), 1), images), (GlobalSum(), images)):
    start = keras.layers.Input(given.shape[1:])
    model = keras.models.Model(start, layer(start))
    result[type(layer).__name__] = [model.predict(given).tolist(), model.output_shape]
bases = pooling._Pooling1D, pooling._Pooling2D, pooling._GlobalPooling2D
stock = keras.layers.AveragePooling1D(), keras.layers.MaxPooling2D(), keras.layers.GlobalMaxPooling2D()
result["bases"] = [[isinstance(layer, base) for base in bases] for layer in stock]

solved = linear_operator_util.matrix_triangular_solve_with_broadcast(tf.constant([[2.0, 0], [1, 4]]), tf.ones([3, 2, 1]))
result["solved"] = keras.backend.eval(solved).tolist()
print("RESULT", json.dumps(result))
