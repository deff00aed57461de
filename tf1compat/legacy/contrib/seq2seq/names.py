"""Where the names of `tf.contrib.seq2seq` are."""

from tf1compat.legacy.table import Table, modules_in

_OURS = "tf1compat.legacy.contrib.seq2seq"
_SEQ2SEQ = "tensorflow.contrib.seq2seq"

# Each module of `seq2seq.python.ops` -> our modules that hold its names.
_OPS = {
    "attention_wrapper": modules_in(
        _OURS, "attention_wrapper attention_mechanisms monotonic_attention attention_scores"
    ),
    "basic_decoder": modules_in(_OURS, "basic_decoder"),
    "beam_search_decoder": modules_in(_OURS, "beam_search_decoder beam_search_step beam_search_ops"),
    "beam_search_ops": modules_in(_OURS, "beam_search_ops"),
    "decoder": modules_in(_OURS, "decoder"),
    "helper": modules_in(_OURS, "helpers training_helpers sampling"),
    "loss": modules_in(_OURS, "loss"),
}

TABLE = Table(
    modules={
        _SEQ2SEQ: tuple(dict.fromkeys(source for sources in _OPS.values() for source in sources)),
        **{f"{_SEQ2SEQ}.python.ops.{name}": sources for name, sources in _OPS.items()},
    }
)
