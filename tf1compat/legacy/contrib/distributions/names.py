"""Where the names of `tf.contrib.distributions` are."""

from tf1compat.legacy.table import V1, Table, each, modules_in, now_in

_OURS = "tf1compat.legacy.contrib.distributions"
_DISTRIBUTIONS = "tensorflow.contrib.distributions"
_CORE = ".ops.distributions"

TABLE = Table(
    modules={_DISTRIBUTIONS: (*modules_in(_OURS, "multivariate_normal discrete"), f"{V1}.distributions")},
    moved={
        _DISTRIBUTIONS: now_in(f"{_CORE}.beta", "BetaWithSoftplusConcentration")
        | now_in(f"{_CORE}.exponential", "ExponentialWithSoftplusRate")
        | now_in(f"{_CORE}.gamma", "GammaWithSoftplusConcentrationRate")
        | now_in(f"{_CORE}.laplace", "LaplaceWithSoftplusScale")
        | now_in(f"{_CORE}.normal", "NormalWithSoftplusScale")
        | now_in(f"{_CORE}.student_t", "StudentTWithAbsDfSoftplusScale")
        | now_in(
            f"{_CORE}.util",
            """fill_triangular fill_triangular_inverse matrix_diag_transform reduce_weighted_logsumexp softplus_inverse
        tridiag""",
        ),
    },
    aliases=each(
        "mvn_diag mvn_full_covariance mvn_tril onehot_categorical relaxed_bernoulli relaxed_onehot_categorical",
        _DISTRIBUTIONS,
        f"{_DISTRIBUTIONS}.python.ops",
    ),
)
