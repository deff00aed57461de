"""Where the names of `tf.contrib.distributions` are."""

from tf1compat.legacy.table import V1, Table, each, modules_in, now_in

_OURS = "tf1compat.legacy.contrib.distributions"
_DISTRIBUTIONS = "tensorflow.contrib.distributions"
_CORE = ".ops.distributions"
_PROBABILITY = f"{_OURS}.from_probability"

_TAKEN_OVER = """
    Autoregressive BatchReshape Binomial Cauchy Chi2 Chi2WithAbsDf ConditionalDistribution
    ConditionalTransformedDistribution Deterministic Geometric HalfNormal Independent InverseGamma
    InverseGammaWithSoftplusConcentrationRate Kumaraswamy Logistic Mixture MixtureSameFamily
    MultivariateNormalDiagPlusLowRank NegativeBinomial Poisson PoissonLogNormalQuadratureCompound QuantizedDistribution
    SeedStream SinhArcsinh TransformedDistribution VectorDeterministic VectorDiffeomixture VectorExponentialDiag
    VectorLaplaceDiag VectorSinhArcsinhDiag WishartCholesky WishartFull assign_log_moving_mean_exp
    assign_moving_mean_variance moving_mean_variance normal_conjugates_known_scale_posterior
    normal_conjugates_known_scale_predictive percentile quadrature_scheme_lognormal_gauss_hermite
    quadrature_scheme_lognormal_quantiles quadrature_scheme_softmaxnormal_gauss_hermite
    quadrature_scheme_softmaxnormal_quantiles
"""
_BIJECTORS = """
    AbsoluteValue Affine AffineLinearOperator AffineScalar BatchNormalization Bijector Chain CholeskyOuterProduct
    ConditionalBijector Exp FillTriangular Gumbel Identity Inline Invert Kumaraswamy MaskedAutoregressiveFlow
    MatrixInverseTriL Ordered Permute PowerTransform RealNVP Reshape ScaleTriL Sigmoid SinhArcsinh SoftmaxCentered
    Softplus Softsign Square TransformDiagonal masked_autoregressive_default_template masked_dense
    real_nvp_default_template
"""
_DEEP_PATHS = """
    autoregressive batch_reshape binomial cauchy chi2 conditional_distribution conditional_transformed_distribution
    deterministic geometric half_normal independent inverse_gamma kumaraswamy logistic mixture mixture_same_family
    moving_stats mvn_diag mvn_diag_plus_low_rank mvn_full_covariance mvn_tril negative_binomial
    normal_conjugate_posteriors onehot_categorical poisson poisson_lognormal quantized_distribution relaxed_bernoulli
    relaxed_onehot_categorical sample_stats seed_stream sinh_arcsinh wishart
"""

TABLE = Table(
    modules={_DISTRIBUTIONS: (*modules_in(_OURS, "multivariate_normal discrete"), f"{V1}.distributions")},
    moved={
        f"{_DISTRIBUTIONS}.bijectors": {name: f"{_PROBABILITY}:bijectors.{name}" for name in _BIJECTORS.split()},
        _DISTRIBUTIONS: now_in(_PROBABILITY, _TAKEN_OVER, auto_correlation="stats.auto_correlation")
        | now_in(f"{_CORE}.beta", "BetaWithSoftplusConcentration")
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
    aliases=each(_DEEP_PATHS, _DISTRIBUTIONS, f"{_DISTRIBUTIONS}.python.ops")
    | {f"{_DISTRIBUTIONS}.python.ops.bijectors": f"{_DISTRIBUTIONS}.bijectors"},
)
