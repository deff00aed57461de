"""Whatever is fetched and fed, the fast path's results and errors are those of the stock `Session.run`."""

import collections
import types
import warnings

import numpy as np
import pytest
import tensorflow.compat.v1 as tf
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from tests.runtime.fast.sessions import FastSession
from tf1compat.runtime.fast import callables, scheduling

Pair = collections.namedtuple("Pair", "first second")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

DTYPES = ["float16", "float32", "float64", "int32", "int64", "uint8", "bool", "complex64", "string"]
GRAPH = tf.Graph()
with GRAPH.as_default():
    x = tf.placeholder(tf.float32, [None, 2], name="x")
    scale = tf.placeholder_with_default(2.0, [], name="scale")
    hidden = tf.multiply(x, scale, name="hidden")
    counter = tf.Variable(0, name="counter", use_resource=False)
    weights = tf.Variable([1.0, 2.0], name="weights", use_resource=True)
    sparse = tf.sparse_placeholder(tf.float32, name="sparse")
    GRAPH.prevent_fetching((unfetchable := tf.constant(1)).op)
    GRAPH.prevent_feeding(unfeedable := tf.constant(1.0))
    # Hypothesis prints and compares what it draws, so it draws these names and not the tensors.
    USUAL = {
        "x": x,
        "scale": scale,
        "hidden": hidden,
        "mean": tf.reduce_mean(hidden),
        "tensor's name": "hidden:0",
        "op's name": "hidden",
        "op": tf.no_op(),
        "text": tf.constant(["a", "b"]),
        "ref variable": counter,
        "resource variable": weights,
        "update": tf.assign_add(tf.Variable(0, use_resource=False), 1),
        "resource update": tf.Variable(0, use_resource=True).assign_add(1),
        "random": tf.random_uniform([2], seed=1),
        "sparse": tf.SparseTensor([[0, 1]], [scale], [2, 2]),
        "slices": tf.IndexedSlices(hidden, tf.constant([0])),
        "shaped slices": tf.IndexedSlices(hidden, tf.constant([0]), tf.constant([3, 2])),
    }
    ODD = {
        "fed sparse": sparse,
        "failing": tf.check_numerics(scale / 0, "not finite"),
        "ragged": tf.ragged.constant([[1], [2, 3]]),
        "bytes name": b"scale:0",
        "unknown name": "nothing:0",
        "unfetchable": unfetchable,
        "none": None,
        "number": 1,
        "array": np.zeros(2),
    }
    TYPED = {
        (dtype, shape): tf.identity(tf.placeholder(dtype, shape)) for dtype in DTYPES for shape in (None, (), (None,))
    }
    INITIALIZE = tf.global_variables_initializer()
with tf.Graph().as_default():
    ODD["foreign"] = tf.constant(1.0)

ROWS = [[1.0, 2.0], [3.0, 4.0]]
SPARSE_VALUE = tf.SparseTensorValue([[0, 0]], [5.0], [1, 1])
USUAL_FEEDS = {
    "by name": ("x:0", np.ones((1, 2))),
    "scale": (scale, 3),
    "scale by name": ("scale:0", np.float32(4)),
    "inner tensor": (hidden, ROWS),
    "variable": (weights, [7, 8]),
    "ref variable": (counter, 9),
    "sparse": (sparse, SPARSE_VALUE),
    "tuple": (("hidden:0", "weights/Read/ReadVariableOp:0"), (np.eye(2), np.zeros(2))),
}
ODD_FEEDS = {
    "wrong shape": (x, [1.0]),
    "tensor": (scale, hidden),
    "eager tensor": (scale, tf.constant(1.0)),
    "op": (hidden.op, ROWS),
    "op's name": ("x", ROWS),
    "unfeedable": (unfeedable, 1.0),
    "foreign": (ODD["foreign"], 1.0),
    "short sparse": (sparse, SPARSE_VALUE[:2]),
    "short tuple": ((x, scale), (ROWS,)),
    "slices": (USUAL["slices"], (ROWS, [0, 1])),
}
CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "named tuple": lambda members: Pair(members, members[::-1]),
    "dict": lambda members: dict(zip(["b", 1, "a"], members, strict=False)),
    "ordered dict": lambda members: collections.OrderedDict(zip([True, "z", 0.5], members, strict=False)),
}
ODD_CONTAINERS = {
    "default dict": lambda members: collections.defaultdict(list, enumerate(members)),
    "read-only dict": lambda members: types.MappingProxyType(dict(enumerate(members))),
    "deque": collections.deque,
}


def nested(leaves, containers):
    return st.recursive(
        st.sampled_from(list(leaves)),
        lambda inner: st.tuples(st.sampled_from(list(containers)), st.lists(inner, min_size=1, max_size=3)),
        max_leaves=5,
    )


def some_of(choices):
    return st.lists(st.sampled_from(list(choices)), max_size=2)


def build(drawn):
    if isinstance(drawn, str):
        return (USUAL | ODD)[drawn]
    container, members = drawn
    return (CONTAINERS | ODD_CONTAINERS)[container]([build(member) for member in members])


def described(value):
    """Everything about a result that a script could notice."""
    if isinstance(value, (np.ndarray, np.generic)):
        return type(value), value.dtype, value.shape, repr(value.tolist())
    if isinstance(value, dict):
        return type(value), [(repr(key), described(member)) for key, member in value.items()]
    if isinstance(value, (list, tuple)):
        return type(value), [described(member) for member in value]
    return type(value), repr(value)


def outcome(session, fetches, feeds):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return described(session.run(fetches, feeds))
    except tf.errors.OpError as error:
        # Of several unfed placeholders, TensorFlow reports whichever it reaches first.
        return type(error), error.op and error.op.type
    except Exception as error:
        return type(error), str(error), type(error.__context__)


def run_as_settled_inline(schedule, session, execute, is_serial):
    schedule.is_inline = True
    return execute(scheduling.INLINE[is_serial])


@pytest.fixture(scope="module", params=["pooled", "inline"])
def sessions(request):
    # Grappler would take most of the time, on each new combination of fetches and feeds.
    config = tf.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    with pytest.MonkeyPatch.context() as patches:
        if request.param == "inline":
            patches.setattr(scheduling.Schedule, "run", run_as_settled_inline)
            patches.setattr(callables, "MAX_FOR_A_SESSION", 10_000)
        with FastSession(graph=GRAPH, config=config) as fast, tf.Session(graph=GRAPH, config=config) as stock:
            yield fast, stock


def assert_same(sessions, fetches, feeds):
    for _ in range(2):  # the second finds the plan, and any callable, of the first
        fast, stock = (outcome(session, fetches, feeds) for session in sessions)
        assert fast == stock


@seeded
@given(nested(USUAL, CONTAINERS), some_of(USUAL_FEEDS))
def test_usual_runs_take_the_fast_path_to_the_same_results(sessions, fetches, feeds):
    for session in sessions:
        session.run(INITIALIZE)
    before = sessions[0].left_to_stock
    assert_same(sessions, build(fetches), dict([(x, ROWS), *map(USUAL_FEEDS.get, feeds)]))
    assert sessions[0].left_to_stock == before


# A run that fails may or may not have reached its stateful ops.
STATELESS = [name for name in USUAL | ODD if name not in ("update", "resource update", "random")]


@seeded
@given(nested(STATELESS, CONTAINERS | ODD_CONTAINERS), some_of(USUAL_FEEDS | ODD_FEEDS))
def test_unusual_and_wrong_runs_end_the_same_way(sessions, fetches, feeds):
    for session in sessions:
        session.run(INITIALIZE)
    assert_same(sessions, build(fetches), dict([(x, ROWS), *map((USUAL_FEEDS | ODD_FEEDS).get, feeds)]))


SCALARS = st.one_of(
    st.booleans(), st.integers(-300, 300), st.integers(), st.floats(), st.sampled_from([1j, "1", b"b", "é", None])
)
NUMPY_VALUES = arrays.arrays(
    st.sampled_from(["bool", "int8", "uint64", "float16", "float32", ">f4", "float64", "complex128", "U2", "S2"]),
    arrays.array_shapes(min_dims=0, max_dims=2, min_side=0, max_side=2),
)
VALUES = st.one_of(
    SCALARS,
    st.lists(SCALARS, max_size=2),
    st.lists(st.lists(st.integers(0, 9), max_size=2), max_size=2),
    NUMPY_VALUES,
    NUMPY_VALUES.map(lambda array: array.T[()]),
    NUMPY_VALUES.map(lambda array: [array[()]]),
)


@settings(seeded, max_examples=600)
@given(st.sampled_from(list(TYPED)), VALUES)
@example(("float16", None), [False, "1"])
@example(("int64", None), [2**60 + 1, 1.0])
def test_any_value_is_converted_or_refused_the_same_way(sessions, kind, value):
    placeholder = TYPED[kind].op.inputs[0]
    assert_same(sessions, [TYPED[kind], placeholder], {placeholder: value})


@pytest.mark.parametrize("feeds", [None, {}, [], [(x, ROWS)], types.MappingProxyType({x: ROWS}), np.ones(2)])
@pytest.mark.parametrize("fetches", [[], {"empty": ()}, [[], scale], hidden])
def test_empty_fetches_and_other_kinds_of_feed_dict(sessions, fetches, feeds):
    assert_same(sessions, fetches, feeds)
