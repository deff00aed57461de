"""What is patched for Keras."""

PATCHES: dict[str, str] = {
    "tf_keras.src.saving.saving_lib:saving_v3_enabled": "a model saved as NAME.keras is an HDF5 file",
    "tf_keras.src.saving.legacy.saving_utils:try_build_compiled_arguments": (
        "load_model restores the state of a get_updates optimizer"
    ),
}
