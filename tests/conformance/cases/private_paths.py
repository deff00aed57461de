"""Scripts import from tensorflow.python, and mix what they find with the public API."""
import os
import tempfile
import numpy as np
import tensorflow as tf
from tensorflow.python import debug, math_ops as top_math_ops, ops as top_ops, pywrap_tensorflow, state_ops
from tensorflow.python.data import Dataset
from tensorflow.python.framework import common_shapes, graph_util, op_def_registry, ops, tensor_shape, test_util
from tensorflow.python.layers import base, core, normalization
from tensorflow.python.ops import array_ops, math_ops, nn, random_ops, rnn_cell, rnn_cell_impl, variable_scope, variables
from tensorflow.python.ops.rnn_cell_impl import _zero_state_tensors
from tensorflow.python.tools import freeze_graph, optimize_for_inference_lib
from tensorflow.python.training import checkpoint_management, training_ops
from tensorflow.python.training.tracking import base as trackable, tracking
from tensorflow.python.util import nest
from tensorflow.tools.graph_transforms import TransformGraph
from slim_support.probing import given, probe, record, report, start, wave

os.chdir(tempfile.mkdtemp())


class Doubling(rnn_cell_impl.LayerRNNCell):
    state_size = output_size = 2

    def build(self, shape):
        self.kernel = self.add_variable("kernel", [shape[-1], 2])
        self.built = True

    def call(self, inputs, state):
        output = 2 * state + math_ops.matmul(inputs, self.kernel)
        return output, output


def recurrent():
    cell = tf.nn.rnn_cell.ResidualWrapper(rnn_cell_impl.DropoutWrapper(Doubling()))
    return nn.dynamic_rnn(cell, given(2, 3, 2), initial_state=_zero_state_tensors(cell.state_size, 2, tf.float32))


def fused_update():
    weight = variables.RefVariable(wave(2), trainable=False)
    return training_ops.apply_gradient_descent(weight, 0.5, tf.ones([2]))


def saved():
    x = tf.placeholder(tf.float32, [None, 2], "x")
    tf.identity(core.dense(x, 1, kernel_initializer=tf.ones_initializer()), "y")
    tf.train.write_graph(tf.get_default_graph(), ".", "graph.pbtxt")
    with start() as sess:
        return graph_util.convert_variables_to_constants(sess, sess.graph_def, ["y"]), tf.train.Saver().save(sess, "./model")


def op_types(graph_def):
    return sorted(node.op for node in graph_def.node)


def read():
    saved()
    return [binding.NewCheckpointReader(checkpoint_management.latest_checkpoint(".")).get_variable_to_shape_map() for binding in (pywrap_tensorflow, tf.pywrap_tensorflow)]


def frozen():
    graph = freeze_graph.freeze_graph("graph.pbtxt", "", False, saved()[1], "y", "", "", "frozen.pb", True, "", variable_names_blacklist="dense/bias")
    return [node.name for node in graph.node if node.op == "VariableV2"]


record("same classes", lambda: [
    rnn_cell_impl.LSTMStateTuple is tf.nn.rnn_cell.LSTMStateTuple, rnn_cell.RNNCell is tf.nn.rnn_cell.RNNCell,
    core.Dense is tf.layers.Dense, base.Layer is tf.layers.Layer, base.InputSpec is tf.layers.InputSpec,
    normalization.BatchNormalization is tf.layers.BatchNormalization, ops.Tensor is tf.Tensor, Dataset is tf.data.Dataset,
    variables.VariableV1 is tf.Variable, top_math_ops.square is math_ops.square, top_ops.IndexedSlices is tf.IndexedSlices,
    issubclass(tracking.AutoTrackable, trackable.Trackable), issubclass(tf.test.TestCase, test_util.TensorFlowTestCase),
])
probe("recurrent", recurrent)
probe("layers", lambda: normalization.batch_norm(core.Dense(2)(given(3, 2)), training=True))
probe("arrays", lambda: [array_ops.stack(array_ops.unstack(given(2, 3)), 1), math_ops.bincount([1, 1, 3]), random_ops.random_crop(given(2), [2])])
probe("convert_to_tensor", lambda: top_ops.convert_to_tensor(1, None, "one", tf.float64))
probe("training_ops", fused_update)
probe("variable_scope.variable", lambda: state_ops.assign_sub(variable_scope.variable(2.0, trainable=False), 0.0))
record("shapes", lambda: [each.as_list() for each in (tensor_shape.scalar(), tensor_shape.vector(2), tensor_shape.matrix(None, 3))])
record("common_shapes", lambda: [common_shapes.rank(given(2, 3)), common_shapes.unchanged_shape(tf.sin(given(2)).op)[0].as_list()])
record("RegisterShape", lambda: ops.RegisterShape("MyOp")(len)([1]))
record("RegisterShape again", lambda: ops.RegisterShape("MyOp")(common_shapes.call_cpp_shape_fn), raises=KeyError)
record("registered ops", lambda: [each.name for each in op_def_registry.get_registered_ops()["MatMul"].input_arg])
record("nest", lambda: [nest.is_sequence(each) for each in ([], {}, "ab", np.ones(2))])
record("reader", read)
record("freeze_graph", frozen)
record("optimize_for_inference", lambda: op_types(optimize_for_inference_lib.optimize_for_inference(saved()[0], ["x"], ["y"], tf.float32.as_datatype_enum)))
record("TransformGraph", lambda: op_types(TransformGraph(saved()[0], ["x"], ["y"], ["remove_nodes(op=Identity)", "sort_by_execution_order"])))
record("unknown transform", lambda: TransformGraph(saved()[0], ["x"], ["y"], ["nothing"]), raises=tf.errors.InvalidArgumentError)
record("debug", lambda: debug.has_inf_or_nan(None, np.array([np.inf])).item())
report()
