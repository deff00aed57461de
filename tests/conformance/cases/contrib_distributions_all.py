# The distributions and bijectors of contrib that now come from TensorFlow Probability, mixed with the others.
import json
import numpy as np, tensorflow as tf
d = tf.contrib.distributions
b = d.bijectors
f = lambda value: np.array(value, "float32")
normal, two, spd = d.Normal(f([0, 1]), f([1, 2])), f([1, 2]), f([[2, 0.5], [0.5, 1]])
tril, dense = np.linalg.cholesky(spd), tf.linalg.LinearOperatorDiag
distributions = dict(
    Autoregressive=d.Autoregressive(lambda x: d.Independent(d.Normal(x * f([0, 0.5]), 1.0), 1), f([0, 0]), 2),
    BatchReshape=d.BatchReshape(normal, [1, 2]), Binomial=d.Binomial(5.0, probs=0.3), Cauchy=d.Cauchy(0.0, 2.0),
    Chi2=d.Chi2(3.0), Chi2WithAbsDf=d.Chi2WithAbsDf(-3.5), Deterministic=d.Deterministic(1.0), Geometric=d.Geometric(probs=0.3),
    HalfNormal=d.HalfNormal(2.0), Independent=d.Independent(normal, 1), InverseGamma=d.InverseGamma(concentration=3.0, rate=2.0),
    SoftInverseGamma=d.InverseGammaWithSoftplusConcentrationRate(3.0, 2.0), Kumaraswamy=d.Kumaraswamy(2.0, 3.0), Logistic=d.Logistic(0.5, 2.0),
    Mixture=d.Mixture(d.Categorical(probs=[0.3, 0.7]), [d.Normal(0.0, 1.0), d.Logistic(2.0, 0.5)]),
    MixtureSameFamily=d.MixtureSameFamily(d.Categorical(probs=[0.3, 0.7]), normal),
    MixtureOfVectors=d.MixtureSameFamily(d.Categorical(probs=[0.3, 0.7]), d.MultivariateNormalDiag(spd, spd)),
    LowRank=d.MultivariateNormalDiagPlusLowRank(two, two, scale_perturb_factor=f([[1], [0.5]])), NegativeBinomial=d.NegativeBinomial(3.0, probs=0.4),
    Poisson=d.Poisson(2.5), PoissonLogNormal=d.PoissonLogNormalQuadratureCompound(0.0, 0.5), Quantized=d.QuantizedDistribution(normal, -1.0, 3.0),
    SinhArcsinh=d.SinhArcsinh(0.0, 1.0, 0.5, 1.5), Transformed=d.TransformedDistribution(normal, b.Exp()),
    Flow=d.TransformedDistribution(d.Normal(0.0, 1.0), b.Affine(two, scale_tril=tril), event_shape=[2]), VectorDeterministic=d.VectorDeterministic(two),
    Diffeomixture=d.VectorDiffeomixture(f([0.2]), f([1]), d.Normal(0.0, 1.0), [None, two], [dense(two, is_positive_definite=True)] * 2),
    VectorExponential=d.VectorExponentialDiag(-two, two), VectorLaplace=d.VectorLaplaceDiag(two, two), VectorSinh=d.VectorSinhArcsinhDiag(two, two, skewness=0.3),
    WishartFull=d.WishartFull(4.0, spd), WishartCholesky=d.WishartCholesky(4.0, tril),
)
bijectors = dict(
    Affine=b.Affine(two, scale_diag=two), Operator=b.AffineLinearOperator(two, dense(two)), Scalar=b.AffineScalar(1.0, 2.0), Chain=b.Chain([b.Exp(), b.Softplus()]),
    Gumbel=b.Gumbel(0.5, 2.0), Identity=b.Identity(), Invert=b.Invert(b.Exp()), Kumaraswamy=b.Kumaraswamy(2.0, 3.0), Ordered=b.Ordered(), Permute=b.Permute([1, 0]),
    Inline=b.Inline(tf.exp, tf.log, lambda y: -tf.log(y), lambda x: x, forward_min_event_ndims=0), Power=b.PowerTransform(0.5), Reshape=b.Reshape([2, 1], [2]),
    Masked=b.MaskedAutoregressiveFlow(lambda x: (x[..., :1] * f([0, 1]), x[..., :1] * f([0, 0.5]))), RealNVP=b.RealNVP(1, lambda x, n: (x, x / 2)),
    Sigmoid=b.Sigmoid(), SinhArcsinh=b.SinhArcsinh(0.5, 1.5), SoftmaxCentered=b.SoftmaxCentered(), Softsign=b.Softsign(), Square=b.Square(),
)
out = {}
for name, each in distributions.items():
    points = [spd] if "Wishart" in name else [two / 4] if name == "Kumaraswamy" else [two, two + 0.5]
    methods = {"log_prob": lambda: [each.log_prob(x) for x in points], "cdf": lambda: [each.cdf(x) for x in points], "mean": each.mean, "variance": each.variance, "sample": lambda: each.sample(2, seed=1)}
    if any(part in name for part in ("Autoregressive", "Binomial", "ixture", "LogNormal", "Wishart")):
        del methods["sample"]  # a known difference
    if name in ("Flow", "Independent"):
        del methods["mean" if name == "Flow" else "cdf"]  # 1.15 lacked these
    for method, call in methods.items():
        try:
            out[name + " " + method] = call()
        except NotImplementedError:
            pass
for name, each in bijectors.items():
    x = f([[0.2, 0.7]])
    y = each.forward(tf.constant(x)) + 0
    out["bijector " + name] = [y, each.inverse(y), each.forward_log_det_jacobian(x, 1) + tf.zeros([1])]
out["matrices"] = [b.FillTriangular().forward(f([1, 2, 3])), b.ScaleTriL().forward(f([1, 2, 3])), b.CholeskyOuterProduct().forward(tril), b.MatrixInverseTriL().forward(tril), b.TransformDiagonal(b.Exp()).forward(spd)]
out["kl"] = d.kl_divergence(d.Independent(normal, 1), d.Independent(d.Normal(two, two), 1))
out["statistics"] = [d.percentile(f([1, 5, 2, 9]), 30.0), d.auto_correlation(f([1, 5, 2, 9])), d.normal_conjugates_known_scale_posterior(normal, 2.0, tf.constant(3.0), 4).mean()]
out["family"] = tf.constant([isinstance(d.Poisson(1.0), d.Distribution), d.Logistic(0.0, 1.0).reparameterization_type == d.FULLY_REPARAMETERIZED])
with tf.Session() as sess:
    print("RESULT", json.dumps(tf.contrib.framework.nest.map_structure(lambda v: np.asarray(v).tolist(), sess.run(out))))
