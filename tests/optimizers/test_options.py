"""Each option against a NumPy transcription of its formula."""

import numpy as np
import pytest
import tensorflow.compat.v1 as tf

from tests.optimizers.problem import START, Model, Run, flat, gradients, make
from tf1compat import optimizers

LR, STEPS = 0.02, 12


def rho_and_rectifier(t, beta2):
    limit = 2 / (1 - beta2) - 1
    rho = limit - 2 * t * beta2**t / (1 - beta2**t)
    return rho, np.sqrt(max((rho - 4) * (rho - 2) * limit / ((limit - 4) * (limit - 2) * rho), 0))


def in_numpy(kind, rate=lambda t: LR, gradient=lambda g, w: g, shrink=lambda w: 0, amsgrad=False):
    """RAdam with beta2 = 0.9; or Adam, which SWATS is while it does not switch."""
    weights = [each.copy() for each in START]
    averages = [np.zeros((3, *each.shape)) for each in START]
    for t in range(1, STEPS + 1):
        rho, rectifier = rho_and_rectifier(t, 0.9) if kind == "RAdam" else (np.inf, 1)
        for w, g, (m, v, v_max) in zip(weights, gradients(*weights), averages, strict=True):
            g = gradient(g, w)
            m[:], v[:] = 0.9 * m + 0.1 * g, 0.9 * v + 0.1 * g**2
            v_max[:] = np.maximum(v_max, v) if amsgrad else v
            adaptive = rectifier * np.sqrt(1 - 0.9**t) / (np.sqrt(v_max) + 1e-8) if rho > 5 else 1
            w -= rate(t) * (shrink(w) * w + adaptive * m / (1 - 0.9**t))
    return flat(weights)


OPTIONS = {
    "warm-up": ({"warmup_steps": 4}, {"rate": lambda t: LR * min(t / 4, 1)}),
    "decay": ({"decay": 0.5}, {"rate": lambda t: LR / (1 + 0.5 * (t - 1))}),
    "function": ({"learning_rate": lambda: LR / 2}, {"rate": lambda t: LR / 2}),
    "schedule": ({"learning_rate": lambda n: LR / tf.cast(n + 1, tf.float64)}, {"rate": lambda t: LR / t}),
    "amsgrad": ({"amsgrad": True, "learning_rate": 0.05}, {"amsgrad": True, "rate": lambda t: 0.05}),
    "exclusion": (
        {"weight_decay": 0.5, "exclude_from_weight_decay": ["^b$"]},
        {"gradient": lambda g, w: g + 0.5 * w * (w.ndim == 2)},
    ),
    "decoupled": (
        {"weight_decay": 0.5, "decoupled_weight_decay": True, "exclude_from_weight_decay": "W"},
        {"shrink": lambda w: 0.5 * (w.ndim == 1)},
    ),
    "centralization": (
        {"gradient_centralization": True},
        {"gradient": lambda g, w: g - g.mean(0) if g.ndim == 2 else g},
    ),
}


@pytest.mark.parametrize(("kind", "form"), [("RAdam", "minimize"), ("RAdam", "groups"), ("SWATS", "get_updates")])
@pytest.mark.parametrize("option", OPTIONS)
def test_option_follows_its_formula(kind, form, option):
    given, formula = OPTIONS[option]
    hyper = {"learning_rate": LR, "beta2": 0.9, "epsilon": 1e-8} | ({"tolerance": 0} if kind == "SWATS" else {}) | given
    expected = in_numpy(kind, **formula)
    assert np.abs(expected - in_numpy(kind)).max() > 1e-4
    np.testing.assert_allclose(Run(lambda: make(kind, form, **hyper), form).train(STEPS), expected, atol=1e-10)


def test_the_rate_can_be_fed_or_follow_the_global_step():
    with tf.Graph().as_default(), tf.Session() as session:
        model, step, fed = Model(resource=False), tf.train.create_global_step(), tf.placeholder(tf.float64, [])
        train_op = optimizers.RAdamOptimizer(tf.train.exponential_decay(fed, step, 1, 0.5), beta2=0.9).minimize(
            model.loss, step
        )
        session.run(tf.global_variables_initializer())
        for t in range(1, STEPS + 1):
            session.run(train_op, {fed: LR * t})
        weights = flat(session.run(model.variables))
    np.testing.assert_allclose(weights, in_numpy("RAdam", rate=lambda t: LR * t / 2 ** (t - 1)), atol=1e-10)


def test_radams_diagnostics_are_exact_beside_float32_weights():
    run = Run(lambda: optimizers.RAdamOptimizer(LR, beta2=0.9999), dtype=tf.float32)
    for t in range(1, STEPS):
        rho, rectifier = rho_and_rectifier(t, 0.9999)
        rectifier = rectifier if rho > 5 else 1
        assert run.step(t) == pytest.approx({"rho": rho, "rectifier": rectifier, "effective_lr": LR * rectifier})


@pytest.mark.parametrize("form", ["minimize", "groups"])
def test_lookahead_starts_from_the_weights_of_its_first_update(form):
    run = Run(lambda: optimizers.LookaheadOptimizer(tf.train.GradientDescentOptimizer(2**-6), k=3, alpha=0.25), form)
    fast = [each + 1 for each in START]
    with run.graph.as_default():
        run.session.run([variable.assign_add(tf.ones_like(variable)) for variable in run.model.variables])
    slow = fast
    for t in range(1, 8):
        distance = np.linalg.norm(flat(fast) - flat(slow))
        fast = [w - 2**-6 * g for w, g in zip(fast, gradients(*fast), strict=True)]
        if t % 3 == 0:
            fast = slow = [old + 0.25 * (new - old) for old, new in zip(slow, fast, strict=True)]
        assert run.step(t) == pytest.approx({"synced": t % 3 == 0, "distance": distance})
        np.testing.assert_allclose(run.weights(), flat(fast), atol=1e-12)


def test_ranger_is_lookahead_around_radam_and_lookaheads_nest():
    expected = Run(lambda: optimizers.RangerOptimizer(LR, k=2)).train(STEPS)
    inner = optimizers.LookaheadOptimizer(optimizers.RAdamOptimizer(LR), k=2)
    run = Run(lambda: optimizers.LookaheadOptimizer(inner, k=3, alpha=1), "groups")
    np.testing.assert_allclose(run.train(STEPS), expected, atol=1e-12)
    assert {"rho", "synced", "outer_synced"} <= run.diagnostics.keys()


def test_groups_have_their_documented_names():
    radam = ["step", "first_moment", "second_moment", "apply", "clear_gradients"]
    expected = {
        "RAdam": radam,
        "Ranger": ["countdown", *radam, "slow_weights", "sync_weights", "reset_countdown"],
        "SWATS": ["estimate", *radam[:-1], "hand_over", "clear_gradients"],
    }
    assert {
        kind: list(Run(getattr(optimizers, f"{kind}Optimizer"), "groups").plan.groups) for kind in expected
    } == expected


def test_unfetched_diagnostics_are_not_computed():
    run = Run(optimizers.RangerOptimizer)
    needed = tf.graph_util.extract_sub_graph(run.graph.as_graph_def(), [run.ops[0].name])
    assert "L2Loss" in {op.type for op in run.graph.get_operations()} - {node.op for node in needed.node}


@pytest.mark.parametrize("resource", [True, False])
def test_the_compiled_estimate_equals_the_plain_one(monkeypatch, resource):
    def diagnostics():
        run = Run(lambda: optimizers.SWATSOptimizer(LR, amsgrad=True), resource=resource)
        is_compiled = "PartitionedCall" in {op.type for op in run.graph.get_operations()}
        return is_compiled, [run.step(t)["gamma"] for t in range(1, 5)]

    plain = diagnostics()
    monkeypatch.setattr("tf1compat.optimizers.projection._WORTH_COMPILING", 4)
    monkeypatch.setattr("tf1compat.optimizers.projection._PIECE", 5)
    monkeypatch.setattr("tf1compat.optimizers.projection._ROW", 2)
    compiled = diagnostics()
    assert (plain[0], compiled[0]) == (False, True)
    np.testing.assert_allclose(compiled[1], plain[1], rtol=1e-12)


@pytest.mark.parametrize("variant", ["per_tensor", "paper"])
def test_swats_survives_a_zero_gradient(variant):
    with tf.Graph().as_default(), tf.Session() as session:
        weights, optimizer = tf.Variable([1.0, 2.0]), optimizers.SWATSOptimizer(variant=variant)
        train_op = optimizer.apply_gradients([(tf.zeros(2), weights)])
        session.run(tf.global_variables_initializer())
        diagnostics = [session.run([train_op, optimizer.diagnostics])[1] for _ in range(3)][-1]
        assert session.run(weights).tolist() == [1, 2]
    assert not flat(diagnostics.values()).any()


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("RAdam", {"learning_rate": -1}, r"learning_rate must be a number in \[0, inf\), not -1"),
        ("RAdam", {"learning_rate": "0.1"}, "learning_rate must be a number"),
        ("RAdam", {"beta1": 1}, r"beta1 must be a number in \[0, 1\)"),
        ("RAdam", {"beta2": float("nan")}, "beta2 must be"),
        ("RAdam", {"epsilon": 0}, r"epsilon must be a number in \(0, inf\)"),
        ("RAdam", {"variant": "torch"}, "variant must be 'paper' or 'tfnet'"),
        ("RAdam", {"threshold": 3}, r"threshold must be a number in \[4, inf\)"),
        ("RAdam", {"skip_early": "no"}, "skip_early must be True or False"),
        ("RAdam", {"warmup_steps": 0.1}, "warmup_steps must be a whole number of at least 0"),
        ("RAdam", {"exclude_from_weight_decay": ["("]}, "exclude_from_weight_decay must be a list of regular"),
        ("Ranger", {"k": 0}, "k must be a whole number of at least 1"),
        ("Ranger", {"alpha": 1.5}, r"alpha must be a number in \(0, 1\]"),
        ("SWATS", {"tolerance": -1}, "tolerance must be"),
        ("SWATS", {"weight_decay": float("inf")}, "weight_decay must be"),
        ("Lookahead", {"optimizer": "adam"}, "optimizer must be an instance of"),
    ],
)
def test_bad_settings_fail_in_the_constructor(kind, given, message):
    with pytest.raises(ValueError, match=message):
        make(kind, "minimize", **given)


def test_bad_use_names_the_cause():
    optimizer = optimizers.RAdamOptimizer()
    with pytest.raises(KeyError, match="until an update is built"):
        optimizer.diagnostics["rho"]
    with tf.Graph().as_default():
        model = Model()
        with pytest.raises(ValueError, match="block must be"):
            optimizer.plan(model.loss, block=0)
        with pytest.raises(ValueError, match="W:0 is listed twice"):
            optimizer.minimize(model.loss, var_list=model.variables * 2)
        with pytest.raises(ValueError, match=r"b:0 has the shape \(2,\), but its gradient has \(3, 2\)"):
            optimizer.apply_gradients([model.variables])
        optimizer.minimize(model.loss)
    with pytest.raises(KeyError, match="not among the diagnostics rho, "):
        optimizer.diagnostics["lg_err"]


@pytest.mark.parametrize(
    ("device", "has_gpu", "is_compiled"), [("", True, False), ("/gpu:0", False, False), ("/cpu:0", True, True)]
)
def test_the_estimate_is_compiled_only_for_a_cpu(monkeypatch, device, has_gpu, is_compiled):
    monkeypatch.setattr("tf1compat.machine.has_gpu_driver", lambda: has_gpu)
    with tf.Graph().as_default() as graph, tf.device(device):
        optimizers.SWATSOptimizer().minimize(tf.reduce_sum(tf.Variable(tf.ones([20_000])) ** 2))
    assert any(op.type == "PartitionedCall" for op in graph.get_operations()) == is_compiled


@pytest.mark.parametrize(("dtype", "gradient"), [(tf.float32, 1e11), (tf.float64, 1e104)])
def test_a_momentum_step_is_exact_over_the_stated_range(dtype, gradient):
    with tf.Graph().as_default(), tf.Session() as session:
        weight = tf.Variable(0, dtype=dtype)
        step = optimizers.RAdamOptimizer(0.5, beta1=0, beta2=0.5).minimize(weight * gradient)
        session.run(tf.global_variables_initializer())
        session.run(step)
        assert session.run(weight) == pytest.approx(-0.5 * gradient, rel=2 * float(np.finfo(dtype.name).eps))
