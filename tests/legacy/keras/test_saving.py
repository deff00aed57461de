import json

import pytest

from tests.harness import ROOT, approximately

FILES = ROOT / "tests" / "fixtures" / "keras_files"
DATA = """
import json, numpy as np, keras, tensorflow as tf
x, y = np.sin(np.arange(24)).reshape(4, 3, 2), np.eye(4)[:, :2]
"""


@pytest.mark.parametrize(("library", "prefix"), [("keras", "keras"), ("tf.keras", "tf_keras")])
def test_old_files_predict_and_go_on_training_as_they_did(project, library, prefix):
    outcome = project.run(
        DATA,
        f"""
        results = {{}}
        for name in ("{prefix}_stack", "{prefix}_graph"):
            {library}.backend.clear_session()
            model = {library}.models.load_model(f"{FILES}/{{name}}.h5")
            if name.endswith("stack"):  # what was loaded can be saved again
                model.save("again.h5")
                model = {library}.models.load_model("again.h5")
            state = [float(np.abs(value).sum()) for value in model.optimizer.get_weights()]
            results[name] = {{"prediction": model.predict(x).tolist(), "state": state}}
            results[name]["losses"] = [float(np.ravel(model.train_on_batch(x, y))[0]) for _ in range(3)]
        results["by tf.keras"] = tf.keras.models.load_model("{FILES}/keras_stack.h5").predict(x).tolist()
        print("RESULT", json.dumps(results))
        """,
    )
    old = json.loads(FILES.with_suffix(".json").read_text())
    expected = {name: values for name, values in old.items() if name.startswith(prefix)}
    assert outcome.result == approximately({**expected, "by tf.keras": old["keras_stack"]["prediction"]})
    assert outcome.stderr == ""


def test_custom_objects_pickles_weights_and_descriptions(project):
    outcome = project.run(
        DATA,
        f"""
        import copy, pickle
        from tf1compat.errors import NotRestoredError
        def halved(truth, prediction):
            return keras.losses.mse(truth, prediction) / 2
        def build(library):
            layers = library.layers
            return library.Sequential([layers.Flatten(input_shape=(3, 2)), layers.Dense(2, name="head")])
        model = build(keras)
        model.compile("adam", halved, [keras.metrics.RootMeanSquaredError()])
        model.train_on_batch(x, y)
        model.save("model.h5")
        copies = [keras.models.load_model("model.h5", {{"halved": halved}})]
        keras.losses.halved = halved
        copies += [keras.models.load_model("model.h5"), pickle.loads(pickle.dumps(model)), copy.deepcopy(model)]
        losses = [[float(each.train_on_batch(x, y)[0]) for _ in range(2)] for each in (model, *copies)]
        assert losses == losses[:1] * 5, losses

        model.save_weights("named.weights.h5")
        for other in (build(keras), build(tf.keras)):
            other.load_weights("named.weights.h5", True)
            assert np.allclose(other.predict(x), model.predict(x))

        for library in (keras, tf.keras):
            assert library.models.model_from_yaml(open("{FILES}/dense.yaml").read()).output_shape == (None, 2, 2)
            assert library.models.model_from_yaml(build(library).to_yaml()).count_params() == 14
        assert keras.models.model_from_json(open("{FILES}/branching.json").read()).predict([3]).tolist() == [[3]]
        for attempt in (
            lambda: keras.models.load_model("named.weights.h5"),
            lambda: keras.models.model_from_yaml("!!python/name:print"),
        ):
            try:
                attempt()
            except Exception as error:
                print(type(error).__name__, "load_weights" in str(error))
        """,
    )
    assert outcome.stdout.splitlines() == ["ValueError True", "ConstructorError False"]
