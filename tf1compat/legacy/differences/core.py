"""Known differences of the public API."""

from tf1compat.legacy.differences.difference import Difference, within

TITLE = "The public API"

SATURATED_LOGARITHM = Difference(
    "The logarithm of a saturated float32 `sigmoid`, `tanh` or `softplus` differs, or its gradient does. 1.15 "
    "rounded those to about 1e-7, and so gave `log(sigmoid(-20))` as minus infinity.",
    "`tf.log_sigmoid`, a loss on logits, or float64 gives the same on both.",
    noted=True,
)
IMPORTED_NAN = Difference(
    "In a graph imported from a file, `maximum`, `minimum`, `reduce_max`, `reduce_min` and `sign` pass on a NaN that "
    "1.15 could drop.",
    "If 1.15 gave no NaN, build the graph from its source and restore the checkpoint.",
    noted=True,
)
UNUSUAL_CLIPPING_LIMIT = Difference(
    "Clipping to an infinite norm leaves the values as they are, where 1.15 gave NaN. `clip_by_norm` with a negative "
    "limit gives zeros, where 1.15 flipped the signs.",
    "Use a large, finite limit.",
    noted=True,
)
WEIGHTS_SUM_TO_ZERO = Difference(
    "`weighted_moments`, and a weighted `embedding_lookup_sparse`, give 0 where the weights sum to zero, as in an "
    "empty row. 1.15 gave NaN.",
    "Give each row a weight above zero.",
    within("tf.nn", "weighted_moments"),
    noted=True,
)
STANDARDIZED_INTEGERS = Difference(
    "`image.per_image_standardization` of integers returns float32, as 1.14 did. 1.15 converted the result back to "
    "the integer type.",
    "Cast the image to float32 first, to get the same on both.",
    within("tf.image", "per_image_standardization"),
    noted=True,
)
TIED_BOXES = Difference(
    "`image.non_max_suppression` takes boxes with equal scores in order of index. 1.15 took them in another order, so "
    "it could keep other boxes.",
    "Make the scores distinct.",
    within("tf.image", "non_max_suppression"),
    noted=True,
)
SHIFTED_WINDOWS = Difference(
    "A 3-D convolution, pool or `extract_volume_patches` with `SAME` padding can read other elements than on 1.15 if "
    "its window is two or more smaller than its stride.",
    "Use `VALID` padding, after `tf.pad` on any axis that needs it.",
    noted=True,
)
EAGER_ONEDNN = Difference(
    "In eager mode, the fast kernels of oneDNN can hide a NaN, pick one of a 3-D pool's equal maxima, or fail on an "
    "empty batch or a deep 3-D filter.",
    "Set `TF_ENABLE_ONEDNN_OPTS=0`, as `tf1compat run` does if it finds eager mode in a project's source.",
    noted=True,
)
NO_GPU = Difference(
    "This code asks for a GPU, and there is none, so it runs on the CPU. Results differ from a GPU's by rounding, and "
    "in the masks of cuDNN's dropout. `memory_stats` reports the process's memory.",
    noted=True,
)
PYTHON_SUBPROCESS = Difference(
    "A Python that the script starts as a command is not activated, so it gets TensorFlow 2 and is not watched.",
    "Use `tf1compat exec python SCRIPT` in place of `tf1compat run SCRIPT`.",
    noted=True,
)

_TF1_ONLY = "Session|ConfigProto|get_default_graph|get_variable|logging|placeholder|set_random_seed|variable_scope"

DIFFERENCES = [
    SATURATED_LOGARITHM,
    IMPORTED_NAN,
    UNUSUAL_CLIPPING_LIMIT,
    WEIGHTS_SUM_TO_ZERO,
    STANDARDIZED_INTEGERS,
    TIED_BOXES,
    SHIFTED_WINDOWS,
    EAGER_ONEDNN,
    NO_GPU,
    PYTHON_SUBPROCESS,
    Difference(
        "Without a GPU, NCCL's ops in a saved graph do not run, nor do channels-first or cuDNN ops in eager mode or "
        "inside the functions of a saved graph.",
        "Build the model from its code in graph mode, and restore the checkpoint.",
        error=("OpError", r"(?i)support.{0,40}(NHWC|NDHWC|Op '(Nccl|Cudnn))"),
        harmless=True,
    ),
    Difference(
        "`math.reduce_variance` refuses integers.",
        "Cast them to a float type. 1.15 truncated the mean and the result.",
        within("tf.math", "reduce_variance"),
        error=("TypeError", r"Input must be either real or complex"),
        harmless=True,
    ),
    Difference(
        "No gradient can be taken through the weights of `bincount`.",
        "Use `tf.unsorted_segment_sum(weights, values, length)`.",
        within("tf tf.math", "bincount"),
        error=("LookupError", r"op type: DenseBincount"),
        harmless=True,
    ),
    Difference(
        "The ops inside some of TensorFlow's functions, such as `clip_by_norm`, have other names than on 1.15.",
        "If the missing name is one of those, name the tensor with `tf.identity`.",
        error=("Exception", r"The name '[^']*/[^']*' refers to (a Tensor which does not exist|an Operation not in)"),
        harmless=True,
    ),
    Difference(
        '`sys.modules["tensorflow"]` is TensorFlow 2, which is also what a package marked as native gets.',
        "Use `import tensorflow`, and do not mark a TensorFlow 1 package as native.",
        error=("AttributeError", rf"module 'tensorflow' has no attribute '({_TF1_ONLY})'"),
        harmless=True,
    ),
    Difference(
        "`importlib.reload(tf)` fails.",
        "Remove the call. `tf.reset_default_graph()` gives a new graph.",
        error=("ImportError", r"module tensorflow not in sys\.modules"),
        harmless=True,
    ),
    Difference(
        "Names that `tf.compat.v1` and its classes gained after 1.15 are visible too, and calls that only later "
        "releases accept work.",
        "Test `tf.__version__`, not `hasattr`.",
        harmless=True,
    ),
]
