"""Known differences of standalone Keras and of `tf.keras`."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "Keras"
DIFFERENCES = [
    Difference("In both Kerases, `summary()`, progress bars and some callbacks' messages have tf-keras's layout."),
    Difference(
        "In standalone Keras, a weight that a model reaches through two wrappers or inner models takes one step, where "
        "2.2.4 could give it two."
    ),
    Difference("A copy of Keras inside your project is not used: `import keras` always gives tf1compat's."),
    Difference("Models that Keras 2.2.4 pickled do not load; new pickles do.", "Save them as `.h5` files."),
    Difference(
        "`tf.keras`'s `ModelCheckpoint(save_freq=N)` counts batches, where 1.15 counted samples.",
        "Divide N by the batch size.",
        within("tf.keras.callbacks", "ModelCheckpoint"),
    ),
    Difference(
        "In `tf.keras`, a functional model's class is called `Functional`, a `Sequential` config starts with its "
        "`InputLayer`, and configs have newer keys, so 1.15 cannot load new files."
    ),
    Difference("More arguments of `keras.layers.Layer.add_weight` and `tf.keras.utils.multi_gpu_model` are optional."),
    Difference("`sparse` and `ragged` of `tf.keras.Input` and `InputLayer` default to `None`, which means `False`."),
    Difference(
        "Some arguments of `tf.keras`'s `BatchNormalization` and `LayerNormalization` go through `*args` or `**kwargs`."
    ),
    Difference(
        "In standalone Keras, the first parameters of `layers.serialize` and `GeneratorEnqueuer` have other names, and "
        "the enqueuer has no `wait_time`.",
        "Pass the first by position, and leave `wait_time` out.",
        within("keras.layers", "serialize") + within("keras.utils keras.utils.data_utils", "GeneratorEnqueuer"),
    ),
]
