"""Parameter-server training, with a real process for each task."""

import json
import re

import pytest

from tests.harness import ROOT, approximately, losses

WITH_CLUSTER = {"PYTHONPATH": str(ROOT)}
EXAMPLE = f"""
from tests.runtime.cluster import Task, free_addresses
server, *workers = free_addresses(3)
def start(name, *flags):
    hosts = ["--ps_hosts", server, "--worker_hosts", ",".join(workers)]
    script = {str(ROOT / "scripts" / "examples" / "parameter_server.py")!r}
    return Task(name, "--watch=loss,weights", "--logdir=out", script, *hosts, *SETTINGS, *flags)
def start_cluster():
    start("ps", "--job_name=ps")
    chief = start("chief", "--job_name=worker")
    chief.wait_for("step 0")  # a worker that comes too early waits 30 seconds
    return chief, start("second", "--job_name=worker", "--task_index=1")
"""


def printed(project, task, word):
    output = (project.folder / f"{task}.txt").read_text()
    return [json.loads(value) for value in re.findall(f"^{word} (.*)", output, re.MULTILINE)]


def test_synchronous_training_equals_one_process_on_the_joined_batch(project):
    project.python(
        'SETTINGS = ["--optimizer=ranger", "--steps=20"]\n',
        EXAMPLE,
        """
        for task in (*start_cluster(), start("alone")):
            task.finish()
        """,
        env=WITH_CLUSTER,
    )
    assert "listening on loopback only" in (project.folder / "ps.txt").read_text()
    expected = printed(project, "alone", "weights")
    assert max(map(abs, expected[0])) > 0.1
    assert printed(project, "chief", "weights") == printed(project, "second", "weights") == approximately(expected)

    alone = project.values("out")
    tasks = {"chief": project.values("out/worker-0"), "second": project.values("out/worker-1")}
    assert sum(sum(curves["loss"]) for curves in tasks.values()) == approximately(2 * sum(alone["loss"]))
    for task, curves in tasks.items():
        assert len(curves["loss"]) == len(curves["weights/max"]) == len(printed(project, task, "step"))
        assert curves["weights/max"][-1] == approximately(alone["weights/max"][-1])


def test_a_killed_worker_rejoins(project):
    project.python(
        'SETTINGS = ["--steps=1000000"]\n',
        EXAMPLE,
        """
        chief, second = start_cluster()
        second.wait_for("step ", times=10)
        second.kill()
        restarted = start("restarted", "--job_name=worker", "--task_index=1")
        restarted.wait_for("step ", times=150)
        restarted.kill()
        chief.kill()
        """,
        env=WITH_CLUSTER,
    )
    rejoined_at = printed(project, "restarted", "step")[0]
    assert rejoined_at >= printed(project, "second", "step")[-1]
    assert printed(project, "chief", "step")[-1] > rejoined_at + 50
    assert project.values("out/worker-1/run-2")["weights/min"][-1] == pytest.approx(-2, abs=0.1)


def test_estimator_trains_and_evaluates_under_tf_config(project):
    project.write(
        "model.py",
        """
        import sys
        import tensorflow as tf

        def model_fn(features, mode):
            w = tf.get_variable("w", initializer=0.0)
            print("w is on", w.device, flush=True)
            loss = tf.square(3.0 * features - w)
            train = tf.train.GradientDescentOptimizer(0.25).minimize(loss, tf.train.get_global_step())
            return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=train)

        def input_fn():
            return tf.constant(1.0)

        config = tf.estimator.RunConfig("model", experimental_max_worker_delay_secs=1)
        tf.estimator.train_and_evaluate(
            tf.estimator.Estimator(model_fn, config=config),
            tf.estimator.TrainSpec(input_fn, max_steps=int(sys.argv[1])),
            tf.estimator.EvalSpec(input_fn, steps=1, start_delay_secs=0, throttle_secs=0),
        )
        """,
    )
    project.python(
        """
        import json
        from tests.runtime.cluster import Task, free_addresses
        cluster = {job: [address] for job, address in zip(["ps", "chief", "worker"], free_addresses(3))}
        def start(job, steps):
            config = json.dumps({"cluster": cluster, "task": {"type": job, "index": 0}})
            return Task(job, "--watch=loss", "--logdir=out", "model.py", str(steps), TF_CONFIG=config)
        start("ps", 1)
        start("chief", 3).finish()
        for task in start("worker", 6), start("evaluator", 3):
            task.finish()
        """,
        env=WITH_CLUSTER,
    )
    assert "w is on /job:ps/task:0" in (project.folder / "worker.txt").read_text()
    assert project.values("out/chief-0") == {"loss": losses(3)}
    assert project.values("out/worker-0") == {"loss": losses(6)[3:]}
    assert project.values("out/evaluator-0") == {"loss": losses(4)[3:]}
