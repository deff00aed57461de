"""Known differences of standalone Keras and of `tf.keras`."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "Keras"

STEP_COUNT_RACE = Difference(
    "In Keras 2.2.4, thread timing decides whether the optimizer reads its step count before it is raised. That moves "
    "`decay` by a step, and with recurrent layers it makes Adam's first step 1 or 0.744 times the rate. Timing "
    "also decides whether a gradient sees a later layer's old or new weights. tf1compat always takes one order.",
    "Compare with several of the old runs, not with one.",
    noted=True,
)
STATE_RACE = Difference(
    "In Keras 2.2.4, thread timing decides whether a stateful layer's gradient sees its state from before or after "
    "the batch.",
    "Compare with several of the old runs, not with one.",
    noted=True,
)
WEIGHT_REACHED_TWICE = Difference(
    "In standalone Keras, a weight that a model reaches through two wrappers or inner models takes one step, where "
    "2.2.4 could give it two.",
    noted=True,
)
OWN_COPY_UNUSED = Difference(
    "The project's own Keras is not used, and `import keras` gives the built-in 2.2.4. Only 1.2 to 2.3.1 run here, and "
    "only if no native package has loaded today's Keras first.",
    "Import Keras before such a package, or move your changes to that copy into subclasses.",
    noted=True,
)
COUNT_LOST = Difference(
    "Draws built after `tf.keras`'s `ConvLSTM2D`, a GRU with `implementation=2`, `Ftrl`, or a metric with thresholds "
    "such as `AUC`, are not 1.15's.",
    "Give those draws a `seed` of their own, on both versions.",
    noted=True,
)
STANDALONE_COUNT_LOST = Difference(
    "After a layer of standalone Keras, the draws that take their seed from the graph are not 1.15's. Those of Keras "
    "itself are.",
    "Draw with `keras.backend`, or give each draw a `seed`, on both versions.",
    noted=True,
)

DIFFERENCES = [
    STEP_COUNT_RACE,
    STATE_RACE,
    WEIGHT_REACHED_TWICE,
    OWN_COPY_UNUSED,
    COUNT_LOST,
    STANDALONE_COUNT_LOST,
    Difference(
        "In both Kerases, `summary()`, progress bars and some callbacks' messages have tf-keras's layout.",
        harmless=True,
    ),
    Difference(
        "Models that Keras 2.2.4 pickled do not load; new pickles do.",
        "Save them as `.h5` files.",
        error=("UnpicklingError", r"pickled by Keras 2\.2"),
        harmless=True,
    ),
    Difference(
        "In `tf.keras`, a functional model's class is called `Functional`, a `Sequential` config starts with its "
        "`InputLayer`, and configs have newer keys, so 1.15 cannot load new files.",
        harmless=True,
    ),
    Difference(
        "More arguments of `keras.layers.Layer.add_weight` and `tf.keras.utils.multi_gpu_model` are optional.",
        harmless=True,
    ),
    Difference(
        "`sparse` and `ragged` of `tf.keras.Input` and `InputLayer` default to `None`, which means `False`.",
        harmless=True,
    ),
    Difference(
        "Some arguments of `tf.keras`'s `BatchNormalization` and `LayerNormalization` go through `*args` or "
        "`**kwargs`.",
        harmless=True,
    ),
    Difference(
        "In standalone Keras, the first parameters of `layers.serialize` and `GeneratorEnqueuer` have other names, and "
        "the enqueuer has no `wait_time`.",
        "Pass the first by position, and leave `wait_time` out.",
        within("keras.layers", "serialize") + within("keras.utils keras.utils.data_utils", "GeneratorEnqueuer"),
        error=("TypeError", r"(serialize_keras_object|GeneratorEnqueuer\.__init__)\(\) got an unexpected keyword"),
    ),
]
