"""Known differences of `tf.contrib`."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "contrib"

UNMEASURED = Difference(
    "This part of `tf.contrib` may build another number of ops than on 1.15. That number seeds the random ops built "
    "after it, so their draws may not be 1.15's.",
    "Give those ops a `seed` of their own, on both versions.",
    noted=True,
)

WEIGHT_DECAY_ORDER = Difference(
    "The weight decay of `contrib.opt` waits for the variable's gradient. On 1.15 the two raced, so a step could "
    "compute its loss and gradients from weights that had already decayed.",
    "Expect differences of the order of `weight_decay` at each step.",
    noted=True,
)

COMPOUND_DRAWS = Difference(
    "With a `seed`, the samples of a mixture, a Wishart or another compound distribution of `contrib.distributions` "
    "are not 1.15's. They have the same distribution.",
    noted=True,
)

DIFFERENCES = [
    COMPOUND_DRAWS,
    UNMEASURED,
    WEIGHT_DECAY_ORDER,
    Difference(
        "Feature columns are not named tuples, and lack `insert_transformed_feature`, `id_tensor` and `weight_tensor`.",
        "Use `transform_features`.",
        error=(
            "AttributeError",
            r"Column\w*' object has no attribute "
            r"'(insert_transformed_feature|(id|weight)_tensor|_replace|_asdict|_fields)'",
        ),
        harmless=True,
    ),
    Difference("`zero_initializer` saves no memory, and `print_op` words its labels differently.", harmless=True),
    Difference(
        "A saved graph cannot be imported if it holds an op of `tf.contrib` other than those of seq2seq, rnn, "
        "cudnn_rnn, resampler, memory_stats and image, or a custom op.",
        "Build the model from its code, and restore the checkpoint.",
        error=("NotFoundError", r"Op type not registered"),
        harmless=True,
    ),
    Difference(
        "`dynamic_decode` always uses growing arrays, so XLA cannot compile it whole.",
        "Leave it uncompiled.",
        harmless=True,
    ),
    Difference(
        "The canned estimators of `contrib.learn` evaluate and predict from an old checkpoint, but cannot resume its "
        "training, because their optimizer slots have other names.",
        "Train in a new `model_dir`.",
        within(
            "tf.contrib.learn",
            """DNNClassifier DNNLinearCombinedClassifier DNNLinearCombinedRegressor DNNRegressor LinearClassifier
            LinearRegressor""",
        ),
        error=(
            "NotFoundError",
            r"Key ((dnn|linear)/\S*/(Adagrad|Adam|Ftrl|Momentum|RMSProp)(_1)?) not found in checkpoint",
        ),
    ),
    Difference(
        "A vocabulary of `contrib.learn` that is pickled under tf1compat loads only under tf1compat.", harmless=True
    ),
]
