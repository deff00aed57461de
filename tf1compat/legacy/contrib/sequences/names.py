"""Where the names of the sequence libraries are."""

from tf1compat.legacy.table import OLD_ENVIRONMENT, Table

TABLE = Table(
    not_restored={
        "contrib.rnn": ("the contrib RNN library", "tf.nn.rnn_cell and tf.nn.static_rnn"),
        "contrib.cudnn_rnn": ("the cuDNN RNN library", "tf.keras.layers.CuDNNLSTM or CuDNNGRU"),
        "contrib.*seq2seq": ("a sequence-to-sequence library", OLD_ENVIRONMENT),
        "contrib.crf": ("the conditional random field library", OLD_ENVIRONMENT),
    },
)
