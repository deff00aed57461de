"""The masks on weights, the layers and cells that have them, and their removal from a trained graph."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf
import tf_slim

from tf1compat.legacy.contrib.rnn.core import BasicLSTMCell, LSTMCell

__all__ = [
    "MaskedBasicLSTMCell",
    "MaskedLSTMCell",
    "apply_mask",
    "get_masked_weights",
    "get_masks",
    "get_thresholds",
    "get_weight_sparsity",
    "get_weights",
    "graph_def_from_checkpoint",
    "masked_conv2d",
    "masked_convolution",
    "masked_fully_connected",
    "strip_pruning_vars_fn",
]

_MASKED = "masked_weight"


def get_masked_weights() -> list[tf.Tensor]:
    return tf.get_collection("masked_weights")


def get_masks() -> list[tf.Variable]:
    return tf.get_collection("masks")


def get_thresholds() -> list[tf.Variable]:
    return tf.get_collection("thresholds")


def get_weights() -> list[tf.Variable]:
    return tf.get_collection("kernel")


def get_weight_sparsity() -> list[tf.Tensor]:
    return [tf.nn.zero_fraction(mask) for mask in get_masks()]


def apply_mask(x: Any, scope: Any = "") -> tf.Tensor:
    with tf.variable_scope(scope):
        variables = _variables_for(x, tf.get_variable)
    return _masked(x, *variables)


def _variables_for(weights: Any, make: Callable[..., tf.Variable]) -> list[tf.Variable]:
    settings = {"trainable": False, "dtype": weights.dtype.base_dtype}
    return [
        make("mask", shape=weights.shape, initializer=tf.ones_initializer(), **settings),
        make("threshold", shape=[], initializer=tf.zeros_initializer(), **settings),
    ]


def _masked(weights: Any, mask: tf.Variable, threshold: tf.Variable) -> tf.Tensor:
    masked = tf.multiply(mask, weights, _MASKED)
    if all(mask is not each for each in get_masks()):
        for key, value in {"masks": mask, "thresholds": threshold, "masked_weights": masked, "kernel": weights}.items():
            tf.add_to_collection(key, value)
    return masked


def _with_mask(name: str, layer: Callable[..., Any], default_scope: str) -> Callable[..., Any]:
    """The function of slim's with a mask on its weights. It has an arg scope of its own."""
    plain = inspect.unwrap(layer)
    signature = inspect.signature(plain)

    def masked_layer(*arguments: Any, **keywords: Any) -> tf.Tensor:
        given = signature.bind(*arguments, **keywords).arguments
        regularizer = given.pop("weights_regularizer", None)

        def masking(getter: Callable[..., Any], name: str, *rest: Any, **options: Any) -> Any:
            if not name.endswith(("/kernel", "/weights")):
                return getter(name, *rest, **options)
            weights = getter(name, *rest, **options | {"regularizer": regularizer})
            with tf.variable_scope(scope, auxiliary_name_scope=False):
                return _masked(weights, *_variables_for(weights, tf.get_variable))

        reuse = given.get("reuse")
        with tf.variable_scope(
            given.get("scope"), default_scope, reuse=reuse, custom_getter=masking, auxiliary_name_scope=False
        ) as scope:
            return plain(**given | {"scope": scope})

    masked_layer.__name__ = masked_layer.__qualname__ = name
    vars(masked_layer)["__signature__"] = signature
    return tf_slim.add_arg_scope(masked_layer)


masked_convolution = masked_conv2d = _with_mask("masked_convolution", tf_slim.conv2d, "Conv")
masked_fully_connected = _with_mask("masked_fully_connected", tf_slim.fully_connected, "fully_connected")


class _MaskedCell:
    add_weight: Callable[..., tf.Variable]
    _kernel: Any

    def build(self, inputs_shape: Any) -> None:
        super().build(inputs_shape)  # type: ignore[misc]
        self.built = False  # or the layer would look for variables to reuse
        variables = _variables_for(self._kernel, self.add_weight)
        self.built = True
        # A cell is built inside its loop, where a tensor would be of no use to the next call.
        with tf.control_dependencies(None):
            self._kernel = _masked(self._kernel, *variables)


class MaskedBasicLSTMCell(_MaskedCell, BasicLSTMCell):
    pass


class MaskedLSTMCell(_MaskedCell, LSTMCell):
    pass


def graph_def_from_checkpoint(checkpoint_dir: str, output_node_names: Sequence[str]) -> tf.GraphDef:
    """The frozen graph of the latest checkpoint in that folder."""
    checkpoint = tf.train.latest_checkpoint(checkpoint_dir)
    if checkpoint is None:
        raise ValueError(f"There is no checkpoint in {checkpoint_dir}.")
    saver = tf.train.import_meta_graph(f"{checkpoint}.meta", clear_devices=True)
    with tf.Session() as session:
        saver.restore(session, checkpoint)
        return tf.graph_util.convert_variables_to_constants(session, session.graph_def, output_node_names)


def strip_pruning_vars_fn(input_graph_def: tf.GraphDef, output_node_names: Sequence[str]) -> tf.GraphDef:
    """A frozen graph in which each masked weight is one constant."""
    names = [node.name for node in input_graph_def.node if _MASKED in node.name.rpartition("/")[2]]
    with tf.Graph().as_default(), tf.Session() as session:
        tensors = tf.import_graph_def(input_graph_def, return_elements=[f"{name}:0" for name in names], name="")
        values = dict(zip(names, session.run(tensors or []), strict=True))
    with tf.Graph().as_default():
        constants = {name: tf.constant(value, name=name).op.node_def for name, value in values.items()}
    nodes = [constants.get(node.name, node) for node in input_graph_def.node]
    return tf.graph_util.extract_sub_graph(tf.GraphDef(node=nodes), list(output_node_names))
