"""Where the names of the sequence libraries are."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, Table

# Library -> each file under its `python.ops` -> our modules that hold that file's names.
_FILES = {
    "rnn": {
        "core_rnn_cell": "rnn.core rnn.linear rnn.projections",
        "fused_rnn_cell": "rnn.fused",
        "gru_ops": "rnn.block_gru",
        "lstm_ops": "rnn.block_lstm",
        "rnn": "rnn.stacked",
        "rnn_cell": (
            "rnn.convolutional rnn.frequency rnn.grid rnn.independent rnn.linear rnn.lstm_variants rnn.minimal "
            "rnn.normalized rnn.parts rnn.searched rnn.turing rnn.wrappers"
        ),
    },
    "seq2seq": {
        "attention_wrapper": "seq2seq.attention_wrapper seq2seq.mechanisms seq2seq.monotonic seq2seq.scores",
        "basic_decoder": "seq2seq.basic_decoder",
        "beam_search_decoder": "seq2seq.beam_search seq2seq.beam_step seq2seq.beam_paths",
        "beam_search_ops": "seq2seq.beam_paths",
        "decoder": "seq2seq.decoder",
        "helper": "seq2seq.helpers seq2seq.training_helpers seq2seq.sampling",
        "loss": "seq2seq.loss",
    },
    "legacy_seq2seq": {"seq2seq": "unrolled.decoders unrolled.models unrolled.losses"},
    "crf": {"crf": "crf"},
    "cudnn_rnn": {"cudnn_rnn_ops": "rnn.cudnn"},
}


def _sources(*lists: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"{__package__}.{module}" for modules in lists for module in modules.split()))


_KERAS_STYLE = "a Keras-style preview of the TensorFlow Addons API"
_CUDNN = (
    "part of the cuDNN RNN library, which ran only on a GPU",
    "CudnnCompatibleLSTMCell or CudnnCompatibleGRUCell, which load its checkpoints, or tf.keras.layers.CuDNNLSTM",
)

TABLE = Table(
    modules={
        **{f"tensorflow.contrib.{library}": _sources(*files.values()) for library, files in _FILES.items()},
        **{
            f"tensorflow.contrib.{library}.python.ops.{file}": _sources(modules)
            for library, files in _FILES.items()
            for file, modules in files.items()
        },
    },
    not_restored={
        "tensorflow.contrib.cudnn_rnn.Cudnn[GLPR]*": _CUDNN,
        "tensorflow.contrib.cudnn_rnn.python.layers": _CUDNN,
        "tensorflow.contrib.cudnn_rnn.python.ops.cudnn_rnn_ops.*": _CUDNN,
        "tensorflow.contrib.rnn.python.tools": ("a converter for RNN checkpoints older than 1.2", OLD_ENVIRONMENT),
        "tensorflow.contrib.seq2seq.python.ops.*.*V2": (_KERAS_STYLE, "the class of the same name without V2"),
        "tensorflow.contrib.seq2seq.python.ops.*.BeamSearchDecoderMixin": (
            _KERAS_STYLE,
            "tf.contrib.seq2seq.BeamSearchDecoder",
        ),
        "tensorflow.contrib.seq2seq.python.ops.decoder.BaseDecoder": (_KERAS_STYLE, "tf.contrib.seq2seq.Decoder"),
        "tensorflow.contrib.seq2seq.python.ops.sampler": (_KERAS_STYLE, "the helpers in tf.contrib.seq2seq"),
    },
)
