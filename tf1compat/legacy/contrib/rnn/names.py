"""Where the names of `tf.contrib.rnn` are."""

from tf1compat.legacy.table import Table, modules_in

_OURS = "tf1compat.legacy.contrib.rnn"
_RNN = "tensorflow.contrib.rnn"

# Each module of `rnn.python.ops` -> our modules that hold its names.
_OPS = {
    "core_rnn_cell": modules_in(_OURS, "core linear projection_wrappers"),
    "fused_rnn_cell": modules_in(_OURS, "fused"),
    "gru_ops": modules_in(_OURS, "block_gru"),
    "lstm_ops": modules_in(_OURS, "block_lstm"),
    "rnn": modules_in(_OURS, "bidirectional"),
    "rnn_cell": modules_in(
        _OURS,
        """cfn conv_lstm grid_lstm indrnn layer_norm linear lstm_variants minimal_rnn nas normalized_lstm ntm sharding
        sru time_freq_lstm ugrnn wrappers""",
    ),
}

TABLE = Table(
    modules={
        _RNN: tuple(dict.fromkeys(source for sources in _OPS.values() for source in sources)),
        **{f"{_RNN}.python.ops.{name}": sources for name, sources in _OPS.items()},
    }
)
