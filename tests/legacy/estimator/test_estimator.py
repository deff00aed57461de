"""What has no counterpart on TensorFlow 1.15. Its numbers are in the conformance cases estimator_*."""

import json

from tests.harness import ROOT, gaps, losses

ORACLE_NAMES = ROOT / "tests" / "goldens" / "estimator_and_contrib_names.json"
# Core's own classes and functions, whose later parameters have changed.
CHANGED_SINCE = {
    "contrib.cluster_resolver.SlurmClusterResolver",
    "contrib.distribute.AllReduceCrossDeviceOps",
    # TensorFlow Probability's. They take more, or have another default name, or no `collections`.
    *(
        f"contrib.distributions.{name}"
        for name in (
            "ConditionalDistribution",
            "ConditionalTransformedDistribution",
            "InverseGamma",
            "InverseGammaWithSoftplusConcentrationRate",
            "Kumaraswamy",
            "VectorSinhArcsinhDiag",
            "moving_mean_variance",
        )
    ),
    "contrib.eager.defun",
    "contrib.eager.function",
    "contrib.eager.run_test_in_graph_and_eager_modes",
    "contrib.tpu.InfeedQueue",
}


def test_each_name_has_its_old_parameters_or_its_own_explanation(project):
    outcome = project.run(f"""
        import functools, inspect, json, tensorflow as tf
        from tf1compat.errors import NotRestoredError
        found = {{}}
        for name, old_parameters in json.load(open({str(ORACLE_NAMES)!r})).items():
            try:
                value = functools.reduce(getattr, name.split("."), tf)
            except NotRestoredError as error:
                found[name] = str(error)
                continue
            # A metaclass hides the parameters of lookup tables.
            if type(value).__name__ == "_ResourceMetaclass":
                value = functools.partial(value.__init__, None)
            parameters = inspect.signature(value).parameters.values() if old_parameters else ()
            found[name] = [[each.name, f"{{each.name}}={{each.default!r}}"] for each in parameters]
        print("RESULT", json.dumps(found))
    """)
    expected = {name: text.split("; ") if text else [] for name, text in json.loads(ORACLE_NAMES.read_text()).items()}
    explanations = {name: found for name, found in outcome.result.items() if isinstance(found, str)}
    assert [name for name, text in explanations.items() if "which TensorFlow 2 dropped" in text] == []
    changed = {
        name
        for name, found in outcome.result.items()
        if name not in explanations
        and not (len(found) >= len(expected[name]) and all(map(list.__contains__, found, expected[name])))
    }
    assert changed == CHANGED_SINCE


def test_what_needs_a_tpu_or_several_machines_explains_itself(project):
    outcome = project.run("""
        import json, os, tensorflow as tf
        from tf1compat.errors import NotRestoredError
        def refusal(action):
            try:
                action()
            except NotRestoredError as error:
                return str(error)
        def on_a_cluster():
            task = {"type": "chief", "index": 0}
            os.environ["TF_CONFIG"] = json.dumps({"cluster": {"chief": ["127.0.0.1:0"]}, "task": task})
            tf.estimator.RunConfig(train_distribute=tf.distribute.OneDeviceStrategy("/cpu:0"))
        print("RESULT", json.dumps([
            refusal(lambda: tf.contrib.tpu.TPUEstimator(print, train_batch_size=8)),
            refusal(lambda: tf.estimator.BoostedTreesClassifier),
            refusal(lambda: tf.contrib.estimator.replicate_model_fn(print, devices=["/gpu:0", "/gpu:1"])),
            refusal(lambda: tf.contrib.learn.LinearClassifier([], enable_centered_bias=True)),
            refusal(lambda: tf.contrib.learn.datasets.load_dataset("boston")),
            refusal(on_a_cluster),
        ]))
    """)
    advice = ["use_tpu=False", "kernels", "MirroredStrategy", "enable_centered_bias", "boston_housing", "cluster"]
    assert all(map(str.__contains__, outcome.result, advice)), outcome.result


def test_watch_continues_a_curve_over_the_graphs_of_one_estimator(project):
    project.watch(
        "gap,loss",
        """
        import tensorflow as tf
        def model_fn(features, mode):
            w = tf.get_variable("w", initializer=0.0, use_resource=True)
            gap = 3.0 * features - w
            loss = tf.square(gap)
            train = tf.train.GradientDescentOptimizer(0.25).minimize(loss, tf.train.get_global_step())
            return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train)
        model = tf.estimator.Estimator(model_fn, "model")
        ones = lambda: tf.data.Dataset.from_tensors(1.0).repeat()
        model.train(ones, steps=3)
        model.evaluate(ones, steps=1)
        model.train(ones, steps=2)
        """,
    )
    assert project.values() == {"gap": gaps(5), "loss": losses(5)}
    assert project.values("out/eval") == {"gap": gaps(4)[3:], "loss": losses(4)[3:]}
