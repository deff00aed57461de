import pytest
import tensorflow.compat.v1 as tf
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client.session import BaseSession

from tests.harness import HALVING
from tf1compat.graph import interception

ROUTES = {
    "run": lambda session, tensor: session.run(tensor),
    "make_callable": lambda session, tensor: session.make_callable(tensor)(),
    "as Keras does": lambda session, tensor: session._make_callable_from_options(
        config_pb2.CallableOptions(fetch=[tensor.name])
    )()[0],
}


@pytest.mark.parametrize("route", ROUTES)
def test_an_observer_sees_each_run_once_and_leaves_no_trace(route):
    before = dict(vars(BaseSession))
    with tf.Graph().as_default(), tf.Session() as session:
        three = tf.constant(3)
        for _ in range(2):
            runs = []
            interception.add(runs.append)
            try:
                assert ROUTES[route](session, three) == 3
            finally:
                interception.remove(runs.append)
            assert [[tensor.name for tensor in run.fetches] for run in runs] == [[three.name]]
    assert dict(vars(BaseSession)) == before


@pytest.mark.parametrize("is_observer_first", [True, False])
def test_the_fast_path_and_an_observer_both_get_the_runs_in_either_order(project, is_observer_first):
    lines = ["interception.add(runs.append)\n", "tf1compat.activate()\nimport tensorflow\n"]
    outcome = project.python(
        "import tf1compat\nfrom tf1compat.graph import interception\nruns = []\n",
        *(lines if is_observer_first else reversed(lines)),
        HALVING,
        """
        sess = start()
        train.run({x: 1})
        interception.remove(runs.append)
        loss.eval({x: 1})
        print("RESULT", [len(runs), len(sess._tf1compat_memory.calls._values)])
        """,
    )
    assert outcome.result == [2, 3]
