"""The rules for `tf.image`."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import control_flow_util

from tf1compat.legacy.differences.seeds import OTHER_BOXES
from tf1compat.legacy.seeds.rules import Rule, Today, adds, by_target, constants, substituted


def _batch_size_checks(call: Any) -> int:
    """Image functions checked the whole shape at run time, where today they cut off the batch size."""
    shape = call.image.shape
    if shape.is_fully_defined():
        return 0
    return 22 if shape[-3:].is_fully_defined() else -4


def _crop_sizes(call: Any) -> int:
    """A crop kept the batch and the channels with -1, where today it measures them."""
    return -12 if constants(call.target_height, call.target_width) == 2 else -8


def _central_fraction(call: Any) -> int:
    """Today the fraction is cast for each side of unknown length."""
    is_cropped = tf.is_tensor(call.image) and call.central_fraction != 1
    return -call.image.shape[-3:-1].as_list().count(None) if is_cropped else 0


def _format_branches(call: Any) -> int:
    """`decode_image` was a `cond` over the four formats. In a function, its branches are graphs of their own."""
    if control_flow_util.EnableControlFlowV2(tf.get_default_graph()):
        return 9 + constants(call.contents)
    return 75 + constants(call.contents) + 8 * (call.dtype != tf.uint8) + 3 * (not call.expand_animations)


def _as_one_image(today: Today, image: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    """A tensor of unknown rank was taken for one image. Today a `cond` looks at its rank."""
    if not tf.is_tensor(image) or image.shape.rank is not None:
        return today(image, *args, **kwargs)

    def cond(pred: Any, if_true: Today, if_false: Today, **options: Any) -> Any:
        return if_true() if pred is True else tf.cond(pred, if_true, if_false, **options)

    of_one_image = substituted(substituted(today, "math_ops", equal=lambda *_: True), "tf_cond", cond=cond)
    return substituted(of_one_image, "array_ops", rank=lambda _: None)(image, *args, **kwargs)


def _drawing_boxes(today: Today, *args: Any, **kwargs: Any) -> Any:
    OTHER_BOXES.tell()
    return today(*args, **kwargs)


def _without_saturating(today: Today, *args: Any, **kwargs: Any) -> tf.Tensor:
    convert = tf.image.convert_image_dtype
    return substituted(today, convert_image_dtype=lambda image, dtype, **_: convert(image, dtype))(*args, **kwargs)


_BY_MODULE: dict[str, dict[str, Rule]] = {
    "ops.image_ops_impl": {
        "_CheckAtLeast3DImage": adds(_batch_size_checks),
        "_flip": _as_one_image,
        "_random_flip": _as_one_image,
        "_resize_images_common": adds(lambda call: -6 * call.preserve_aspect_ratio),
        "adjust_jpeg_quality": _without_saturating,
        "central_crop": adds(_central_fraction),
        "crop_to_bounding_box": adds(_crop_sizes),
        "decode_image": adds(_format_branches),
        "per_image_standardization": adds(1),
        "rot90": _as_one_image,
        "sample_distorted_bounding_box": _drawing_boxes,
        "transpose": _as_one_image,
    },
}

RULES = by_target("tensorflow.python", _BY_MODULE)
