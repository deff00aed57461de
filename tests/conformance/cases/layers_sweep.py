"""The layers of contrib.layers: values, gradients, variable names, collections and errors."""
import tensorflow as tf
from tensorflow.contrib import layers as L
from tensorflow.contrib.framework import arg_scope
from tensorflow.contrib.layers.python.layers import layers as deep, utils
from slim_support.probing import given, probe, record, report, start, wave


def image():
    return given(2, 6, 6, 4)


def twice(layer, *args, **options):
    return [layer(image(), *args, scope="shared", reuse=reuse, **options) for reuse in (False, True)]


def scoped():
    with arg_scope([L.conv2d, L.fully_connected], normalizer_fn=L.batch_norm, normalizer_params={"decay": 0.5},
                   weights_regularizer=L.l2_regularizer(0.1), outputs_collections="ends"), tf.variable_scope("net"):
        return L.fully_connected(L.flatten(L.conv2d(L.conv2d(given(16, 4, 4, 2), 3, 3), 2, 1)), 3)


def in_scope(build, **options):
    def wrapped():
        with tf.variable_scope("outer", **options):
            return build()
    return wrapped


def switch(value):
    return tf.placeholder_with_default(value, [])


def half(x):
    return L.fully_connected(x, 2, activation_fn=tf.tanh)


probe("fully_connected", lambda: L.fully_connected(given(2, 3, 4), 5, biases_regularizer=L.l1_regularizer(0.5), variables_collections=["mine"]))
probe("fully_connected frozen", lambda: L.linear(given(2, 4), 3, trainable=False, weights_initializer=tf.ones_initializer(), biases_initializer=None))
probe("fully_connected float units", lambda: L.fully_connected(given(2, 4), 3.0), raises=ValueError)
probe("fully_connected resource", in_scope(lambda: L.relu6(given(2, 4), 3), use_resource=True))
probe("fully_connected partitioned", in_scope(lambda: L.relu(given(2, 4), 3), partitioner=tf.fixed_size_partitioner(2)))
probe("fully_connected scope regularizer", in_scope(lambda: L.relu(given(2, 4), 3), regularizer=L.l2_regularizer(0.1)))
probe("legacy_fully_connected", lambda: L.legacy_relu(given(2, 4), 3))
probe("conv1d", lambda: L.conv1d(given(2, 7, 3), 2, 3, stride=2))
probe("conv2d", lambda: L.conv2d(image(), 3, [3, 2], stride=2, padding="VALID", variables_collections={"weights": ["w"]}))
probe("conv2d dilated", lambda: L.conv2d(image(), 3, 3, rate=2, activation_fn=None))
probe("conv2d reuse", lambda: twice(L.conv2d, 2, 3, weights_regularizer=L.l2_regularizer(0.1)))
probe("conv2d rank", lambda: L.conv2d(given(2, 7, 3), 2, 3), raises=ValueError)
probe("conv2d float filters", lambda: L.conv2d(image(), 4 / 2, 3))
probe("conv2d dimension filters", lambda: L.conv2d(image(), image().get_shape()[-1], 3))
probe("conv2d lower-case padding", lambda: L.conv2d(image(), 2, 3, padding="same"))
probe("conv3d", lambda: L.conv3d(given(1, 4, 4, 4, 2), 2, 2))
probe("convolution", lambda: L.convolution(given(2, 7, 3), 2, 3))
probe("conv2d_in_plane", lambda: L.conv2d_in_plane(image(), 3))
probe("conv2d_transpose", lambda: L.conv2d_transpose(image(), 2, 4, stride=2))
probe("conv2d_transpose valid", lambda: L.conv2d_transpose(image(), 2, 3, padding="VALID"))
probe("conv3d_transpose", lambda: L.conv3d_transpose(given(1, 3, 3, 3, 2), 2, 2, stride=2))
probe("separable_conv2d", lambda: L.separable_conv2d(image(), 3, 3, 2, weights_regularizer=L.l2_regularizer(0.1)))
probe("depthwise", lambda: L.separable_conv2d(image(), None, 3, 1, stride=2, normalizer_fn=L.batch_norm))
probe("arg_scope", scoped)
probe("batch_norm", lambda: L.batch_norm(image(), decay=0.9, scale=True))
probe("batch_norm inference", lambda: L.batch_norm(image(), is_training=False))
probe("batch_norm matrix", lambda: L.batch_norm(given(5, 3), decay=0.9, outputs_collections="ends"))
probe("batch_norm unfused", lambda: L.batch_norm(image(), decay=0.9, fused=False, center=False))
probe("batch_norm rank 3", lambda: L.batch_norm(given(4, 3, 2), decay=0.9, variables_collections=["mine"]))
probe("batch_norm in place", lambda: L.batch_norm(image(), decay=0.9, updates_collections=None, epsilon=1e-5, scale=True), runs=2)
probe("batch_norm in place unfused", lambda: L.batch_norm(given(4, 3, 2), decay=0.9, updates_collections=None), runs=2)
probe("batch_norm switch", lambda: L.batch_norm(image(), decay=0.9, is_training=switch(True)))
probe("batch_norm switch off", lambda: L.batch_norm(image(), decay=0.9, is_training=switch(False), updates_collections=None))
probe("batch_norm switch unfused", lambda: L.batch_norm(given(4, 3, 2), decay=0.9, is_training=switch(True)))
probe("batch_norm tensor decay", lambda: L.batch_norm(image(), decay=tf.constant(0.5)))
probe("batch_norm zero debias", lambda: L.batch_norm(image(), decay=0.9, zero_debias_moving_mean=True))
probe("batch_norm renorm", lambda: L.batch_norm(given(5, 3), renorm=True, decay=0.9, renorm_clipping={"rmax": 2.0}))
probe("batch_norm weighted", lambda: L.batch_norm(given(3, 2), decay=0.9, batch_weights=tf.constant([1.0, 2.0, 3.0])))
probe("batch_norm frozen", lambda: L.batch_norm(image(), decay=0.9, trainable=False))
probe("batch_norm frozen unfused", lambda: L.batch_norm(given(4, 3, 2), decay=0.9, trainable=False))
probe("batch_norm reuse", lambda: twice(L.batch_norm, is_training=False, param_regularizers={"beta": L.l2_regularizer(0.1)}))
probe("batch_norm channels first", lambda: L.batch_norm(image(), decay=0.9, data_format="NCHW", fused=False))
probe("layer_norm", lambda: [L.layer_norm(image()), L.layer_norm(image(), begin_norm_axis=-1, scale=False)])
probe("instance_norm", lambda: L.instance_norm(image(), activation_fn=tf.tanh))
probe("group_norm", lambda: L.group_norm(image(), groups=2))
probe("unit_norm", lambda: [L.unit_norm(image(), 3), deep.poincare_normalize(given(2, 3))])
probe("gdn", lambda: L.gdn(image()))
probe("bias_add", lambda: L.bias_add(image(), activation_fn=tf.nn.relu))
probe("pools", lambda: [L.max_pool2d(image(), 2), L.avg_pool2d(image(), 3, 1, "SAME"), deep.pool(image(), 2, "MAX")])
probe("pools 3d", lambda: [pool(given(1, 4, 4, 4, 1), 2) for pool in (L.max_pool3d, L.avg_pool3d)])
probe("dropout off", lambda: [L.dropout(image(), 0.5, is_training=off, outputs_collections="ends") for off in (False, switch(False))])
probe("dropout keeps all", lambda: [L.dropout(image(), keep) for keep in (1.0, switch(1.0))])
probe("flatten", lambda: L.flatten(tf.placeholder_with_default(image(), [None, 6, 6, 4]), outputs_collections="ends"))
probe("flatten vector", lambda: L.flatten(given(3)))
probe("softmax", lambda: [L.softmax(image()), L.spatial_softmax(image(), temperature=2.0)])
probe("maxout", lambda: L.maxout(image(), 2))
probe("sequences", lambda: L.sequence_to_images(L.images_to_sequence(image()), 6))
probe("one_hot_encoding", lambda: L.one_hot_encoding([0, 2], 3))
probe("dense_to_sparse", lambda: L.dense_to_sparse([[1, 0], [2, 3]]))
probe("scale_gradient", lambda: L.scale_gradient(given(3), 0.5))
probe("repeat", lambda: L.repeat(image(), 2, L.conv2d, 2, 3, scope="conv1"))
probe("stack", lambda: L.stack(given(2, 3), L.fully_connected, [4, 2]))
probe("rev_block", in_scope(lambda: L.rev_block(given(3, 2), given(3, 2), half, half, num_layers=2), use_resource=True))
probe("recompute_grad", in_scope(lambda: L.recompute_grad(half)(given(3, 2)), use_resource=True))
probe("regularizers", lambda: [each(given(2, 3)) for each in (L.l1_l2_regularizer(0.1, 0.2), L.sum_regularizer([L.l1_regularizer(0.3), L.l2_regularizer(0.0)]))])
record("integer scale", lambda: L.l2_regularizer(1), raises=ValueError)
record("zero scale", lambda: L.l2_regularizer(0.0)(given(2)))
probe("summaries", lambda: tf.size([L.summarize_tensor(given()), L.summarize_activation(tf.nn.relu(given(2)))]))
record("aliases", lambda: [scoped().aliases, list(utils.convert_collection_to_dict("ends"))])


def spread(initializer):
    """The deviation and the extreme of a large draw, which tell the distribution and its scale."""
    with start() as sess:
        values = sess.run(initializer([3, 3, 100, 200]))
    return [round(float(values.std()), 2), min(round(float(abs(values).max() / values.std())), 4)]


record("xavier", lambda: [spread(L.xavier_initializer(uniform)) for uniform in (True, False)])
# The draw is not seeded, so the factor puts the deviation, 0.351, well away from a rounding boundary.
record("variance_scaling", lambda: spread(L.variance_scaling_initializer(factor=220.0, mode="FAN_OUT")))


def optimized(optimizer, **options):
    loss = tf.reduce_sum(tf.square(L.linear(tf.constant(wave(3, 2)), 2)))
    train = L.optimize_loss(loss, tf.train.create_global_step(), 0.05, optimizer, **options)
    with start() as sess:
        losses = [float(sess.run(train)) for _ in range(3)]
    return [losses, [each.op.name for each in tf.global_variables() + tf.get_collection("summaries")]]


for name in sorted(L.OPTIMIZER_CLS_NAMES):
    record("optimize_loss " + name, lambda: optimized(name))
record("optimize_loss clipped", lambda: optimized("SGD", clip_gradients=0.5, summaries=L.OPTIMIZER_SUMMARIES))
report()
