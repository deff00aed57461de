"""Every way of importing TensorFlow gives the same 1.15 modules, in graph mode."""
import importlib
import json
import pydoc
from unittest import mock
import tensorflow as tf
import tensorflow.compat.v1 as v1
import tensorflow.keras.backend as K
import tensorflow.layers
import tensorflow.train as train
from tensorflow import keras, nn
from tensorflow.core.framework import graph_pb2
from tensorflow.keras.layers import LSTM
from tensorflow.nn.rnn_cell import GRUCell
from tensorflow.python.framework import ops
from tensorflow.summary import FileWriter
from tensorflow_core.python.keras.layers import Dense
from tensorflow.python.keras.api._v2 import keras as keras_v2
star = {}
exec("from tensorflow import *\nfrom tensorflow.keras.layers import *", star)
with mock.patch("tensorflow.Session") as fake:
    patched = tf.Session is fake
print("RESULT", json.dumps({
    "versions": [tf.__version__, tf.VERSION, tf.version.VERSION, v1.__version__, tf.compat.v1.VERSION, keras.__version__, tf.GIT_VERSION],
    "eager": tf.executing_eagerly(),
    "variable": type(tf.Variable(1.0)).__name__,
    "dimension": tf.zeros([2, 3]).shape[0].value,
    "cond": tf.cond(tf.constant(True), lambda: tf.constant(1), lambda: tf.constant(2)).op.type,
    "statements": [tensorflow.layers.dense is tf.layers.dense, train.Saver is tf.train.Saver, K.get_session is tf.keras.backend.get_session, LSTM is tf.keras.layers.LSTM, GRUCell is nn.rnn_cell.GRUCell, FileWriter is tf.summary.FileWriter, v1.Session is tf.Session, ops.Tensor is tf.Tensor, graph_pb2.GraphDef is tf.GraphDef],
    "functions": [importlib.import_module("tensorflow").Session is tf.Session, importlib.import_module(".train", "tensorflow").Saver is train.Saver, __import__("tensorflow").Session is tf.Session, __import__("tensorflow.layers", fromlist=["dense"]).dense is tf.layers.dense, importlib.__import__("tensorflow").Session is tf.Session, pydoc.locate("tensorflow.Session") is tf.Session],
    "completed_by_editors": [Dense is tf.keras.layers.Dense, keras_v2.layers.Dense is Dense, keras_v2.layers.LSTM is LSTM],
    "star": [star["placeholder"] is tf.placeholder, star["LSTM"] is LSTM],
    "reflection": [tf.nn.__dict__["relu"] is tf.nn.relu, "Session" in dir(tf), patched, tf.__name__, hasattr(tf, "optimizers"), hasattr(tf, "no_such_name")],
    "devices": tf.config.experimental_list_devices()[0],
}))
