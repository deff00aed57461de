"""Methods that the layers and models of tf-keras have lost or changed."""

import functools
import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf
from tf_keras.src.engine.base_layer import Layer
from tf_keras.src.saving.legacy import model_config

from tf1compat.legacy.keras import yaml_format


def apply(self: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
    return self(inputs, *args, **kwargs)


def predict_proba(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> np.ndarray:
    return self.predict(x, batch_size, verbose)


def predict_classes(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> np.ndarray:
    return classes_of(self.predict(x, batch_size=batch_size, verbose=verbose))


def classes_of(probabilities: np.ndarray) -> np.ndarray:
    return probabilities.argmax(-1) if probabilities.shape[-1] > 1 else (probabilities > 0.5).astype("int32")


def to_yaml(self: Any, **kwargs: Any) -> str:
    return yaml_format.dump(self.to_json(), **kwargs)


def model_from_yaml(yaml_string: Any, custom_objects: dict[str, Any] | None = None) -> Any:
    return model_config.model_from_json(json.dumps(yaml_format.load(yaml_string)), custom_objects)


def taking_inputs(add_update: Callable[[Any, Any], None]) -> Callable[..., None]:
    def with_inputs(self: Any, updates: Any, inputs: Any = None) -> None:
        """By 1.15 the graph showed which inputs an update depends on, and `inputs` had no effect."""
        add_update(self, updates)

    return with_inputs


def building_cells_in_own_scope(build: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """Names the weights `lstm/kernel`, as in checkpoints of that time, and not `lstm/lstm_cell/kernel`."""

    def build_in_own_scope(self: Any, input_shape: Any) -> None:
        scope = tf.get_current_name_scope()
        cells = [cell for cell in getattr(self, "cells", None) or [self.cell] if isinstance(cell, Layer)]
        for cell in cells:
            vars(cell)["build"] = functools.partial(_build_in, scope, cell.build)
        try:
            build(self, input_shape)
        finally:
            for cell in cells:
                vars(cell).pop("build", None)

    return build_in_own_scope


def _build_in(scope: str, build: Callable[[Any], None], input_shape: Any) -> None:
    with tf.compat.v1.name_scope(scope and f"{scope}/"):
        build(input_shape)


def counting_own_graph(read_node: Callable[[Any, int, str, str], Any]) -> Callable[[Any, int, str, str], Any]:
    """For `get_input_at` and its relatives, a model's own graph was node 0, and its first call was node 1."""

    def read(self: Any, index: int, attribute: str, description: str) -> Any:
        calls = len(self._inbound_nodes)
        if not self._is_graph_network:
            return read_node(self, index, attribute, description)
        if not -calls - 1 <= index <= calls:
            raise ValueError(f"Model {self.name} has {calls + 1} nodes, so no {description} at node {index}.")
        if index in (0, -calls - 1):
            return getattr(self, description.replace(" ", "_"))
        return read_node(self, index - (index > 0), attribute, description)

    return read


def splitting_before_numbered_letters(to_snake_case: Callable[[str], str]) -> Callable[[str], str]:
    """A ConvLSTM2D was called `conv_lst_m2d`, and files know it by that name."""
    return lambda name: to_snake_case(re.sub(r"(?<=[A-Z])(?=[A-Z]\d)", "_", name))
