"""The optimizers inside a legacy script."""

import numpy as np
import pytest

SCRIPT = """
    import json, numpy as np, tensorflow as tf
    from tf1compat import optimizers
    weights = [tf.Variable([1.0, 2.0]), tf.Variable(3.0)]
    loss = tf.reduce_sum(weights[0] ** 4) + weights[1] ** 2
    optimizer = optimizers.LookaheadOptimizer(optimizers.SWATSOptimizer(0.1), k=2)
    {}
    sess = tf.Session()
    sess.run(tf.global_variables_initializer())
    seen = []
    for _ in range(4):
        for op in before:
            sess.run(op)
        seen.append(sess.run(optimizer.diagnostics))
        for op in ops:
            sess.run(op)
    print("RESULT", json.dumps({{key: [each[key].tolist() for each in seen] for key in seen[0]}}))
"""


@pytest.mark.parametrize(
    "build",
    [
        "before, ops = [], [optimizer.minimize(loss)]",
        "plan = optimizer.plan(loss, block=2); before, ops = [plan.accumulate] * 2, [plan.apply]",
        "plan = optimizer.plan(loss, block=2); before, ops = [plan.accumulate] * 2, plan.groups.values()",
    ],
    ids=["minimize", "apply", "groups"],
)
def test_watch_finds_diagnostics_by_name(project, build):
    fetched = project.watch("lg_err,synced,distance,sgd_lr", SCRIPT.format(build)).result
    watched = project.values()
    for name in ("lg_err", "sgd_lr"):
        np.testing.assert_allclose(np.transpose([watched[f"{name}/0"], watched[f"{name}/1"]]), fetched[name])
    assert watched["synced"] == [0, 1, 0, 1]
    np.testing.assert_allclose(watched["distance"], fetched["distance"])


def test_watch_finds_them_under_fit(project):
    project.watch(
        "rho,lg_err",
        """
        import numpy as np, tensorflow as tf
        from tf1compat import optimizers
        for optimizer in optimizers.Ranger(), optimizers.SWATS():
            model = tf.keras.Sequential([tf.keras.layers.Dense(130, input_shape=(130,))])
            model.compile(optimizer, "mse")
            model.fit(np.eye(130), np.eye(130), batch_size=50, validation_data=(np.eye(130), np.eye(130)))
        """,
    )
    values = project.values()
    assert values.pop("rho") == pytest.approx([1, 2, 3], abs=0.01)
    assert {name: len(curve) for name, curve in values.items()} == {"lg_err/0": 3, "lg_err/1": 3}


def test_importing_the_optimizers_changes_no_global_state(project):
    project.python("""
        import builtins, os, sys, tensorflow as tf
        def state():
            return dict(os.environ), list(sys.meta_path), builtins.__import__, tf.executing_eagerly()
        before = state()
        from tf1compat.optimizers import SWATS, RangerOptimizer
        RangerOptimizer()
        assert state() == before
        assert not tf.compat.v1.get_default_graph().get_operations()
    """)
