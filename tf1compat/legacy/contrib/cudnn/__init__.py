"""Restores tf.contrib.cudnn_rnn on the cuDNN ops, which `legacy.devices` computes on a CPU."""
