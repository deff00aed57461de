"""HParams: parsing, casting, JSON, protocol buffers and what it refuses."""
import copy
import json
import pickle

import numpy as np
import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib.training import HParams
from tensorflow.contrib.training.python.training import hparam, hparam_pb2


def fresh():
    return HParams(rate=0.1, depth=2, cell="gru", tied=False, sizes=[1, 2], names=("a", "b"), drops=[0.5], path=None, raw=b"x")


def changes(action, raises):
    """The values that the action changes, with their types, or the error that it is meant to raise."""
    hparams = fresh()
    if raises:
        return outcome(lambda: action(hparams), raises)
    action(hparams)
    before = fresh().values()
    return {name: repr(value) for name, value in hparams.values().items() if repr(value) != repr(before.get(name))}


# Each of these is grouped by the error that it must raise.
TEXTS = {
    None: [
        "", "rate=1", "rate=-1e-3,depth=+7", "rate=.5, depth = 3", "rate=2,", "rate=2 ,depth=1 ", "tied=true", "tied=True", "tied=1",
        "tied=2", "tied=0", "tied= true", "cell=", "cell=a b", "cell=a=b", "cell=/x/y.z:1,depth=4", "cell='a'", "cell=5",
        "sizes=[3,4,5]", "sizes=[3, 4]", "sizes=[3 4]", "sizes=[]", "sizes=[3,]", "names=[x,y z]", "drops=[1,2e-1],tied=false",
        "rate=inf",
    ],
    ValueError: [
        " ", " rate=2", "rate=2,,depth=1", "depth=1.0", "depth=1.5", "depth=", "depth", "depth=1,depth=2", "depth=[1]", "depth[0]=1",
        "unknown=1", "9x=1", "tied=TRUE", "tied=no", "cell=a[1]", "sizes=3", "sizes=[3", "sizes=[1.5]", "sizes=[1]depth=3",
        "sizes[1]=9", "sizes[0]=8,sizes[1]=9", "sizes[0]=1,sizes[0]=2", "sizes[0]=1,sizes=[2]", "sizes=[2],sizes[0]=1",
        "sizes[0]=[1]",
    ],
    TypeError: ["path=x", "raw=y"],
}
SETTINGS = {
    None: [
        ("rate", 1), ("rate", np.float32(2)), ("depth", np.int64(5)), ("cell", b"x"), ("raw", b"z"), ("path", 3), ("sizes", []),
        ("drops", [1]),
    ],
    ValueError: [
        ("rate", "1"), ("rate", True), ("rate", None), ("rate", [1.0]), ("depth", 2.0), ("depth", True), ("tied", 1),
        ("tied", "true"), ("cell", 1), ("cell", None), ("path", [1]), ("sizes", 1), ("sizes", (3, 4)), ("sizes", [1.5]),
    ],
    KeyError: [("unknown", 1)],
}
ACTIONS = {
    None: {
        "add over None": lambda hparams: hparams.add_hparam("path", "x"),
        "add a dict": lambda hparams: hparams.add_hparam("table", {"a": 1}) or hparams.set_hparam("table", {"b": 2}),
        "add a dotted name": lambda hparams: hparams.add_hparam("a.b", 1) or hparams.parse("a.b=4"),
        "delete and add": lambda hparams: hparams.del_hparam("rate") or hparams.del_hparam("absent") or hparams.add_hparam("rate", "x"),
        "assign": lambda hparams: setattr(hparams, "depth", "x") or setattr(hparams, "extra", 1),
        "override": lambda hparams: hparams.override_from_dict({"rate": 3, "sizes": [7]}).set_from_map({"depth": 9}),
        "json": lambda hparams: hparams.parse_json('{"rate": 2, "names": ["q"], "path": "p"}'),
    },
    ValueError: {
        "add twice": lambda hparams: hparams.add_hparam("rate", 1.0),
        "add a method's name": lambda hparams: hparams.add_hparam("parse", 1),
        "add an empty list": lambda hparams: hparams.add_hparam("none", []),
        "get with a default of another type": lambda hparams: hparams.get("depth", "x"),
        "get a list with a scalar default": lambda hparams: hparams.get("sizes", 1),
        "get a scalar with a list default": lambda hparams: hparams.get("depth", [1]),
        "a definition and values": lambda hparams: HParams(hparam_pb2.HParamDef(), rate=1),
    },
    KeyError: {
        "json with an unknown name": lambda hparams: hparams.parse_json('{"other": 2}'),
    },
    AssertionError: {
        "a definition of another type": lambda hparams: HParams({"rate": 1}),
    },
}

result = {}
for raises, texts in TEXTS.items():
    for text in texts:
        result["parse " + text] = changes(lambda hparams: hparams.parse(text), raises)
for raises, settings in SETTINGS.items():
    for name, value in settings:
        result["set %s %s %s" % (name, type(value).__name__, value)] = changes(lambda hparams: hparams.set_hparam(name, value), raises)
for raises, actions in ACTIONS.items():
    for label, action in actions.items():
        result[label] = changes(action, raises)

small = HParams(model_structure="deep", rate=0.5, cell="gru", sizes=[1, 2], tied=True, depth=3, names=["a"], flags=[False], drops=[0.25])
result["text"] = [str(small), repr(small), small.to_json(), small.to_json(indent=1, sort_keys=True)]
result["lookups"] = ["rate" in small, "other" in small, small.get("rate", 1), small.get("other", 4), small.get("sizes", [9]), small.get_model_structure()]
result["copies"] = [copy.deepcopy(small).values(), pickle.loads(pickle.dumps(small)).parse("depth=4").values()]
result["pickled state"] = sorted(vars(small))
result["types"] = {name: [kind.__name__, is_list] for name, (kind, is_list) in small._hparam_types.items()}
result["proto"] = small.to_proto().SerializeToString(deterministic=True).hex()
result["from proto"] = HParams(hparam_def=hparam_pb2.HParamDef.FromString(small.to_proto().SerializeToString())).values()
result["parse_values"] = [
    tf.contrib.training.parse_values("a[2]=1,a[0]=3,b=[x,y],c=1", {"a": int, "b": str, "c": float}),
    hparam.parse_values("a=1,b=[2],c[1]=2", {"a": bool}, ignore_unknown=True),
]
tf.add_to_collection("hparams", small)
exported = tf.train.export_meta_graph()
with tf.Graph().as_default():
    tf.train.import_meta_graph(exported)
    result["in a metagraph"] = [each.values() for each in tf.get_collection("hparams")]
print("RESULT", json.dumps(result))
