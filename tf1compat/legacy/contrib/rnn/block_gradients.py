"""Gradients of the LSTMBlockCell and GRUBlockCell ops. TensorFlow 2 has the ops, but registers no gradients.

The backward kernels give only the gradients of the pre-activations, so the matrix products are differentiated here.
"""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib.rnn.shapes import size_along


def register() -> None:
    tf.RegisterGradient("LSTMBlockCell")(_lstm_gradient)
    tf.RegisterGradient("GRUBlockCell")(_gru_gradient)


def _lstm_gradient(op: tf.Operation, *gradients: tf.Tensor) -> list[tf.Tensor]:
    given = dict(zip(("x", "cs_prev", "h_prev", "w", "wci", "wcf", "wco", "b"), op.inputs, strict=True))
    computed = dict(zip(("i", "cs", "f", "o", "ci", "co"), op.outputs[:-1], strict=True))
    d_memory, d_gates, *d_peepholes = tf.raw_ops.LSTMBlockCellGrad(
        **given, **computed, cs_grad=gradients[1], h_grad=gradients[-1], use_peephole=op.get_attr("use_peephole")
    )
    inputs, output = given["x"], given["h_prev"]
    d_both = tf.matmul(d_gates, given["w"], transpose_b=True)
    width = size_along(inputs, 1)
    d_inputs, d_output = tf.slice(d_both, [0, 0], [-1, width]), tf.slice(d_both, [0, width], [-1, -1])
    d_kernel, d_bias = _affine_gradients([inputs, output], d_gates)
    return [d_inputs, d_memory, d_output, d_kernel, *d_peepholes, d_bias]


def _gru_gradient(op: tf.Operation, *gradients: tf.Tensor) -> list[tf.Tensor]:
    given = dict(zip(("x", "h_prev", "w_ru", "w_c", "b_ru", "b_c"), op.inputs, strict=True))
    reset, update, candidate, _ = op.outputs
    d_inputs, d_state, d_candidate, d_gates = tf.raw_ops.GRUBlockCellGrad(
        **given, r=reset, u=update, c=candidate, d_h=gradients[-1]
    )
    inputs, state = given["x"], given["h_prev"]
    d_gate_kernel, d_gate_bias = _affine_gradients([inputs, state], d_gates)
    d_candidate_kernel, d_candidate_bias = _affine_gradients([inputs, reset * state], d_candidate)
    return [d_inputs, d_state, d_gate_kernel, d_candidate_kernel, d_gate_bias, d_candidate_bias]


def _affine_gradients(inputs: list[tf.Tensor], d_result: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    return tf.matmul(tf.concat(inputs, 1), d_result, transpose_a=True), tf.raw_ops.BiasAddGrad(out_backprop=d_result)
