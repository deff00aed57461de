"""What saves or compiles a function gets it without probes, and the function itself is still watched."""

from tests.harness import HALVING, gaps


def test_a_saved_lambda_loads_without_watching(project):
    script = """
        import numpy as np, tensorflow as tf
        def doubled(x):
            twice = 2 * x
            return twice
        model = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="ones", input_shape=[1])])
        model.add(tf.keras.layers.Lambda(doubled))
        model.compile("sgd", "mse")
        model.save("model.h5")
        model.train_on_batch(np.ones((1, 1)), np.ones((1, 1)))
    """
    project.watch("twice", script)
    assert list(project.values().values()) == [[2]]
    loaded = project.run("""
        import numpy as np, tensorflow as tf
        print("RESULT", tf.keras.models.load_model("model.h5").predict(np.full((1, 1), 3)).item())
    """)
    assert loaded.result == 6


def test_a_functions_code_is_that_of_a_plain_run(project):
    script = """
        import cloudpickle, dis, json
        def outer(gap):
            def inner():
                for gap in range(2):
                    pass
            return inner
        first, second = (lambda: (gap := 1)), (lambda: (gap := 2))
        functions = [outer, outer(0), first, second]
        listings = [[(each.opname, each.arg) for each in dis.get_instructions(f)] for f in functions]
        copies = [type(f)(f.__code__, {})() for f in (first, second)]
        print("RESULT", json.dumps([listings, copies, b"__tf1compat__" in cloudpickle.dumps(functions)]))
        sess = start()
        for _ in range(2):
            sess.run(train, {x: 1})
    """
    watched = project.watch("gap", HALVING, script).result
    assert watched == project.run(HALVING, script).result
    assert watched[1:] == [[1, 2], False]
    assert list(project.values().values()) == [gaps(2)]
