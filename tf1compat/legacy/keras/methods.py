"""Methods that the layers and models of tf-keras have lost."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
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
