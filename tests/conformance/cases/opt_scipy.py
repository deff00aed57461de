"""ScipyOptimizerInterface: feeds, callbacks, bounds, constraints, other methods and subclasses."""
import json

import numpy as np
import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib.opt import ExternalOptimizerInterface, ScipyOptimizerInterface

matrix = tf.Variable([[7.0, 7.0]], name="matrix")
scalar = tf.Variable(-1.0, name="scalar")
unused = tf.Variable([5.0], name="unused")
target = tf.placeholder(tf.float32, [])
loss = tf.reduce_sum((matrix - [[1.0, -2.0]]) ** 2) + 3 * (scalar - target) ** 2


class OneGradientStep(ExternalOptimizerInterface):
    def _minimize(self, initial_val, loss_grad_func, optimizer_kwargs, **others):
        return initial_val - optimizer_kwargs["rate"] * loss_grad_func(initial_val)[1]


def solve(solver, **options):
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        solver.minimize(feed_dict={target: 4.0}, **options)
        return [np.round(value.astype(float), 2).tolist() for value in sess.run([matrix, scalar, unused])]


evaluations, steps = [], []
result = {
    "default": solve(
        ScipyOptimizerInterface(loss),
        fetches=[loss, scalar],
        loss_callback=lambda *values: evaluations.append([float(each) for each in values]),
        step_callback=lambda vector: steps.append(vector.tolist()),
    ),
    "first evaluations": evaluations[:3],
    "first step": steps[0],
    "var_list": solve(ScipyOptimizerInterface(loss, [scalar], method="BFGS")),
    "bounds": solve(ScipyOptimizerInterface(loss, var_to_bounds={matrix: ([2, -np.inf], 9), scalar: (-3, 1)})),
    "constraints": solve(ScipyOptimizerInterface(loss, equalities=[scalar - 2], inequalities=[matrix[0, 1] - 1], method="SLSQP")),
    "options": solve(ScipyOptimizerInterface(loss, options={"maxiter": 2, "maxcor": 50, "ftol": np.finfo(float).eps})),
    "reserved keyword": outcome(lambda: solve(ScipyOptimizerInterface(loss, bounds=[(0, 1)] * 4)), ValueError),
    "subclass": solve(OneGradientStep(loss, rate=0.1)),
}
print("RESULT", json.dumps(result))
