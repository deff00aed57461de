"""The code behind `tf.contrib` whose op counts are 1.15's. tests/goldens/seed_contrib_counts.txt measures it."""

from tf1compat.legacy.table import modules_in

_OURS = "tf1compat.legacy.contrib"

# Where that code is. Whatever else in these packages builds an op loses the count.
PACKAGES = (f"{_OURS}.", "tf_slim.")

MODULES = frozenset(
    modules_in(_OURS, "seeds.unmeasured")
    + modules_in("tf_slim", "learning training.training ops.arg_scope ops.variables")
    + modules_in("tf_slim.layers", "initializers layers normalization optimizers regularizers utils")
)

# The measured functions and methods of the other modules.
FUNCTIONS = {f"{_OURS}.layers.embeddings": ["embed_sequence"]}
