"""Keras together with the rest of tf1compat, scikit-learn, TensorBoard and threads."""

import pytest

from tests.harness import losses

# The Keras form of `harness.HALVING`.
HALVING = """
import json, numpy as np, keras, tensorflow as tf
def halving(library, optimizer=None):
    model = library.Sequential([library.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_dim=1)])
    model.compile(optimizer or library.optimizers.SGD(0.25), "mse")
    return model
x, y = np.ones((1, 1)), np.full((1, 1), 3.0)
"""


@pytest.mark.parametrize("library", ["keras", "tf.keras"])
def test_watch_records_under_fit(project, library):
    project.watch("loss", HALVING, f"model = halving({library}); loss = model.total_loss; model.fit(x, y, epochs=3)")
    assert project.values() == {"loss": losses(3)}


def test_our_callback_and_optimizers_work_in_both(project):
    outcome = project.run(
        HALVING,
        """
        from tf1compat.optimizers import SWATS, Lookahead, RAdam, Ranger
        from tf1compat.watch import WatchCallback
        model = halving(keras)
        model.train_on_batch(x, y)
        model.fit(x, y, epochs=2, verbose=0, callbacks=[WatchCallback({"loss": model.total_loss}, "out")])
        curves = []
        for library in (keras, tf.keras):
            for optimizer in (SWATS(0.1), Ranger(0.1), Lookahead(RAdam(0.1))):
                model = halving(library, optimizer)
                curves.append([float(model.train_on_batch(x, y)) for _ in range(3)])
        print("RESULT", json.dumps(curves))
        """,
    )
    assert project.values() == {"loss": losses(3)[1:]}
    assert outcome.result[:3] == outcome.result[3:]
    assert all(first > second > third for first, second, third in outcome.result)


def test_printing_threads_tensorboard_and_replicas(project):
    outcome = project.run(
        HALVING,
        """
        import glob, threading
        from tf1compat.legacy.keras.utilities import replicate
        keras.backend.set_session(tf.Session(config=tf.ConfigProto(device_count={"CPU": 2})))
        model = halving(keras)
        board = keras.callbacks.TensorBoard(
            "board", 1, write_grads=True, embeddings_freq=1, embeddings_layer_names=["dense_1"], embeddings_data=x
        )
        model.fit(x, y, epochs=2, verbose=2, validation_data=(x, y), callbacks=[board])
        def serve():
            with model.output.graph.as_default():
                print(model.predict(x))
        thread = threading.Thread(target=serve)
        thread.start()
        thread.join()
        print(replicate(keras, model, ["/cpu:0", "/cpu:1"], "/cpu:0").predict(np.arange(3)).ravel().tolist())
        events = tf.train.summary_iterator(glob.glob("board/events*")[0])
        print(*sorted({value.tag for event in events for value in event.summary.value}))
        print(tf.train.load_variable("board/keras_embedding.ckpt-1", "dense_1_embedding"))
        print(keras.utils.multi_gpu_model(model, 2).predict(np.arange(3)).ravel().tolist())
        """,
    )
    assert [line.partition("s - ")[2] or line for line in outcome.stdout.splitlines()] == [
        "Train on 1 samples, validate on 1 samples",
        "Epoch 1/2",
        "loss: 9.0000 - val_loss: 2.2500",
        "Epoch 2/2",
        "loss: 2.2500 - val_loss: 0.5625",
        "[[2.25]]",
        "[0.0, 2.25, 4.5]",
        "dense_1/kernel_0 dense_1/kernel_0_grad dense_1_out loss val_loss",
        "[[2.25]]",
        "[0.0, 2.25, 4.5]",
    ]
    assert "asks for a GPU, and there is none" in outcome.stderr


def test_scikit_learn_wrappers(project):
    outcome = project.run(
        HALVING,
        """
        from keras.wrappers.scikit_learn import KerasClassifier
        from sklearn.model_selection import GridSearchCV
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from tensorflow.keras.wrappers.scikit_learn import KerasRegressor
        def build(rate):
            model = keras.Sequential([keras.layers.Dense(2, activation="softmax", kernel_initializer="zeros")])
            model.compile(keras.optimizers.SGD(rate), "categorical_crossentropy", ["accuracy"])
            return model
        points, names = np.array([[-1.0], [1.0]] * 2), np.array(["left", "right"] * 2)
        pipeline = make_pipeline(StandardScaler(), KerasClassifier(build, verbose=0))
        search = GridSearchCV(pipeline, {"kerasclassifier__rate": [0.0, 1.0]}, cv=2).fit(points, names)
        regressor = KerasRegressor(lambda: halving(tf.keras), epochs=2, verbose=0)
        regressor.fit(x, y)
        scores = search.cv_results_["mean_test_score"].tolist()
        print("RESULT", json.dumps([scores, search.predict(points[:2]).tolist(), float(regressor.score(x, y))]))
        KerasClassifier(build, width=3)
        """,
        status=1,
    )
    assert outcome.result == [[0.5, 1.0], ["left", "right"], -losses(3)[2]]
    assert outcome.stderr.splitlines()[-1].endswith("takes width.")


def test_a_script_without_keras_loads_none_of_ours(project):
    outcome = project.run("""
        import sys, tensorflow as tf
        tf.Session().run(tf.constant(1))
        print([name for name in sys.modules if "standalone." in name or name.startswith("keras_")])
    """)
    assert outcome.stdout == "['tf1compat.legacy.keras.standalone.names']\n"
