"""Known differences of the public API."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "The public API"
DIFFERENCES = [
    Difference(
        "`maximum`, `minimum`, `reduce_max` and `sign` pass on a NaN that 1.15 could drop.",
        "Mask it with `tf.where(tf.is_nan(x), ...)`.",
        within("tf tf.math", "maximum minimum reduce_max sign"),
    ),
    Difference(
        "Some of 1.15's NaNs and infinities are finite: `log(sigmoid(x))` far below zero, `cumprod`'s gradient at a "
        "zero, `clip_by_global_norm` with an infinite limit, and in unseeded graphs `norm`'s gradient at zero."
    ),
    Difference(
        "`image.per_image_standardization` returns float32, where 1.15 converted back to the input's type.",
        "Cast the result.",
        within("tf.image", "per_image_standardization"),
    ),
    Difference(
        "`image.non_max_suppression` keeps a box whose overlap equals the threshold, which 1.15 dropped.",
        "Lower the threshold slightly.",
        within("tf.image", "non_max_suppression"),
    ),
    Difference(
        "`divide` of two Python or NumPy numbers returns a tensor, where 1.15 returned a number.",
        "Use `/`.",
        within("tf tf.math", "divide"),
    ),
    Difference(
        "Inner op names differ, such as `dropout/mul_1` in an unseeded graph.", "Name the tensor with `tf.identity`."
    ),
    Difference("`name` is no longer `matmul`'s ninth argument.", "Pass it by keyword."),
    Difference("Names that `tf.compat.v1` gained after 1.15 are visible too.", "Test `tf.__version__`, not `hasattr`."),
    Difference('`sys.modules["tensorflow"]` is TensorFlow 2, and `importlib.reload(tf)` fails.', "Use `import`."),
    Difference(
        "`DNNLinearCombinedEstimator` takes `batch_norm` before `linear_sparse_combiner`.",
        "Pass the latter by name.",
        within("tf.estimator", "DNNLinearCombinedEstimator"),
    ),
]
