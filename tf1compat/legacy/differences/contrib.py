"""Known differences of `tf.contrib`."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "contrib"

UNMEASURED = Difference(
    "This part of `tf.contrib` may build another number of ops than on 1.15. That number seeds the random ops built "
    "after it, so their draws may not be 1.15's.",
    "Give those ops a `seed` of their own, on both versions.",
    noted=True,
)

DIFFERENCES = [
    UNMEASURED,
    Difference(
        "Feature columns are not named tuples, and lack `insert_transformed_feature`, `id_tensor` and `weight_tensor`.",
        "Use `transform_features`.",
        error=(
            "AttributeError",
            r"Column\w*' object has no attribute '(insert_transformed_feature|(id|weight)_tensor)'",
        ),
    ),
    Difference("slim's `inception_v3` takes `create_aux_logits` before `scope`.", "Pass `scope` by name."),
    Difference("`tf_slim.assign_from_checkpoint` fails on partitioned variables.", "Use `tf.contrib.slim`'s."),
    Difference(
        "`zero_initializer` saves no memory, and `print_op` words its labels differently.",
        names=within("tf.contrib.framework tf.contrib.slim", "zero_initializer"),
    ),
    Difference(
        "A saved graph with seq2seq's `GatherTree` op cannot be imported.",
        "Build the model from its code, and restore the checkpoint.",
        error=("Exception", r"not registered 'GatherTree'|KeyError: 'GatherTree'"),
    ),
    Difference("`dynamic_decode` always uses growing arrays, so XLA cannot compile it whole.", "Leave it uncompiled."),
    Difference("The weight decay of `contrib.opt` waits for the variable's gradient. On 1.15 the two raced."),
    Difference(
        "The canned estimators of `contrib.learn` evaluate and predict from an old checkpoint, but cannot resume its "
        "training, because their optimizer slots have other names."
    ),
    Difference("A vocabulary of `contrib.learn` that is pickled under tf1compat loads only under tf1compat."),
]
