"""What can change between two runs with the same plan, and what the plans must not keep."""

import collections
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tensorflow.compat.v1 as tf

from tests.runtime.fast.sessions import FastSession
from tf1compat.graph import recent
from tf1compat.runtime.fast import calls, plans


@pytest.fixture
def session():
    with tf.Graph().as_default(), FastSession() as session:
        yield session


def aligned_zeros(count):
    """TensorFlow uses the buffer of such an array without copying it."""
    buffer = np.zeros(count + 16, np.float32)
    return buffer[-buffer.ctypes.data % 64 // 4 :][:count]


@pytest.mark.parametrize("use_resource", [False, True])
def test_results_alias_neither_a_feed_nor_a_variable(session, use_resource):
    x = tf.placeholder(tf.float32, [64])
    variable = tf.Variable(tf.zeros([64]), use_resource=use_resource)
    fetches, fed = [x, tf.identity(x), tf.reshape(x, [8, 8]), variable, tf.identity(variable)], aligned_zeros(64)
    session.run(variable.initializer)
    for _ in range(3):
        for result in session.run(fetches, {x: fed}):
            assert not result.any()
            result += 1
    kept = session.run(variable)
    session.run(variable.assign_add(tf.ones([64])))
    assert not kept.any()
    assert session.left_to_stock == 0


def test_a_changed_list_of_fetches_is_another_run(session):
    fetches = [tf.constant(1)]
    assert session.run(fetches) == [1]
    fetches[0] = tf.constant(2)
    assert session.run(fetches) == [2]


def test_the_graph_may_grow_and_a_bad_new_op_fails_an_old_run(session):
    one = tf.constant(1, name="one")
    assert one.eval() == 1
    with pytest.raises(ValueError, match="does not exist"):
        session.run("two:0")
    tf.add(one, one, name="two")
    assert session.run(["two:0", one]) == [2, 1]
    with tf.device("/device:GPU:99"):
        tf.negative(one)
    with pytest.raises(tf.errors.InvalidArgumentError, match="Cannot assign a device"):
        one.eval()


def test_later_restrictions_on_a_tensor_hold(session):
    x = tf.placeholder(tf.float32)
    y = -x
    assert y.eval({x: [1]}) == -1
    x.set_shape([2])
    with pytest.raises(ValueError, match=r"Cannot feed value of shape \(1,\)"):
        y.eval({x: [1]})
    session.graph.prevent_fetching(y.op)
    with pytest.raises(ValueError, match="not fetchable"):
        y.eval({x: [1, 2]})
    z = 2 * x
    z.eval({x: [1, 2]})
    session.graph.prevent_feeding(x)
    with pytest.raises(ValueError, match="may not be fed"):
        z.eval({x: [1, 2]})


def test_a_closed_session_refuses_a_planned_run(session):
    one = tf.constant(1)
    one.eval()
    session.close()
    with pytest.raises(RuntimeError, match="closed Session"):
        one.eval()


def test_the_end_of_a_dataset_names_its_op(session):
    element = tf.data.make_one_shot_iterator(tf.data.Dataset.range(3)).get_next()
    assert [element.eval() for _ in range(3)] == [0, 1, 2]
    with pytest.raises(tf.errors.OutOfRangeError, match="End of sequence") as caught:
        element.eval()
    assert caught.value.op is element.op


def test_options_are_obeyed_and_metadata_is_filled(session):
    queue = tf.FIFOQueue(1, tf.int32)
    item, metadata = queue.dequeue(), tf.RunMetadata()
    session.run(queue.enqueue(1))
    assert session.run(item, options=tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE), run_metadata=metadata) == 1
    assert item.op.name in [node.node_name for device in metadata.step_stats.dev_stats for node in device.node_stats]
    with pytest.raises(tf.errors.DeadlineExceededError):
        session.run(item, options=tf.RunOptions(timeout_in_ms=20))


def test_tensor_handles_and_partial_runs_still_work(session):
    handle = session.run(tf.get_session_handle(tf.constant(3.0)))
    holder, stored = tf.get_session_tensor(handle.handle, tf.float32)
    x = tf.placeholder(tf.float32)
    doubled = 2 * x
    assert session.run(stored, {holder: handle.handle}) == 3
    assert session.run(doubled, {x: handle}) == 6
    assert session.partial_run(session.partial_run_setup([doubled], [x]), doubled, {x: 1}) == 2


def test_threads_share_plans_but_not_values(session, monkeypatch):
    monkeypatch.setattr(recent, "MAX_KINDS", 2)
    x = tf.placeholder(tf.int32, [None])
    totals = [tf.reduce_sum(x) + offset for offset in range(3)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda n: session.run(totals[n % 3], {x: [n] * (n % 5)}), range(600)))
    assert results == [n * (n % 5) + n % 3 for n in range(600)]


def test_a_new_op_at_every_step_leaves_a_bounded_number_of_plans(session, monkeypatch):
    def kept():
        gc.collect()
        return collections.Counter(kind for kind in map(type, gc.get_objects()) if kind in (plans._Plan, calls._Call))

    monkeypatch.setattr(recent, "MAX_KINDS", 8)
    before = kept()
    assert [tf.constant(step).eval() for step in range(30)] == list(range(30))
    assert kept() - before == {plans._Plan: 8, calls._Call: 8}


def test_a_session_that_its_graph_refers_to_is_freed():
    with tf.Graph().as_default() as graph:
        session = FastSession()
        session.run(tf.constant(1))
    graph.owner = session
    reference = weakref.ref(session)
    del session, graph
    gc.collect()
    assert reference() is None
