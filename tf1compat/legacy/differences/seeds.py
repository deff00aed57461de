"""Known differences of random draws. docs/seeds.md explains the op count that most of them are about."""

from collections.abc import Mapping

from tf1compat.legacy.differences.difference import Condition, Difference, within

TITLE = "Random seeds"

_SEEDED = (Condition.SEEDED,)
_ALL = "static resource dynamic unknown variables loop"
_ALL_WITH_A_BATCH = "static dynamic unknown variables loop"
_EMBEDDED = "features(ids, column.embedding_column(column.categorical_column_with_{}, 2))"


def _gap(
    after: str, names: tuple[str, ...], examples: Mapping[str, str], only_if: tuple[Condition, ...] = _SEEDED
) -> Difference:
    """A place where our count of 1.15's ops goes wrong."""
    return Difference(f"Draws built after {after} are not 1.15's.", names=names, only_if=only_if, examples=examples)


def _gap_in_a_loop(after: str, names: tuple[str, ...], examples: Mapping[str, str]) -> Difference:
    return _gap(f"{after} in a loop", names, examples, (Condition.SEEDED, Condition.HAS_LOOP))


SEED_SET_LATE = Difference(
    "The graph's seed is set after ops that 1.15 may have counted differently, so the draws built from here on may "
    "not be 1.15's.",
    "Set the seed before building anything, on both versions.",
    noted=True,
)

RARE_FUNCTION = Difference("rare", noted=True)
RARE_GRADIENT = Difference("g")
RARE_FAMILY = Difference("f")
LOOP_IN_A_FUNCTION = Difference("l")
_OP_COUNT = [
    SEED_SET_LATE,
    _gap("`batch_gather`", within("tf", "batch_gather"), {"tf.batch_gather(x, ids[:, None])": _ALL_WITH_A_BATCH}),
    _gap("`repeat`", within("tf", "repeat"), {"tf.repeat(x, 2, 0)": _ALL_WITH_A_BATCH}),
    _gap(
        "`sparse_transpose`",
        within("tf", "sparse_transpose") + within("tf.sparse", "transpose"),
        {"tf.sparse_transpose(sparse()).values": "static"},
    ),
    _gap("`nn.swish`", within("tf.nn", "swish silu"), {"tf.nn.swish(x)": _ALL_WITH_A_BATCH}),
    _gap(
        "`image.decode_image` with `channels`",
        within("tf.image tf.io", "decode_image"),
        {"tf.image.decode_image(tf.placeholder(tf.string), 3)": "static"},
    ),
    _gap(
        "`train.polynomial_decay`",
        within("tf.train", "polynomial_decay"),
        {"tf.train.polynomial_decay(0.1, n, 10)": "static"},
    ),
    _gap(
        "`FtrlOptimizer`",
        within("tf.train", "FtrlOptimizer"),
        {"train(tf.train.FtrlOptimizer(0.1))": "static resource"},
    ),
    _gap(
        "`reduce_logsumexp` or `reduce_std` over a whole variable",
        within("tf tf.math", "reduce_logsumexp") + within("tf.math", "reduce_std"),
        {"tf.reduce_logsumexp(x)": "variables", "tf.math.reduce_std(x)": "variables"},
    ),
    _gap("`einsum` on an unknown rank", within("tf tf.linalg", "einsum"), {"tf.einsum('ij->ji', x)": "unknown"}),
    _gap(
        "`central_crop` or `resize_image_with_crop_or_pad` on an unknown size",
        within("tf.image", "central_crop resize_image_with_crop_or_pad resize_with_crop_or_pad"),
        {
            "tf.image.resize_image_with_crop_or_pad(img[0], 8, 8)": "unknown",
            "tf.image.central_crop(img[0], 0.5)": "unknown",
        },
    ),
    _gap(
        "the gradient of `atan2`, `xlogy` or `cumprod`",
        within("tf tf.math", "atan2 cumprod") + within("tf.math", "xlogy"),
        {
            "tf.atan2(x, y)": _ALL_WITH_A_BATCH,
            "tf.math.xlogy(x, y)": _ALL_WITH_A_BATCH,
            "tf.cumprod(x, 1)": _ALL_WITH_A_BATCH,
        },
    ),
    _gap(
        "the gradient of `dynamic_stitch`",
        within("tf", "dynamic_stitch"),
        {"tf.dynamic_stitch([ids], [x])": _ALL_WITH_A_BATCH},
    ),
    _gap(
        "the gradient of `clip_by_global_norm`'s results",
        within("tf", "clip_by_global_norm"),
        {
            "tf.clip_by_global_norm([x, y], 1.0)[0]": _ALL_WITH_A_BATCH,
            "tf.clip_by_global_norm([x], s)[0]": _ALL_WITH_A_BATCH,
            "tf.clip_by_global_norm([x], 5)[0]": _ALL_WITH_A_BATCH,
        },
    ),
    _gap(
        "the gradient of `matrix_determinant`, `svd` or `self_adjoint_eig`",
        within("tf", "matrix_determinant self_adjoint_eig svd") + within("tf.linalg", "det eigh svd"),
        {"tf.matrix_determinant(w)": "static", "tf.svd(w)[0]": "static", "tf.self_adjoint_eig(w)[0]": "static"},
    ),
    _gap(
        "the gradient of `random_gamma` or `Beta.sample`",
        within("tf", "random_gamma")
        + within("tf.random", "gamma")
        + within("tf.distributions tf.contrib.distributions", "Beta"),
        {"tf.random_gamma([2], b, 2.0)": "static", "tf.distributions.Beta(x, y).sample()": _ALL_WITH_A_BATCH},
    ),
    _gap(
        "the gradient of a `gather` from a `maximum`", (), {"tf.gather(tf.maximum(x, y), ids)": "dynamic unknown loop"}
    ),
    _gap(
        "the gradient of a partitioned or sparse embedding lookup",
        within("tf.nn", "embedding_lookup_sparse") + within("tf.feature_column", "embedding_column"),
        {
            "tf.nn.embedding_lookup([w, w], ids)": _ALL_WITH_A_BATCH,
            "tf.nn.embedding_lookup_sparse(w, tf.cast(sparse(), tf.int64), None)": "static",
            _EMBEDDED.format("identity('a', 4)"): "static dynamic",
            _EMBEDDED.format("hash_bucket('a', 4, tf.int32)"): "static dynamic",
        },
    ),
    _gap_in_a_loop(
        "`slice_input_producer`",
        within("tf.train", "slice_input_producer"),
        {"tf.train.slice_input_producer([x, y])": "loop"},
    ),
    _gap_in_a_loop(
        "the gradient of `sign`, `where_v2` or `conv3d`",
        within("tf tf.math", "sign") + within("tf", "where_v2") + within("tf.nn tf.layers", "conv3d"),
        {
            "tf.sign(x)": "loop",
            "tf.where_v2(x > 0, x, 0.0)": "loop",
            "tf.nn.conv3d(img[None], k[None], [1] * 5, 'SAME')": "loop",
            "tf.layers.conv3d(img[:, None], 2, 1)": "loop",
        },
    ),
    _gap_in_a_loop(
        "the gradient of a dense softmax cross-entropy",
        within("tf.nn", "sampled_softmax_loss softmax_cross_entropy_with_logits softmax_cross_entropy_with_logits_v2")
        + within("tf.losses", "softmax_cross_entropy"),
        {
            "tf.nn.softmax_cross_entropy_with_logits(labels=y, logits=x)": "loop",
            "tf.nn.softmax_cross_entropy_with_logits_v2(labels=y, logits=x)": "loop",
            "tf.nn.softmax_cross_entropy_with_logits_v2(labels=seq, logits=seq)": "loop",
            "tf.nn.sampled_softmax_loss(w, b, ids[:, None], x, 2, 4)": "loop",
            "tf.losses.softmax_cross_entropy(y, x)": "loop",
            "tf.losses.softmax_cross_entropy(y, x, label_smoothing=0.1)": "loop",
        },
    ),
    _gap_in_a_loop(
        "the gradient of a `gather` from a sum, or along another axis than the first,",
        within("tf", "gather"),
        {
            "tf.gather(x, ids, axis=1)": "loop",
            "tf.gather(x, ids, batch_dims=1, axis=1)": "loop",
            "tf.gather(x + b, ids)": "loop",
            "tf.gather(seq, ids, axis=2)": "loop",
            "tf.gather(seq, ids, axis=-1)": "loop",
        },
    ),
    _gap_in_a_loop(
        "the gradient of a slice by a 64-bit index, or a second derivative of ReLU,",
        (),
        {
            "x[tf.to_int64(n)]": "loop",
            "x[:, tf.to_int64(n)]": "loop",
            "x[1:tf.to_int64(n)]": "loop",
            "tf.gradients(tf.nn.relu(x @ w + b) @ w, x)[0]": "loop",
            "tf.gradients(tf.nn.leaky_relu(tf.nn.conv2d(img, k, [1] * 4, 'SAME')), img)[0]": "loop",
        },
    ),
]

UNFUSED_SHUFFLE = Difference(
    "This iterator's pipeline has a seeded `shuffle(...).repeat()` in eager code or inside a function. Its order is the "
    "one that 1.15 gave after fusing the two, which it did not do for such an iterator.",
    "Put `prefetch(1)` between the two to get the unfused order on both versions.",
    noted=True,
)

_ORDER_OF_DRAWS = [
    UNFUSED_SHUFFLE,
    Difference(
        "Iterations of `while_loop`, `dynamic_rnn` and `map_fn` overlap, so thread timing decides which gets which "
        "draws, on 1.15 too. tf1compat makes draws of a static shape in order of iteration. 1.15 mostly did the same "
        "in a `dynamic_rnn` of up to 32 steps, but not in `map_fn`.",
        "With `parallel_iterations=1` the two agree.",
        within("tf", "map_fn while_loop") + within("tf.nn", "dynamic_rnn"),
        _SEEDED,
    ),
    Difference(
        "`image.sample_distorted_bounding_box` gives other boxes from the same seeds, since its kernel has changed.",
        names=within("tf.image", "sample_distorted_bounding_box"),
    ),
]

DIFFERENCES = [*_OP_COUNT, *_ORDER_OF_DRAWS]
