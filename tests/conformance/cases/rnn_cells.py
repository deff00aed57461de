"""Every cell and wrapper of contrib.rnn, for two steps: variables, shapes, values, gradients and errors."""
import numpy as np
import tensorflow as tf
from sequence_probes import digest, fails, floats, probe, report, results, values_only
from tensorflow.contrib import cudnn_rnn, rnn
from tensorflow.contrib.rnn.python.ops import core_rnn_cell, rnn_cell

OWN = tf.random_uniform_initializer(-0.75, 0.75)


def sizes(nested):
    return tf.nest.map_structure(lambda size: tf.TensorShape(size).as_list(), nested)


def exact(*shape, **options):
    return floats(*shape, known=shape, **options)


def unknown_batch(tensors):
    def hide(tensor):
        return tf.placeholder_with_default(tensor, [None, *tensor.shape.as_list()[1:]])

    return tf.nest.map_structure(hide, tensors)


def two_steps(name, make, inputs=lambda: exact(2, 4), state=None, later=unknown_batch):
    """The first step gives the gradients. The second reuses the variables, and does not know its batch size."""

    def build():
        cell = make()
        start = state(cell) if state else tf.nest.map_structure(lambda size: exact(2, *sizes(size)), cell.state_size)
        first = cell(inputs(), start)
        tf.get_variable_scope().reuse_variables()
        results[name + " sizes"] = str(sizes((cell.state_size, cell.output_size)))
        return first, values_only(cell(*later((inputs(), first[1]))))

    probe(name, build)


def one_step(cell, width=4):
    return cell(floats(2, width), cell.zero_state(2, tf.float32))


two_steps("embedding", lambda: rnn.EmbeddingWrapper(rnn.LSTMCell(3), 5, 2), lambda: tf.constant([[1], [4]]))
two_steps("input projection", lambda: rnn.InputProjectionWrapper(rnn.GRUCell(3), 2, tf.tanh))
two_steps("output projection", lambda: rnn.OutputProjectionWrapper(rnn.GRUCell(3), 2, tf.sigmoid))
two_steps("attention", lambda: rnn.AttentionCellWrapper(rnn.LSTMCell(3), 3))
two_steps("attention, flat", lambda: rnn.AttentionCellWrapper(rnn.GRUCell(3), 2, 5, 6, 2, state_is_tuple=False))
two_steps("highway", lambda: rnn.HighwayWrapper(rnn.GRUCell(4)))
two_steps("highway, two gates", lambda: rnn.HighwayWrapper(rnn.GRUCell(4), False, 2.0))
two_steps("block GRU", lambda: rnn.GRUBlockCell(3))
two_steps("block GRU 2", lambda: rnn.GRUBlockCellV2(cell_size=3))
two_steps("block LSTM", lambda: rnn.LSTMBlockCell(3))
two_steps("block LSTM, all options", lambda: rnn.LSTMBlockCell(3, 0.5, 0.4, True))
two_steps("cudnn LSTM", lambda: cudnn_rnn.CudnnCompatibleLSTMCell(3))
two_steps("cudnn GRU", lambda: cudnn_rnn.CudnnCompatibleGRUCell(3, kernel_initializer=OWN))
two_steps("layer norm", lambda: rnn.LayerNormBasicLSTMCell(5, norm_gain=2.0, norm_shift=0.5))
two_steps("layer norm off", lambda: rnn.LayerNormBasicLSTMCell(3, 0.5, activation=tf.nn.elu, layer_norm=False, dropout_keep_prob=0.6, dropout_prob_seed=3))
two_steps("full layer norm", lambda: rnn_cell.LayerNormLSTMCell(5, True, 0.6, OWN, 2, 0.3, layer_norm=True))
two_steps("full layer norm off", lambda: rnn_cell.LayerNormLSTMCell(3, activation=tf.nn.elu))
two_steps("weight norm", lambda: rnn_cell.WeightNormLSTMCell(3, True, True, 0.6, OWN, 2, 0.1))
two_steps("weight norm off", lambda: rnn_cell.WeightNormLSTMCell(3, norm=False))
two_steps("NAS", lambda: rnn.NASCell(3))
two_steps("NAS, all options", lambda: rnn.NASCell(3, 2, True))
two_steps("coupled", lambda: rnn.CoupledInputForgetGateLSTMCell(3, initializer=OWN, state_is_tuple=False))
two_steps("coupled, all options", lambda: rnn.CoupledInputForgetGateLSTMCell(5, True, None, 2, 0.3, 4, 2, 0.5, activation=tf.nn.elu, layer_norm=True))
two_steps("UGRNN", lambda: rnn.UGRNNCell(3, OWN, 0.5))
two_steps("intersection", lambda: rnn.IntersectionRNNCell(4))
two_steps("intersection, projected", lambda: rnn.IntersectionRNNCell(3, 3, OWN, 0.5))
two_steps("grouped", lambda: rnn.GLSTMCell(6, OWN, 4, 2, 0.5, tf.nn.elu))
two_steps("SRU", lambda: rnn.SRUCell(3))
two_steps("IndRNN", lambda: rnn.IndRNNCell(3))
two_steps("IndyGRU", lambda: rnn.IndyGRUCell(3, kernel_initializer=OWN))
two_steps("IndyLSTM", lambda: rnn.IndyLSTMCell(3, 0.5, tf.nn.elu, bias_initializer=OWN))
two_steps("minimal", lambda: rnn_cell.MinimalRNNCell(3))
two_steps("chaos-free", lambda: rnn_cell.CFNCell(3))
two_steps("Turing", lambda: rnn_cell.NTMCell(rnn.GRUCell(3), 6, 3, 2, 1, 2, clip_value=1.5), state=lambda cell: cell.zero_state(2, tf.float32), later=tuple)
two_steps("phased", lambda: rnn.PhasedLSTMCell(6, True, 0.1, period_init_max=50.0), lambda: (exact(2, 1), exact(2, 4)))
two_steps("phased, fixed ratio", lambda: rnn.PhasedLSTMCell(3, ratio_on=0.3, trainable_ratio_on=False), lambda: (exact(2, 1, dtype=np.float64), exact(2, 4)))
two_steps("conv 1", lambda: rnn.Conv1DLSTMCell(input_shape=[4, 2], output_channels=3, kernel_shape=[2], use_bias=False), lambda: exact(2, 4, 2))
two_steps("conv 2", lambda: rnn.ConvLSTMCell(2, [3, 2, 1], 2, (3, 2), forget_bias=0.5), lambda: exact(2, 3, 2, 1))
two_steps("conv 3", lambda: rnn.Conv3DLSTMCell(input_shape=[2, 2, 2, 1], output_channels=1, kernel_shape=[2, 1, 2]), lambda: exact(2, 2, 2, 2, 1))
two_steps("time-frequency", lambda: rnn.TimeFreqLSTMCell(2, True, 0.5, OWN, 2, feature_size=2), state=lambda cell: exact(2, 12), later=tuple)
GRID = {"feature_size": 2, "frequency_skip": 2}
BLOCKS = dict(GRID, num_frequency_blocks=[1, 1], start_freqindex_list=[0, 1], end_freqindex_list=[3, 4])
two_steps("grid", lambda: rnn.GridLSTMCell(2, True, False, 0.5, OWN, 2, num_frequency_blocks=[2], **GRID))
two_steps("grid, shared blocks", lambda: rnn.GridLSTMCell(2, True, True, couple_input_forget_gates=True, **BLOCKS))
two_steps("grid, both ways", lambda: rnn.BidirectionalGridLSTMCell(2, num_frequency_blocks=[2], backward_slice_offset=1, **GRID))
two_steps("grid, both ways in blocks", lambda: rnn.BidirectionalGridLSTMCell(2, backward_slice_offset=-1, **BLOCKS))

probe("conv with a skip", lambda: (lambda cell: cell(floats(2, 4, 2), cell.zero_state(2, tf.float32)))(rnn.ConvLSTMCell(1, [4, 2], 3, [3], skip_connection=True)))
probe("linear", lambda: core_rnn_cell._linear([floats(2, 3), floats(2, 1)], 2, True, kernel_initializer=OWN))
probe("linear, one input", lambda: core_rnn_cell._Linear(floats(2, 3), 2, False)(floats(2, 3)))
with tf.Graph().as_default():
    rnn.CompiledWrapper(rnn.BasicRNNCell(2))(tf.ones([1, 2]), tf.ones([1, 2]))
    marked = {op.type: op.get_attr("_XlaCompile") for op in tf.get_default_graph().get_operations() if op.type in ("MatMul", "RandomUniform")}
    results["compiled"] = marked
with tf.Graph().as_default(), tf.variable_scope("split", partitioner=tf.fixed_size_partitioner(2)):
    rnn.EmbeddingWrapper(rnn.OutputProjectionWrapper(rnn.NASCell(2), 4), 5, 2)(tf.constant([1]), rnn.LSTMStateTuple(*[tf.ones([1, 2])] * 2))
    results["partitioned"] = [each.op.name for each in tf.global_variables()]
with tf.Graph().as_default(), tf.Session() as session:
    rnn.PhasedLSTMCell(200, period_init_max=100.0)((tf.ones([1, 1]), tf.ones([1, 1])), [tf.ones([1, 200])] * 2)
    session.run(tf.global_variables_initializer())
    period, phase = session.run(tf.global_variables()[-3:-1])
    results["periods are log-uniform"] = digest([period.min() >= 1, 3 < np.median(period) < 30, 50 < period.max() <= 100, (phase <= period).all()])
results["one class tree"] = [
    rnn.LSTMCell is tf.nn.rnn_cell.LSTMCell,
    rnn.DropoutWrapper is tf.nn.rnn_cell.DropoutWrapper,
    rnn.LSTMStateTuple is tf.nn.rnn_cell.LSTMStateTuple,
    rnn.static_rnn is tf.nn.static_rnn,
    issubclass(rnn.NASCell, tf.nn.rnn_cell.RNNCell),
    issubclass(rnn.LSTMBlockFusedCell, tf.layers.Layer),
]

fails("no cell", TypeError, lambda: rnn.OutputProjectionWrapper("cell", 2))
fails("no output", ValueError, lambda: rnn.OutputProjectionWrapper(rnn.GRUCell(2), 0))
fails("no classes", ValueError, lambda: rnn.EmbeddingWrapper(rnn.GRUCell(2), 0, 2))
fails("no window", ValueError, lambda: rnn.AttentionCellWrapper(rnn.GRUCell(2), 0))
fails("flat tuple", ValueError, lambda: rnn.AttentionCellWrapper(rnn.LSTMCell(2), 2, state_is_tuple=False))
fails("highway widths", ValueError, lambda: one_step(rnn.HighwayWrapper(rnn.GRUCell(3))))
fails("two sizes", ValueError, lambda: rnn.GRUBlockCell(2, 2))
fails("too many shards", ValueError, lambda: one_step(rnn.CoupledInputForgetGateLSTMCell(2, num_unit_shards=9)))
fails("no input projection", ValueError, lambda: one_step(rnn.IntersectionRNNCell(3)))
fails("uneven groups", ValueError, lambda: rnn.GLSTMCell(5, number_of_groups=2))
fails("uneven input", ValueError, lambda: one_step(rnn.GLSTMCell(6, number_of_groups=3)))
fails("conv rank", ValueError, lambda: rnn.ConvLSTMCell(2, [4, 2], 3, [3]))
fails("no blocks", ValueError, lambda: rnn.GridLSTMCell(2))
fails("wrong blocks", ValueError, lambda: one_step(rnn.GridLSTMCell(2, num_frequency_blocks=[3], **GRID)))
fails("unknown width", ValueError, lambda: rnn.NASCell(2)(floats(2, 4, known=[2, None]), [floats(2, 2)] * 2))
fails("linear rank", ValueError, lambda: core_rnn_cell._linear(floats(2, 3, 4), 2, True))
fails("linear of nothing", ValueError, lambda: core_rnn_cell._linear([], 2, True))
report()
