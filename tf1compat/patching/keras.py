"""What is patched for Keras."""

PATCHES: dict[str, str] = {
    "tf_keras.src.saving.saving_lib:saving_v3_enabled": "a model saved as NAME.keras is an HDF5 file",
    "tf_keras.src.saving.legacy.saving_utils:try_build_compiled_arguments": (
        "load_model restores the state of a get_updates optimizer"
    ),
    "tf_keras.src.engine.base_layer:Layer.apply": "removed",
    "tf_keras.src.engine.sequential:Sequential.predict_classes": "removed",
    "tf_keras.src.engine.sequential:Sequential.predict_proba": "removed",
    "tf_keras.src.engine.training:Model.to_yaml": "it only raises an error",
    "tf_keras.src.engine.base_layer_v1:Layer.add_update": "it took `inputs`",
}
