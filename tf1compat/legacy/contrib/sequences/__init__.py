"""The sequence libraries of `tf.contrib`: rnn, seq2seq, legacy_seq2seq and crf."""
