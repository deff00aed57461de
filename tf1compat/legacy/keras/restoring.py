"""Gives the classes of tf-keras the methods, parameters and arithmetic that they had in TensorFlow 1.15."""

import warnings

from tf_keras.api._v1.keras import layers

from tf1compat.legacy.keras import backend, callbacks, layer_arithmetic, losses, methods, optimizers, saving
from tf1compat.legacy.keras.shared_names import API, RENAMED_LOSSES
from tf1compat.legacy.signatures import OldSignature
from tf1compat.patching import add, patch

_GROUPS = OldSignature(newer=("groups",))
_DILATION = OldSignature(newer=("dilation_rate",))
_IMPLEMENTATION = OldSignature(placed={"implementation": ("recurrent_dropout", 1)})
_AXIS = OldSignature(newer=("axis",))
_IGNORE_CLASS = OldSignature(newer=("ignore_class",))
_CLASS_ID = OldSignature(newer=("class_id",))
_OLD_SIGNATURES = {
    "layers:Conv1D": _GROUPS,
    "layers:Conv2D": _GROUPS,
    "layers:Conv3D": _GROUPS,
    "layers:Conv3DTranspose": _DILATION,
    "layers:DepthwiseConv2D": _DILATION,
    "layers:ConvLSTM2D": OldSignature(newer=("return_state",)),
    "layers:GRU": _IMPLEMENTATION,
    "layers:GRUCell": _IMPLEMENTATION,
    "layers:LSTM": _IMPLEMENTATION,
    "layers:LSTMCell": _IMPLEMENTATION,
    "losses:BinaryCrossentropy": _AXIS,
    "losses:CategoricalCrossentropy": _AXIS,
    "losses:SparseCategoricalCrossentropy": _IGNORE_CLASS,
    "losses:KLDivergence": OldSignature(defaults={"name": "kullback_leibler_divergence"}),
    "losses:LogCosh": OldSignature(defaults={"name": "logcosh"}),
    "metrics:SensitivityAtSpecificity": _CLASS_ID,
    "metrics:SpecificityAtSensitivity": _CLASS_ID,
    "metrics:SparseCategoricalCrossentropy": _IGNORE_CLASS,
    "experimental:LinearModel": OldSignature(defaults={"kernel_initializer": "glorot_uniform"}),
}


def install() -> None:
    saving.install()
    layer_arithmetic.install()
    optimizers.install()
    for name, signature in _OLD_SIGNATURES.items():
        patch(f"{API}.{name}.__init__", "its parameters had another order or default", signature.restore)
    add("tf_keras.src.engine.base_layer:Layer.apply", "it was removed", methods.apply)
    add("tf_keras.src.engine.sequential:Sequential.predict_classes", "it was removed", methods.predict_classes)
    add("tf_keras.src.engine.sequential:Sequential.predict_proba", "it was removed", methods.predict_proba)
    patch("tf_keras.src.engine.training:Model.to_yaml", "today's only raises an error", lambda _: methods.to_yaml)
    patch("tf_keras.src.engine.base_layer_v1:Layer.add_update", "it took `inputs`", methods.taking_inputs)
    patch(
        "tf_keras.src.engine.functional:Functional._get_node_attribute_at_index",
        "a model's own graph was its node 0",
        methods.counting_own_graph,
    )
    patch(
        "tf_keras.src.layers.rnn.base_rnn:RNN.build",
        "the names of its weights left out the cell",
        methods.building_cells_in_own_scope,
    )
    patch(
        "tf_keras.src.layers.rnn.stacked_rnn_cells:StackedRNNCells.build",
        "the names of its weights left out the cell",
        methods.building_cells_in_own_scope,
    )
    patch(
        "tf_keras.src.utils.generic_utils:to_snake_case",
        "layers had other default names",
        methods.splitting_before_numbered_letters,
    )
    for name in ("GRU", "GRUCell", "LSTM", "LSTMCell"):
        add(
            f"tf_keras.src.layers.rnn:{name}",
            "a saved layer loads as the v1 class, whenever tf-keras was imported",
            getattr(layers, name),
        )
    patch(
        "tf_keras.src.utils.losses_utils:apply_valid_mask",
        "masked steps counted in the mean of a loss",
        lambda _: losses.weights_with_mask,
    )
    patch("tf_keras.src.losses:Loss.__call__", "a loss did not look for a mask", losses.ignoring_masks)
    patch("tf_keras.src.losses:LossFunctionWrapper.call", "it squeezed no axis", lambda _: losses.call_as_given)
    patch("tf_keras.src.losses:huber", "the class Huber weighted and summed each element", lambda _: losses.huber)
    for name in ("SensitivityAtSpecificity", "SpecificityAtSensitivity"):
        patch(
            f"tf_keras.src.metrics:{name}._find_max_under_constraint",
            "it took the threshold nearest to its value",
            lambda _: losses.at_nearest_threshold,
        )
    patch(
        "tf_keras.src.callbacks:ModelCheckpoint.on_train_batch_end",
        "save_freq counted samples",
        lambda _: callbacks.save_after_samples,
    )
    patch(
        "tf_keras.src.backend:_get_logits",
        "a cross-entropy went back to the logits only of its own activation",
        lambda _: losses.logits_behind,
    )
    patch(
        "tf_keras.src.engine.training_utils_v1:MetricsAggregator.create",
        "the mean of the loss was a float64",
        lambda _: losses.start_sums,
    )
    patch(
        "tf_keras.src.backend:batch_dot",
        "the Dot layer took all leading axes for batch axes",
        lambda _: backend.batch_dot,
    )
    for name, source in RENAMED_LOSSES.items():
        for module in ("losses", "metrics"):
            add(
                f"tf_keras.src.{module}:{name}",
                "this string named a function with another name or sign",
                getattr(losses, source.partition(":")[2]),
            )
    # tf-keras gives this warning for every old initializer, since those lack a base class that came after 1.15.
    warnings.filterwarnings("ignore", r"The `keras\.\w+\.serialize\(\)` API should only be used")
