"""What is patched for Keras."""

_CLASSES = {
    "layers": "Conv1D Conv2D Conv3D Conv3DTranspose DepthwiseConv2D ConvLSTM2D GRU GRUCell LSTM LSTMCell",
    "losses": "BinaryCrossentropy CategoricalCrossentropy SparseCategoricalCrossentropy KLDivergence LogCosh",
    "metrics": "SensitivityAtSpecificity SpecificityAtSensitivity SparseCategoricalCrossentropy",
    "experimental": "LinearModel",
}
# "module:class" -> its target.
CONSTRUCTORS = {
    f"{module}:{name}": f"tf_keras.api._v1.keras.{module}:{name}.__init__"
    for module, names in _CLASSES.items()
    for name in names.split()
}
_RENAMED_LOSSES = "logcosh kullback_leibler_divergence kld KLD cosine cosine_proximity cosine_similarity"

PATCHES: dict[str, str] = {
    # Files
    "tf_keras.src.saving.saving_lib:saving_v3_enabled": "a model saved as NAME.keras is an HDF5 file",
    "tf_keras.src.saving.saving_api:save_weights": "NAME.weights.h5 has the format of any other .h5 file",
    "tf_keras.src.saving.saving_api:load_weights": "the same",
    "tf_keras.src.saving.legacy.saving_utils:try_build_compiled_arguments": (
        "load_model restores the state of a get_updates optimizer"
    ),
    "tf_keras.src.utils.generic_utils:func_load": "a saved Lambda may hold the bytecode of Python 3.7",
    "tf_keras.src.layers.core.lambda_layer:Lambda._parse_function_from_config": "its function is legacy code",
    "tf_keras.src.engine.training:Model.save": "its third parameter was include_optimizer",
    "tf_keras.src.engine.training:Model.to_yaml": "it only raises an error",
    "tf_keras.src.layers.rnn.base_rnn:RNN.build": "the names of its weights leave out the cell",
    "tf_keras.src.layers.rnn.stacked_rnn_cells:StackedRNNCells.build": "the same",
    "tf_keras.src.utils.generic_utils:to_snake_case": "layers get the default names that they had",
    **{
        f"tf_keras.src.layers.rnn:{name}": "files load as the v1 class, also if tf-keras was imported before activation"
        for name in ("GRU", "GRUCell", "LSTM", "LSTMCell")
    },
    # Methods and parameters
    "tf_keras.src.engine.base_layer:Layer.apply": "removed",
    "tf_keras.src.engine.sequential:Sequential.predict_classes": "removed",
    "tf_keras.src.engine.sequential:Sequential.predict_proba": "removed",
    "tf_keras.src.engine.base_layer_v1:Layer.add_update": "it took `inputs`",
    "tf_keras.src.engine.functional:Functional._get_node_attribute_at_index": "a model's own graph is its node 0",
    **dict.fromkeys(CONSTRUCTORS.values(), "its parameters had another order or default"),
    "tf_keras.src.backend:_SESSION": "once standalone Keras is in use, all threads share its session",
    # Arithmetic
    "tf_keras.src.utils.losses_utils:apply_valid_mask": "masked steps count in the mean of a loss",
    "tf_keras.src.backend:_get_logits": "a cross-entropy goes back to the logits only of its own activation",
    "tf_keras.src.engine.training_utils_v1:MetricsAggregator.create": "the mean of the loss is a float64",
    "tf_keras.src.backend:batch_dot": "the Dot layer takes all leading axes for batch axes",
    **{
        f"tf_keras.src.{module}:{name}": "this string gives the function of 1.15, with its name and sign"
        for module in ("losses", "metrics")
        for name in _RENAMED_LOSSES.split()
    },
}
