"""The networks of slim.nets: variable names, end points, and the values of small ResNets."""
import zlib
import tensorflow as tf
import tensorflow.contrib.slim as slim
from tensorflow.contrib.slim.nets import alexnet, inception, overfeat, resnet_v1, resnet_v2, vgg
from tensorflow.contrib.slim.python.slim.nets import resnet_utils
from slim_support.probing import digest, given, probe, record, report, structure


def seeded():
    """A graph seed decides the initial weights and the dropped units."""
    tf.set_random_seed(3)
    net = slim.conv2d(slim.embed_sequence([[[0, 1], [2, 3]]] * 2, 4, 2), 2, 3, normalizer_fn=slim.batch_norm)
    net = slim.batch_norm(net, updates_collections=None, is_training=tf.placeholder_with_default(True, []))
    net = slim.conv2d_transpose(slim.dropout(slim.layer_norm(net)), 2, 3, weights_initializer=slim.variance_scaling_initializer())
    net = slim.linear(slim.flatten(net), 2, weights_initializer=slim.xavier_initializer(uniform=False))
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        return digest(sess.run(net))


def outline(network, scope, size, **options):
    """The lists of names are long, so a checksum stands for them."""
    with slim.arg_scope(scope()):
        output, ends = network(tf.placeholder(tf.float32, [1, size, size, 3]), **options)
    names = [sorted(structure().items()), [(name, tensor.shape.as_list()) for name, tensor in sorted(ends.items())]]
    return [output.shape.as_list(), len(tf.global_variables()), *(zlib.crc32(repr(each).encode()) for each in names)]


def small_resnet(network, block):
    with slim.arg_scope(resnet_utils.resnet_arg_scope(batch_norm_decay=0.5)):
        return network(given(4, 16, 16, 3), [block("block1", 2, 2, 2)], 3, scope="small")[0]


record("alexnet", lambda: outline(alexnet.alexnet_v2, alexnet.alexnet_v2_arg_scope, 224))
record("overfeat", lambda: outline(overfeat.overfeat, overfeat.overfeat_arg_scope, 231))
record("vgg_16", lambda: outline(vgg.vgg_16, vgg.vgg_arg_scope, 224, num_classes=10))
record("inception_v1", lambda: outline(inception.inception_v1_base, inception.inception_v1_arg_scope, 224, final_endpoint="Mixed_3b"))
probe("resnet_v1", lambda: small_resnet(resnet_v1.resnet_v1, resnet_v1.resnet_v1_block))
probe("resnet_v2", lambda: small_resnet(resnet_v2.resnet_v2, resnet_v2.resnet_v2_block))
record("seeded", seeded)
report()
