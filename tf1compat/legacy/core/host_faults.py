"""Mends what an earlier release of TensorFlow 2 gets wrong. `versions.RELEASES` says which release needs what."""

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import wrapt
from google.protobuf import text_format

from tf1compat import versions
from tf1compat.patching import patch


def install() -> None:
    release = versions.installed_release()
    if release.passes_float_format:
        patch(
            "tensorflow.python.framework.graph_io:text_format",
            "write_graph passes an argument that protobuf 7 refuses",
            lambda _: SimpleNamespace(MessageToString=lambda graph, float_format: text_format.MessageToString(graph)),
        )
    if not release.has_optional_inputs:
        wrapt.register_post_import_hook(lambda _: accept_later_inputs(), "tf_keras")


def accept_later_inputs() -> Callable[[], None]:
    reason = "a model that was saved on a later release says of each input that it is not optional"
    return patch("tf_keras.src.engine.input_layer:InputLayer.from_config", reason, _without_optional)


def _without_optional(from_config: Any) -> Any:
    @functools.wraps(from_config.__func__)
    def load(layer_class: Callable[..., Any], config: dict[str, Any]) -> Any:
        known = {key: value for key, value in config.items() if key != "optional" or value}
        return from_config.__func__(layer_class, known)

    return classmethod(load)
