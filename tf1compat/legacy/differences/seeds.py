"""Known differences of random draws. docs/seeds.md explains the op count that most of them are about."""

from tf1compat.legacy.differences.difference import Condition, Difference, within

TITLE = "Random seeds"

_SEEDED = (Condition.SEEDED,)
_LATER_DRAWS = "That number seeds the random ops built afterwards, so their draws may not be 1.15's."
_OWN_SEEDS = "Give those ops a `seed` of their own, on both versions."

SEED_SET_LATE = Difference(
    "The graph's seed is set after ops that 1.15 may have counted differently, so the draws built from here on may "
    "not be 1.15's.",
    "Set the seed before building anything, on both versions.",
    noted=True,
)
RARE_FUNCTION = Difference(
    "A few rare functions or uses of one, and object-based checkpoints, build another number of ops than on 1.15. "
    + _LATER_DRAWS,
    _OWN_SEEDS,
    within("tf.linalg", "expm") + within("tf.signal", "fftshift ifftshift"),
    _SEEDED,
    noted=True,
)
RARE_GRADIENT = Difference(
    f"A few rare gradients, such as that of `svd`, build another number of ops than on 1.15. {_LATER_DRAWS}",
    _OWN_SEEDS,
    within("tf tf.linalg", "svd"),
    _SEEDED,
    noted=True,
)
RARE_FAMILY = Difference(
    "Ragged tensors, linear operators, distribution strategies, `vectorized_map` and random generators build another "
    f"number of ops than on 1.15. {_LATER_DRAWS}",
    _OWN_SEEDS,
    noted=True,
)
LOOP_IN_A_FUNCTION = Difference(
    "A draw in a loop that is itself in a function, such as that of `Dataset.map`, has another seed than on 1.15.",
    "Give it a `seed` of its own, on both versions.",
    noted=True,
)
UNFUSED_SHUFFLE = Difference(
    "A seeded `shuffle(...).repeat()` in eager code or inside a function gives the order that 1.15 gave after fusing "
    "the two, which it did not do for this kind of iterator.",
    "Put `prefetch(1)` between the two to get the unfused order on both versions.",
    noted=True,
)
OVERLAPPING_DRAWS = Difference(
    "The iterations of `map_fn` overlap, so thread timing decides which element gets which draws, on 1.15 too.",
    "Pass `parallel_iterations=1`, on both versions.",
    noted=True,
)
OTHER_BOXES = Difference(
    "`image.sample_distorted_bounding_box` gives other boxes from the same seeds, since its kernel has changed.",
    "Compare averages over several seeds, not single runs.",
    within("tf.image", "sample_distorted_bounding_box"),
    _SEEDED,
    noted=True,
)

DIFFERENCES = [
    SEED_SET_LATE,
    RARE_FUNCTION,
    RARE_GRADIENT,
    RARE_FAMILY,
    LOOP_IN_A_FUNCTION,
    UNFUSED_SHUFFLE,
    OVERLAPPING_DRAWS,
    OTHER_BOXES,
]
