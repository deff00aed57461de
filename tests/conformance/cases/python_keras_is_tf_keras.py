"""Which classes of tensorflow.python.keras are the very ones that tf.keras exports, and which are not."""
import importlib
import json
import tensorflow as tf
PRIVATE_NAMES = {
    "layers": "layers:Dense layers:LSTM layers:BatchNormalization layers.core:Dense layers.core:Lambda layers.convolutional:Conv2D layers.recurrent:LSTM layers.recurrent:GRUCell layers.recurrent_v2:LSTM layers.normalization:BatchNormalization layers.normalization_v2:BatchNormalization layers.merge:Add layers.wrappers:Bidirectional layers.embeddings:Embedding engine:Layer engine.base_layer:Layer engine.input_layer:Input",
    "optimizers": "optimizers:Adam optimizers:SGD optimizers:Optimizer optimizers:get optimizer_v2.adam:Adam optimizer_v2.gradient_descent:SGD",
    "initializers": "initializers:RandomNormal initializers:Zeros initializers:get",
    "models": "models:Model models:Sequential models:load_model engine.training:Model engine.sequential:Sequential saving:load_model saving.save:load_model",
    "callbacks": "callbacks:Callback callbacks:TensorBoard callbacks_v1:TensorBoard",
    "backend": "backend:get_session backend:variable",
    "utils": "utils:to_categorical utils.data_utils:Sequence utils.generic_utils:get_custom_objects utils.generic_utils:serialize_keras_object",
}
same = {}
for public, entries in PRIVATE_NAMES.items():
    for entry in entries.split():
        module, name = entry.split(":")
        same[entry] = getattr(importlib.import_module("tensorflow.python.keras." + module), name) is getattr(getattr(tf.keras, public), name)
print("RESULT", json.dumps(same))
