"""Where the names of `tf.contrib.cudnn_rnn` are."""

from tf1compat.legacy.table import Table, each, modules_in, now_in

_OURS = "tf1compat.legacy.contrib.cudnn"
_CUDNN = "tensorflow.contrib.cudnn_rnn"
_OPS = f"{_CUDNN}.python.ops.cudnn_rnn_ops"
_LAYERS = f"{_CUDNN}.python.layers"

_CONSTANTS: dict[str, object] = {
    **{f"CUDNN_{mode.upper()}": mode for mode in ("gru", "lstm", "rnn_relu", "rnn_tanh")},
    **{
        f"CUDNN_{mode}_PARAMS_PER_LAYER": count
        for mode, count in {"GRU": 6, "LSTM": 8, "RNN_RELU": 2, "RNN_TANH": 2}.items()
    },
    "CUDNN_INPUT_AUTO_MODE": "auto_select",
    "CUDNN_INPUT_LINEAR_MODE": "linear_input",
    "CUDNN_INPUT_SKIP_MODE": "skip_input",
    "CUDNN_RNN_BIDIRECTION": "bidirectional",
    "CUDNN_RNN_UNIDIRECTION": "unidirectional",
}

TABLE = Table(
    modules={
        **dict.fromkeys((_CUDNN, _LAYERS, f"{_LAYERS}.cudnn_rnn"), modules_in(_OURS, "layers cells saving")),
        _OPS: modules_in(_OURS, "ops cells saving"),
    },
    moved={_OPS: now_in(f"{_OURS}.ops", "_cudnn_rnn")},
    constants=each(f"{_OPS} {_LAYERS}.cudnn_rnn", _CONSTANTS),
)
