"""What users store with a release. `python -m tests.released.samples` writes the present version's folder.

Each optimizer stops part of the way along a trajectory of reference.json, so that it can be resumed and compared.
"""

import os
import subprocess
import sys
from pathlib import Path

import tensorflow.compat.v1 as tf
from tf_keras.api._v1 import keras

import tf1compat
from tests.harness import HALVING
from tests.optimizers.problem import REFERENCE, START, Run, X, Y, make
from tf1compat import optimizers

HERE = Path(__file__).parent
# Mid-way between two syncs, and with one of `per_tensor`'s two variables switched.
STOP = 47
WATCHED_STEPS = 5
TRAIN = ["train", "--model=linear", "--optimizer=ranger", "--block=2"]


def lookahead(form):
    wrapper = optimizers.Lookahead if form == "get_updates" else optimizers.LookaheadOptimizer
    return wrapper(make("RAdam", form, learning_rate=0.02))


# Name -> (the case that it follows, its optimizer for a form).
OPTIMIZERS = {
    "radam": ("radam_torch_wd_coupled", lambda form: make("RAdam", form, learning_rate=0.02, weight_decay=0.1)),
    "ranger": ("ranger_tfnet", lambda form: make("Ranger", form, learning_rate=0.02, variant="tfnet")),
    "lookahead": ("ranger_torch", lookahead),
    "swats": ("swats_per_tensor_b", lambda form: make("SWATS", form, learning_rate=0.19, beta2=0.99, tolerance=1e-3)),
    "swats_paper": ("swats_paper", lambda form: make("SWATS", form, learning_rate=0.075, variant="paper")),
}


def planned_run(name):
    return Run(lambda: OPTIMIZERS[name][1]("apply"), "apply")


def store_checkpoint(name, folder):
    run = planned_run(name)
    run.train(STOP)
    run.accumulate(STOP)
    with run.graph.as_default():
        run.saver.save(run.session, str(folder / name), write_meta_graph=False, write_state=False)


def store_keras_model(name, folder):
    with tf.Graph().as_default(), tf.Session().as_default():
        inputs = keras.Input([3], dtype="float64")
        model = keras.Model(inputs, keras.layers.Dense(2, dtype="float64")(inputs))
        model.set_weights(START)
        model.compile(OPTIMIZERS[name][1]("get_updates"), "mse", loss_weights=[REFERENCE["problem"]["scale"]])
        for _ in range(STOP):
            model.train_on_batch(X, Y)
        model.save(folder / f"{name}.h5")


def store_logs(folder):
    def command(*arguments):
        # `run.json` keeps the command, which must hold no path of this machine.
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(
            ["python", "-m", "tf1compat", *arguments], cwd=folder, env=os.environ | {"PATH": path}, check=True
        )

    script = folder / "halving.py"
    script.write_text(f"{HALVING}start()\nfor _ in range({WATCHED_STEPS}): train.run({{x: 1}})\n")
    command("run", "--watch=loss,w", "--logdir=watched", script.name)
    script.unlink()
    command(*TRAIN, "--steps=10", "--logdir=trained")


def store_pickles(folder):
    run = [sys.executable, "-m", "tf1compat", "run"]
    (folder / "pickles").mkdir()
    subprocess.run([*run, HERE / "pickles.py", "store", folder / "pickles"], check=True)
    subprocess.run([*run, HERE / "pickled_names.py", folder / "pickled_names.json"], check=True)


if __name__ == "__main__":
    release = HERE / tf1compat.__version__
    release.mkdir()  # fails if it exists: what a release stored is never written again
    for each in OPTIMIZERS:
        store_checkpoint(each, release)
        store_keras_model(each, release)
    store_logs(release)
    store_pickles(release)
