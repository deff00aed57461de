"""What every optimizer must do."""

import functools

import numpy as np
import pytest
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import control_flow_util

from tests.optimizers.problem import START, Model, Run, flat, make
from tf1compat import optimizers
from tf1compat.errors import UsageError


class KerasMomentum:
    """An optimizer in the oldest Keras style: its updates are pairs, and its state comes from a tensor."""

    def get_updates(self, loss, params):
        self.weights = [tf.Variable(tf.zeros(param.shape, loss.dtype)) for param in params]
        velocities = [0.5 * old + g for old, g in zip(self.weights, tf.gradients(loss, params), strict=True)]
        moved = [param - 2**-7 * velocity for param, velocity in zip(params, tf.tuple(velocities), strict=True)]
        return list(zip(self.weights + params, velocities + moved, strict=True))


def lookahead(form):
    if form == "get_updates":
        return optimizers.Lookahead(KerasMomentum(), k=3)
    return optimizers.LookaheadOptimizer(tf.train.MomentumOptimizer(2**-7, 0.5), k=3)


# Within STEPS, each passes all its phases: rectification, syncs, the switch.
STEPS = 9
MAKERS = {
    "RAdam": lambda form: make("RAdam", form, learning_rate=0.02),
    "Ranger": lambda form: make("Ranger", form, learning_rate=0.02, k=3, amsgrad=True, weight_decay=0.1),
    "Lookahead": lookahead,
    "SWATS": lambda form: make("SWATS", form, learning_rate=0.02, tolerance=1e-2),
    "SWATS-paper": lambda form: make("SWATS", form, learning_rate=0.02, tolerance=1e-2, variant="paper"),
}


@pytest.fixture(params=MAKERS)
def maker(request):
    return MAKERS[request.param]


def start(maker, form="minimize", **options):
    return Run(lambda: maker(form), form, **options)


def test_every_public_optimizer_is_under_contract():
    classes = {name.removesuffix("Optimizer") for name in optimizers.__all__} - {"Plan", "plan_for"}
    assert classes <= MAKERS.keys()


@pytest.mark.parametrize("name", ["SWATS", "SWATS-paper"])
def test_swats_switches_within_these_tests(name):
    run = start(MAKERS[name])
    run.train(STEPS - 3)
    assert np.all(run.update()["switched"])


def test_all_forms_agree_on_ref_and_resource_variables(maker):
    expected = start(maker).train(STEPS)
    assert np.abs(expected - flat(START)).min() > 1e-3
    for form in ("minimize", "groups", "apply", "get_updates"):
        run = start(maker, form, resource=False)
        np.testing.assert_allclose(run.train(STEPS), expected, atol=1e-12, err_msg=form)
        if form != "get_updates":
            assert run.session.run(run.global_step) == STEPS


@pytest.mark.parametrize(("dtype", "tolerance"), [(tf.float32, 1e-5), (tf.float16, 1e-2), (tf.bfloat16, 5e-2)])
def test_narrow_dtypes_follow_float64(maker, dtype, tolerance):
    np.testing.assert_allclose(start(maker, dtype=dtype).train(STEPS), start(maker).train(STEPS), atol=tolerance)


@pytest.mark.parametrize("resource", [True, False])
def test_resuming_at_any_micro_batch_is_bit_identical(maker, resource, tmp_path):
    def finish(run, first, after_each=lambda number: None):
        for number in range(first, 2 * STEPS):
            run.accumulate(number)
            if run.session.run(run.plan.accumulated) == 2:
                run.update()
            after_each(number)
        return run.weights()

    unbroken, resumed = (start(maker, "apply", block=2, dtype=tf.float32, resource=resource) for _ in range(2))
    with unbroken.graph.as_default():
        save = functools.partial(unbroken.saver.save, unbroken.session, write_meta_graph=False, write_state=False)
        expected = finish(unbroken, 0, lambda number: save(f"{tmp_path}/{number}"))
    for stop in range(2 * STEPS):
        resumed.session.run(resumed.initializer)
        with resumed.graph.as_default():
            resumed.saver.restore(resumed.session, f"{tmp_path}/{stop}")
        np.testing.assert_array_equal(finish(resumed, stop + 1), expected)


@pytest.mark.parametrize(("form", "resource"), [("minimize", True), ("minimize", False), ("apply", False)])
def test_repeats_on_eight_threads_give_one_result(maker, form, resource):
    run = start(maker, form, threads=8, dtype=tf.float32, resource=resource)
    results = set()
    for _ in range(200):
        run.session.run(run.initializer)
        diagnostics = [flat(run.step(number).values()) for number in range(1, 7)]
        results.add(flat([*diagnostics, run.weights()]).tobytes())
    assert len(results) == 1


@pytest.mark.parametrize("form", ["minimize", "apply"])
def test_fetching_diagnostics_alone_changes_nothing(maker, form):
    run = start(maker, form)
    with run.graph.as_default():
        summaries = run.optimizer.add_summaries()
    run.train(2)
    before = run.session.run(run.state)
    alone, summary = run.session.run([run.diagnostics, summaries])
    np.testing.assert_array_equal(flat(run.session.run(run.state)), flat(before))
    np.testing.assert_array_equal(flat(alone.values()), flat(run.update().values()))
    values = [value.simple_value for value in tf.Summary.FromString(summary).value]
    np.testing.assert_allclose(values, flat(alone.values()), rtol=1e-6)


def test_the_optimizer_lists_all_its_state(maker):
    run = start(maker, "apply")
    with run.graph.as_default():
        listed = {variable.name for variable in run.optimizer.variables()}
        assert tf.trainable_variables() == run.model.variables
    assert listed == {variable.name for variable in run.state} - {"W:0", "b:0", "global_step:0"}
    slots = [run.optimizer.get_slot(run.model.variables[0], name) for name in run.optimizer.get_slot_names()]
    assert {slot.name for slot in slots} == {name for name in listed if name.startswith("W/")}


def trained(build, steps=STEPS):
    """Runs the ops that `build` returns in turn, and gives the final values of its variables."""
    with tf.Graph().as_default(), tf.Session() as session:
        ops, variables = build()
        session.run(tf.global_variables_initializer())
        for op in ops * steps:
            session.run(op)
        return flat(session.run(variables))


@pytest.mark.parametrize("resource", [True, False])
def test_sparse_gradients_sum_repeated_indices(maker, resource):
    def build(look_up):
        table = tf.Variable(START[0], use_resource=resource)
        return [maker("minimize").minimize(tf.reduce_sum(look_up(table, [2, 0, 2]) ** 2))], [table]

    dense = trained(lambda: build(lambda table, rows: tf.one_hot(rows, 3, dtype=tf.float64) @ table))
    np.testing.assert_allclose(trained(lambda: build(tf.gather)), dense, atol=1e-12)


def test_a_variable_without_a_gradient_is_left_alone(maker):
    def build():
        model, unused = Model(), tf.Variable([7.0])
        with pytest.raises(ValueError, match="No gradients"):
            maker("minimize").apply_gradients([(None, unused)])
        train_op = maker("minimize").minimize(model.loss)
        assert tf.get_collection(tf.GraphKeys.TRAIN_OP) == [train_op]
        return [train_op], [*model.variables, unused]

    np.testing.assert_array_equal(trained(build), [*start(maker).train(STEPS), 7])


def test_constraints_hold_after_every_step(maker):
    run = start(maker, constraint=lambda value: tf.clip_by_value(value, -0.3, 0.3))
    for number in range(1, STEPS + 1):
        run.step(number)
        assert np.abs(run.weights()).max() <= 0.3


def test_one_instance_serves_two_graphs(maker):
    optimizer = maker("minimize")
    first, second = Run(lambda: optimizer), Run(lambda: optimizer)
    np.testing.assert_array_equal(first.train(STEPS), second.train(STEPS))
    with first.graph.as_default():
        assert {tensor.graph for tensor in optimizer.diagnostics.values()} == {first.graph}


@pytest.mark.parametrize("instances", [1, 2])
def test_two_models_in_one_graph_keep_their_state_apart(maker, instances):
    def build():
        models, both = [Model(), Model()], [maker("minimize") for _ in range(instances)]
        ops = [optimizer.minimize(model.loss) for optimizer, model in zip(both * 2, models, strict=False)]
        return ops, [*models[0].variables, *models[1].variables]

    np.testing.assert_array_equal(trained(build), np.tile(start(maker).train(STEPS), 2))


@pytest.mark.parametrize("control_flow_v2", [True, False])
def test_loss_scaling_skips_overflows_and_changes_nothing_else(maker, control_flow_v2, monkeypatch):
    monkeypatch.setattr(control_flow_util, "ENABLE_CONTROL_FLOW_V2", control_flow_v2)
    scaled = tf.train.experimental.MixedPrecisionLossScaleOptimizer
    with tf.Graph().as_default(), tf.Session() as session:
        model, poison = Model(tf.float32, resource=control_flow_v2), tf.placeholder_with_default(1.0, [])
        train_op = scaled(maker("minimize"), "dynamic").minimize(model.loss * poison)
        session.run(tf.global_variables_initializer())
        for _ in range(STEPS):
            session.run(train_op)
            session.run(train_op, {poison: np.inf})
        weights = flat(session.run(model.variables))
    np.testing.assert_allclose(weights, start(maker, dtype=tf.float32).train(STEPS), atol=1e-6)


def test_eager_mode_is_refused(maker):
    with pytest.raises(UsageError, match="needs graph mode"):
        maker("minimize").apply_gradients([(tf.ones(2), tf.Variable([1.0, 2.0]))])


def test_state_lives_beside_its_variable(maker):
    with tf.Graph().as_default(), tf.device(tf.train.replica_device_setter(ps_tasks=2)):
        model, optimizer = Model(), maker("apply")
        optimizer.plan(model.loss, block=2)
        assert model.variables[0].device != model.variables[1].device
        for variable in model.variables:
            assert {optimizer.get_slot(variable, name).device for name in optimizer.get_slot_names()} == {
                variable.device
            }
        assert not [op for op in tf.get_default_graph().get_operations() if "CPU" in op.device]


@pytest.mark.parametrize("block", [None, 2])
def test_two_mirrored_replicas_equal_one_on_the_joined_batch(maker, block):
    config = tf.ConfigProto(device_count={"CPU": 2})
    with tf.Graph().as_default(), tf.Session(config=config) as session:
        strategy = tf.distribute.MirroredStrategy(["/cpu:0", "/cpu:1"])
        with strategy.scope():
            optimizer, models = maker("minimize"), []

            def replica():
                models.append(model := Model())
                half = model.loss / 2
                return optimizer.plan(half, block=block) if block else optimizer.minimize(half)

            built = strategy.extended.call_for_each_replica(replica)
        session.run(tf.global_variables_initializer())
        feed = {models[0].rows: range(12), models[1].rows: range(12, 24)}
        for op in ([built.accumulate] * block + [built.apply] if block else [built]) * STEPS:
            session.run(op, feed)
        copies = zip(*map(strategy.experimental_local_results, models[0].variables), strict=True)
        expected = start(maker).train(STEPS)
        for copy in copies:
            np.testing.assert_allclose(flat(session.run(copy)), expected, atol=1e-12)
