# Where contrib.quantize puts its ops, and what the rewritten graphs compute.
import json
import numpy as np, tensorflow as tf
slim, quantize = tf.contrib.slim, tf.contrib.quantize
def network(kind, training):
    R = np.random.RandomState(0)
    x = tf.constant(R.randn(4, 6, 6, 2).astype("f"))
    fill = lambda shape, dtype=None, partition_info=None: tf.constant(R.randn(*shape).astype("f") / 3)
    norm = dict(normalizer_fn=slim.batch_norm, normalizer_params=dict(is_training=training, scale=True, decay=0.5, fused=kind != "unfused"))
    with slim.arg_scope([slim.conv2d, slim.separable_conv2d, slim.fully_connected], weights_initializer=fill, **({} if kind == "plain" else norm)):
        h = slim.conv2d(x, 2, 3, scope="first")
        with tf.variable_scope("block"):
            h = tf.nn.relu6(h + slim.conv2d(h, 2, 1, activation_fn=None, scope="inner", **({"normalizer_fn": None} if kind == "unfused" else {})))
        with tf.variable_scope("skip"):
            h = h + slim.separable_conv2d(h, None, 3, 1, scope="depthwise")
        h = slim.separable_conv2d(h, 2, 3, 2, scope="separable")
        h = slim.conv2d(h, 2, 3, rate=2, normalizer_fn=None, scope="dilated")
        h = slim.fully_connected(slim.flatten(h * 0.5 + 1), 3, scope="hidden")
    h = tf.matmul(h, tf.get_variable("mix", [3, 3], initializer=fill)) * 2
    return tf.reduce_mean(tf.square(slim.fully_connected(h, 2, None, weights_initializer=fill, scope="logits") - 1))
out = {}
for kind, training, options in [("plain", True, dict(quant_delay=2, symmetric=True)), ("fused", True, dict(freeze_bn_delay=2)), ("fused", False, {}), ("unfused", True, dict(scope="first"))]:
    with tf.Graph().as_default():
        loss = network(kind, training)
        (quantize.experimental_create_training_graph if training else quantize.experimental_create_eval_graph)(weight_bits=16, activation_bits=16, **options)
        names = sorted(v.op.name for v in tf.global_variables() if v.op.name.endswith(("max", "quantization_step")))
        norms = [tf.norm(g) for g in tf.gradients(loss, tf.trainable_variables()[:1])]
        with tf.Session() as sess:
            sess.run(tf.global_variables_initializer())
            values = []
            for _ in range(2):
                values += [round(float(v), 2) for v in sess.run([loss] + norms)]
                sess.run(tf.get_collection(tf.GraphKeys.UPDATE_OPS))
        out["%s %s" % (kind, training)] = [names, values]
print("RESULT", json.dumps(out))
