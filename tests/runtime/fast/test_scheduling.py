"""Which runs move to the calling thread, and that it changes no result."""

import itertools
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tensorflow.compat.v1 as tf

from tests.runtime.fast.sessions import RUNS_TO_SETTLE, FastSession
from tf1compat.runtime.fast import callables, memory, ordering, scheduling, thread_state

pytestmark = pytest.mark.skipif(not thread_state.CAN_SET, reason="this build of TensorFlow never executes inline")


@pytest.fixture(autouse=True)
def graph():
    with tf.Graph().as_default():
        yield


def timed_session(monkeypatch, pooled=1e-4, inline=1e-5, **config):
    """A session whose runs seem to take the given seconds."""
    session = FastSession(config=tf.ConfigProto(**config))
    readings = itertools.count()

    class Clock:
        @staticmethod
        def perf_counter():
            return next(readings) * pooled + session.inline * (inline - pooled)

    monkeypatch.setattr(scheduling, "time", Clock)
    return session


def settles_inline(session, fetches, **options):
    for _ in range(RUNS_TO_SETTLE):
        session.run(fetches, **options)
    before = session.inline
    session.run(fetches, **options)
    return session.inline > before


@pytest.mark.parametrize("use_resource", [False, True])
def test_inline_training_gives_the_same_bits(monkeypatch, use_resource):
    x = tf.placeholder(tf.float32, [None, 4])
    first, second = (
        tf.Variable(tf.random_normal(shape, seed=1), use_resource=use_resource) for shape in ([4, 8], [8, 1])
    )
    loss = tf.reduce_mean(tf.square(tf.nn.dropout(tf.tanh(x @ first), rate=0.2, seed=2) @ second - 1))
    train = tf.train.AdamOptimizer().minimize(loss, tf.train.create_global_step())
    batches = np.random.default_rng(0).normal(size=(2 * RUNS_TO_SETTLE, 5, 4))
    fast, curves = timed_session(monkeypatch), []
    for session in fast, tf.Session():
        session.run(tf.global_variables_initializer())
        curves.append([session.run([train, loss], {x: batch}) for batch in batches])
    assert fast.inline > RUNS_TO_SETTLE
    assert curves[0] == curves[1]


def test_denormals_are_flushed_in_the_run_but_not_in_the_script(monkeypatch):
    x = tf.placeholder(tf.float32)
    tiny = tf.check_numerics(x * x, "too large")
    session = timed_session(monkeypatch)
    assert settles_inline(session, tiny, feed_dict={x: 1})
    assert session.run(tiny, {x: 1e-20}) == tf.Session().run(tiny, {x: 1e-20}) == 0
    with pytest.raises(tf.errors.InvalidArgumentError, match="too large"):
        session.run(tiny, {x: 1e30})
    assert np.float32(1e-20) ** 2 > 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a timer that sends signals")
@pytest.mark.parametrize("callable_limit", [0, 1])
def test_denormals_are_not_flushed_in_a_signal_handler(monkeypatch, callable_limit):
    monkeypatch.setattr(callables, "MAX_FOR_A_SESSION", callable_limit)
    x = tf.placeholder(tf.float32)
    product, fed, halves = tf.reduce_sum(x @ x), {x: np.ones((200, 200), "float32")}, []
    session = timed_session(monkeypatch)
    assert settles_inline(session, product, feed_dict=fed)
    previous = signal.signal(signal.SIGALRM, lambda *_: halves.append(sys.float_info.min / 2))
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    try:
        while len(halves) < 30:
            session.run(product, fed)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert min(halves) > 0


def test_an_inline_run_refuses_to_fetch_from_an_untaken_branch(monkeypatch):
    taken = tf.placeholder(tf.bool, [])
    total = tf.raw_ops.Switch(data=1.0, pred=taken).output_true + 1
    session = timed_session(monkeypatch)
    assert settles_inline(session, total, feed_dict={taken: True})
    with pytest.raises(tf.errors.InvalidArgumentError, match="does not have value"):
        session.run(total, {taken: False})


@pytest.mark.parametrize(
    "conditions",
    [
        {"inline": 1e-4},
        {"pooled": 0.1},
        {"inter_op_parallelism_threads": 2},
        {"use_per_session_threads": True},
        {"operation_timeout_in_ms": 60_000},
        {"device_count": {"CPU": 2}},
    ],
    ids=str,
)
def test_runs_stay_in_the_pool_if_no_faster_or_so_configured(monkeypatch, conditions):
    assert not settles_inline(timed_session(monkeypatch, **conditions), tf.constant(1))


@pytest.mark.parametrize("timeout", [0, 60_000])
def test_a_run_stays_in_the_pool_unless_its_options_are_empty(monkeypatch, timeout):
    options = {"options": tf.RunOptions(timeout_in_ms=timeout), "run_metadata": tf.RunMetadata()}
    assert settles_inline(timed_session(monkeypatch), tf.constant(1), **options) == (not timeout)


@pytest.mark.parametrize("use_resource", [False, True])
def test_inline_results_alias_neither_a_feed_nor_a_variable(monkeypatch, use_resource):
    x, variable = tf.placeholder(tf.float32), tf.Variable(np.ones(64, "float32"), use_resource=use_resource)
    fetches, fed = [tf.identity(x), variable], np.ones(64, "float32")
    session = timed_session(monkeypatch)
    session.run(variable.initializer)
    assert settles_inline(session, fetches, feed_dict={x: fed})
    for result in session.run(fetches, {x: fed}):
        result += 1
    assert fed.sum() == session.run(variable).sum() == 64


def test_an_inline_run_takes_a_tensor_handle_and_ends_with_its_session(monkeypatch):
    x = tf.placeholder(tf.float32)
    doubled, session = 2 * x, timed_session(monkeypatch)
    handle = session.run(tf.get_session_handle(tf.constant(3.0)))
    assert settles_inline(session, doubled, feed_dict={x: 1})
    assert session.run(doubled, {x: handle}) == 6
    session.close()
    with pytest.raises(RuntimeError, match="closed Session"):
        session.run(doubled, {x: 1})


def test_a_session_makes_a_bounded_number_of_callables(monkeypatch):
    monkeypatch.setattr(callables, "MAX_FOR_A_SESSION", 2)
    session = timed_session(monkeypatch)
    for number in range(4):
        constant = tf.constant(number)
        assert settles_inline(session, constant)
        assert session.run(constant) == number
    assert memory.of(session).callable_count == 2


def test_a_second_thread_sends_runs_back_to_the_pool(monkeypatch):
    session, one = timed_session(monkeypatch), tf.constant(1)
    assert settles_inline(session, one)
    with ThreadPoolExecutor() as pool:
        pool.submit(session.run, one).result()
    assert not settles_inline(session, one)


def after(op, build):
    with tf.control_dependencies([op]):
        return build()


def cycle(variable):
    step = tf.identity(variable) + 1
    step.op._update_input(1, -step)
    return [step]


ORDER_FREE = {
    "two reads": lambda v: [v + 1, v * 2],
    "read, then write": lambda v: [v.assign(v * 2)],
    "write, then read": lambda v: [after(v.assign(1), lambda: v.read_value() + 1)],
    "two writes in turn": lambda v: [after(v.assign(1), lambda: v.assign(2))],
    "random draws": lambda v: [v.assign(tf.random_normal([])), tf.random_uniform([])],
}
ORDER_BOUND = {
    "read beside write": lambda v: [v + 1, v.assign(1)],
    "read of a view beside write": lambda v: [tf.reshape(v, [1]) + 1, v.assign(1)],
    "two writes": lambda v: [v.assign(1), v.assign(2)],
    "queue": lambda v: [tf.FIFOQueue(1, tf.int32).dequeue()],
    "accumulator": lambda v: [tf.ConditionalAccumulator(tf.float32).take_grad(1)],
    "iterator": lambda v: [tf.data.make_one_shot_iterator(tf.data.Dataset.range(1)).get_next()],
    "Python": lambda v: [tf.py_func(float, [], tf.float64, stateful=False)],
    "printing": lambda v: [tf.Print(v, [v])],
    "loop": cycle,
}


@pytest.mark.parametrize("use_resource", [False, True])
@pytest.mark.parametrize("case", ORDER_FREE | ORDER_BOUND)
def test_only_runs_whose_order_cannot_matter_are_safe(case, use_resource):
    fetches = (ORDER_FREE | ORDER_BOUND)[case](tf.Variable(0.0, use_resource=use_resource))
    assert ordering.is_order_free([tf.convert_to_tensor(each).op for each in fetches], ()) == (case in ORDER_FREE)


VIEWS = {
    "transpose": tf.transpose,
    "tile": lambda v: tf.tile(v, [1, 1]),
    "stack": lambda v: tf.stack([v]),
    "pad": lambda v: tf.pad(v, [[0, 0], [0, 0]]),
    "broadcast": lambda v: tf.broadcast_to(v, [1, 2]),
    "bitcast": lambda v: tf.bitcast(v, tf.int32),
    "sum over an axis of one": lambda v: tf.reduce_sum(v, 0),
    "two negations": lambda v: tf.negative(tf.negative(v)),
}
COPIES = {"square": tf.square, "sum": tf.reduce_sum, "cast": lambda v: tf.cast(v, tf.float64)}


@pytest.mark.parametrize("case", VIEWS | COPIES)
def test_a_write_that_waits_only_for_a_view_races_with_the_views_reader(case):
    variable = tf.Variable([[1.0, 2.0]], use_resource=False)
    derived = (VIEWS | COPIES)[case](variable)
    roots = [(derived + 1).op, after(derived, lambda: variable.assign([[0, 0]])).op]
    assert ordering.is_order_free(roots, ()) == (case in COPIES)


def test_a_fed_tensor_hides_the_queue_behind_it():
    item = tf.FIFOQueue(1, tf.int32).dequeue()
    assert ordering.is_order_free([tf.negative(item).op], {item.name})
