"""What stands for each of contrib's own ops in a saved graph. See `legacy.lowering`."""

import tensorflow.compat.v1 as tf

from tf1compat.legacy.contrib import image_analysis, memory_stats
from tf1compat.legacy.contrib import resampler as resampling
from tf1compat.legacy.lowering.rules import Call


def gather_tree(call: Call) -> list[tf.Tensor]:
    from tf1compat.legacy.contrib.seq2seq import beam_search_ops  # loads tf-keras

    shaped = (tf.ensure_shape(each, [None] * rank) for each, rank in zip(call.inputs, (3, 3, 1, 0), strict=True))
    return [beam_search_ops.gather_tree(*shaped)]


def resampler(call: Call) -> list[tf.Tensor]:
    data, warp = call.inputs[:2]
    values = resampling.resampler(data, warp)
    # Spelt out, so that the importer can work out the static shape again.
    return [tf.zeros_like(warp[..., :1]) + values]


def resampler_gradient(call: Call) -> list[tf.Tensor]:
    data, warp, gradient = call.inputs
    return tf.gradients(resampling.resampler(data, warp), [data, warp], gradient)


def projective_transform(call: Call) -> list[tf.Tensor]:
    images, transforms = call.inputs
    settings = {"output_shape": tf.shape(images)[1:3], "interpolation": call.attr("interpolation").s}
    return [tf.raw_ops.ImageProjectiveTransformV2(images=images, transforms=transforms, **settings)]


def adjust_hsv_in_yiq(call: Call) -> list[tf.Tensor]:
    return [image_analysis.adjust_hsv_in_yiq(*call.inputs)]


def bipartite_match(call: Call) -> list[tf.Tensor]:
    return list(image_analysis.bipartite_match(call.inputs[0], call.inputs[1], call.attr("top_k").i))


def connected_components(call: Call) -> list[tf.Tensor]:
    return [image_analysis.region_roots(tf.ensure_shape(call.inputs[0], [None] * 3))]


def memory_statistic(call: Call) -> list[tf.Tensor]:
    return [getattr(memory_stats, call.type)()]
