"""The trajectories in reference.json, which come from PyTorch, TensorFlow 1.15.5 and the papers' formulas."""

import numpy as np
import pytest

from tests.optimizers.problem import REFERENCE, Run, make

CASES = REFERENCE["cases"]
SAME_NAME = ("beta1", "beta2", "weight_decay", "tolerance", "k", "alpha")


def arguments(name):
    hyper = CASES[name]["hyper"]
    given = {key: hyper[key] for key in SAME_NAME if key in hyper} | {"learning_rate": hyper["lr"]}
    given["variant"] = next((each for each in ("tfnet", "per_tensor") if each in name), "paper")
    if hyper.get("decoupled"):
        given["decoupled_weight_decay"] = True
    if hyper.get("early") == "skip":
        given["skip_early"] = True
    if hyper.get("rectify") == "rho_t > 4":
        given["threshold"] = 4
    return {"radam": "RAdam", "ranger": "Ranger", "swats": "SWATS"}[name.split("_")[0]], given


def forms(name):
    return ["groups", "apply"] + ([] if "block" in CASES[name]["hyper"] else ["minimize", "get_updates"])


@pytest.mark.parametrize(("name", "form"), [(name, form) for name in CASES for form in forms(name)])
def test_trajectory(name, form):
    case, (kind, given) = CASES[name], arguments(name)
    run = Run(lambda: make(kind, form, **given), form, case["hyper"].get("block", 1))
    weights, diagnostics = [], []
    for step in range(1, REFERENCE["steps"][-1] + 1):
        diagnostics.append(run.step(step))
        if step in REFERENCE["steps"]:
            weights.append(run.weights())
    np.testing.assert_allclose(weights, case["params"], rtol=0, atol=1e-8)
    if kind == "SWATS":
        for key in ("lg_err", "gamma", "lam"):
            ours = [each[key] for each in diagnostics[: len(case[key])]]
            np.testing.assert_allclose(ours, case[key], rtol=1e-8, atol=1e-10, err_msg=key)
        switches = np.array([step or 0 for step in np.ravel(case["switch_step"])])
        for step, each in enumerate(diagnostics, 1):
            expected = np.where(switches <= step, switches, 0)
            np.testing.assert_array_equal(np.ravel(each["switch_step"]), expected)
            np.testing.assert_array_equal(np.ravel(each["switched"]), expected > 0)
        if "Lambda" in case:
            assert diagnostics[-1]["sgd_lr"] == pytest.approx(case["Lambda"], rel=1e-8)
