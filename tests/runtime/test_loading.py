import pytest


def test_keras_loads_only_when_used_and_then_as_it_always_did(project):
    project.run(
        """
        import gc, sys
        never_closed = open("kept.txt", "w")
        def write():
            never_closed.write("flushed at exit")
        write()

        import tensorflow as tf
        assert tf.Session().run(tf.constant(1)) == 1
        assert gc.isenabled() and "tf_keras" not in sys.modules

        # With no default session, a checkpoint uses Keras's.
        assert tf.train.Checkpoint().save("saved") == "saved-1"

        from tf_keras.src import layers
        assert layers.LSTM is tf.compat.v2.keras.layers.LSTM
        assert not tf.compat.v2.__internal__.tf2.enabled()
        """,
        fresh=True,
    )
    assert (project.folder / "kept.txt").read_text() == "flushed at exit"


# What TensorFlow's modules register as they load, then each public name with the code behind it.
INVENTORY = """
import json, sys, types, urllib
import tensorflow as tf
from tensorflow.python.client import session
from tensorflow.python.framework import ops
loaded = len(sys.modules)
tf.flags.DEFINE_string("hbm_oom_exit", "mine", "A module that may load later has this flag too.")
urllib.request.urlopen
found = {
    "gradients": sorted(name for name in ops.gradient_registry.list() if name[:5] not in ("Debug", "Audio")),
    "collections": sorted(ops._proto_function_registry.list()),
    "fetches": [each[0].__name__ for each in session._REGISTERED_EXPANSIONS],
    "operators": [sorted(vars(each)) for each in (tf.Variable, tf.SparseTensor, tf.RaggedTensor)],
}
tf.set_random_seed(1)
def code_of(value):
    chain = []
    while isinstance(value, types.FunctionType):
        chain.append(value.__code__.co_filename)
        value = getattr(value, "__wrapped__", None)
    # This module wraps some functions whenever it loads, and passes their calls on.
    return [each for each in chain if "weak_tensor" not in each] or getattr(value, "__qualname__", type(value).__name__)
def walk(module, path):
    for name in set(dir(module)) - {"compat", "keras", "layers", "raw_ops", "rnn_cell", "python", "core", "compiler"}:
        value = getattr(module, name) if name[0] != "_" else None
        if isinstance(value, types.ModuleType) and "._api." in value.__name__:
            walk(value, f"{path}.{name}")
        elif value is not None and not isinstance(value, types.ModuleType):
            found[f"{path}.{name}"] = code_of(value)
walk(sys.modules["tensorflow"].compat.v1, "v1")
found["state"] = [tf.get_default_graph().version, tf.executing_eagerly(), tf.resource_variables_enabled()]
assert tf.flags.FLAGS["hbm_oom_exit"].default == "mine"
found["raw"] = float(tf.Session().run(tf.raw_ops.Neg(x=1.0)))
print("RESULT", json.dumps([loaded, found]))
"""


def test_tensorflow_loaded_on_demand_is_the_same_as_loaded_whole(project):
    (fewer, on_demand), (count, whole) = (
        project.run(INVENTORY, flags=flags, fresh=True).result for flags in ([], ["--nofast"])
    )
    assert len(whole) > 2_000 and on_demand == whole
    assert fewer < 0.7 * count


@pytest.mark.parametrize("holder", ["", "tf.RegisterGradient('Kept')(Holder)"], ids=["alone", "held by TensorFlow"])
def test_what_a_script_leaves_open_is_finished_at_the_exit(project, holder):
    project.write("helper.py", "file = open('helper.txt', 'w')\ndef write(): file.write('kept')\nwrite()")
    outcome = project.run(
        f"""
        import atexit, gzip, helper, multiprocessing, os, pickle
        class Holder:
            file = open("class.txt", "w")
            def __del__(self):
                print("finalized", os.sep, flush=True)
        early = Holder()
        early.cycle = early
        early.file.write("kept")
        atexit.register(lambda: print(len(pickle.dumps(Holder)) > 0))

        import tensorflow as tf
        records = tf.python_io.TFRecordWriter("records")
        records.write(b"kept")
        tf.keras.backend.get_session().run(tf.constant(1))
        {holder}
        """,
        fresh=True,
    )
    assert all(b"kept" in (project.folder / name).read_bytes() for name in ("helper.txt", "class.txt", "records"))
    # Python's usual exit does not get to an object that TensorFlow holds, either.
    if outcome.stdout != "True\n" + ("" if holder else "finalized /\n"):
        # With some releases, a library holds the script's frame, and so its objects.
        assert outcome.stdout == project.tf1compat("run", "--nofast", "main.py", fresh=True).stdout


def test_keras_gets_scipy_and_pandas_only_when_it_uses_them(project):
    project.run(
        """
        import sys, numpy as np, tensorflow as tf
        model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=(2,), kernel_initializer="ones")])
        assert model.predict(np.eye(2)).tolist() == [[1], [1]]
        assert not {"pandas", "requests", "scipy.sparse", "scipy.ndimage"} & set(sys.modules)

        from scipy import sparse
        from tf_keras.src.preprocessing import image
        assert model.predict(sparse.eye(2).tocsr()).tolist() == [[1], [1]]
        mirrored = image.apply_affine_transform(np.eye(2)[..., None], zx=-1, row_axis=0, col_axis=1, channel_axis=2)
        assert mirrored.round().ravel().tolist() == [0, 1, 1, 0]
        """,
        fresh=True,
    )
