"""Restores tf.contrib.predictor, which wraps a trained model and its session as a function on arrays."""

from collections.abc import Callable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

__all__ = ["Predictor", "from_estimator", "from_saved_model"]


class Predictor:
    """Call it with {input name: value} for {output name: value}."""

    def __init__(self, graph: tf.Graph, session: Any, feed_tensors: dict[str, Any], fetch_tensors: dict[str, Any]):
        self.graph = graph
        self.session = session
        self.feed_tensors = feed_tensors
        self.fetch_tensors = fetch_tensors

    def __call__(self, input_dict: Mapping[str, Any]) -> dict[str, Any]:
        if unknown := input_dict.keys() - self.feed_tensors.keys():
            raise ValueError(f"The model has no inputs {sorted(unknown)}. Its inputs are {sorted(self.feed_tensors)}.")
        feed = {self.feed_tensors[name]: value for name, value in input_dict.items() if value is not None}
        return self.session.run(self.fetch_tensors, feed)

    def __repr__(self) -> str:
        return f"Predictor with feed tensors {self.feed_tensors} and fetch_tensors {self.fetch_tensors}"


def from_saved_model(
    export_dir: Any,
    signature_def_key: str | None = None,
    signature_def: Any = None,
    input_names: Mapping[str, str] | None = None,
    output_names: Mapping[str, str] | None = None,
    tags: str | None = None,
    graph: tf.Graph | None = None,
    config: tf.ConfigProto | None = None,
) -> Predictor:
    """Loads a SavedModel. A signature, its key, or tensor names choose the tensors. Commas separate `tags`."""
    if (input_names is None) != (output_names is None):
        raise ValueError("input_names and output_names must be given together.")
    if sum(choice is not None for choice in (signature_def_key, signature_def, input_names)) > 1:
        raise ValueError("Give at most one of signature_def_key, signature_def and input_names.")
    session = tf.Session(graph=graph or tf.Graph(), config=config)
    with session.graph.as_default():
        signatures = tf.saved_model.load(session, (tags or tf.saved_model.SERVING).split(","), export_dir).signature_def
    if input_names is None or output_names is None:
        signature = signature_def or _find_signature(signatures, signature_def_key)
        input_names, output_names = _tensor_names(signature.inputs), _tensor_names(signature.outputs)
    return _make_predictor(session.graph, session, input_names, output_names)


def from_estimator(
    estimator: Any,
    serving_input_receiver_fn: Callable[[], Any],
    output_key: str | None = None,
    graph: tf.Graph | None = None,
    config: tf.ConfigProto | None = None,
) -> Predictor:
    """Builds the estimator's graph for prediction, and restores its latest checkpoint."""
    graph = graph or tf.Graph()
    with graph.as_default():
        receiver = serving_input_receiver_fn()
        outputs = estimator.model_fn(receiver.features, None, "infer", estimator.config).export_outputs
        signature = _find_signature(outputs, output_key).as_signature_def(receiver.receiver_tensors)
        session = tf.train.MonitoredSession(
            tf.train.ChiefSessionCreator(config=config, checkpoint_dir=estimator.model_dir)
        )
    return _make_predictor(graph, session, _tensor_names(signature.inputs), _tensor_names(signature.outputs))


def _find_signature(signatures: Mapping[str, Any], key: str | None) -> Any:
    key = key or tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY
    # The estimators of tf.contrib.learn exported under the second spelling.
    for spelling in (key, f"default_input_alternative:{key}"):
        if spelling in signatures:
            return signatures[spelling]
    raise ValueError(f"The model has no signature {key!r}. Its signatures are {sorted(signatures)}.")


def _tensor_names(tensor_infos: Mapping[str, Any]) -> dict[str, str]:
    return {key: info.name for key, info in tensor_infos.items()}


def _make_predictor(graph: tf.Graph, session: Any, inputs: Mapping[str, str], outputs: Mapping[str, str]) -> Predictor:
    feeds, fetches = ({key: graph.get_tensor_by_name(name) for key, name in each.items()} for each in (inputs, outputs))
    return Predictor(graph, session, feeds, fetches)
