# contrib.integrate, contrib.copy_graph, and the image functions that had kernels of their own.
import json
import numpy as np, tensorflow as tf
from tensorflow.contrib.image.python.ops import distort_image_ops
R = np.random.RandomState(0)
integrate, image = tf.contrib.integrate, tf.contrib.image
k = tf.constant(2.0, tf.float64)
swing = lambda y, t: tf.stack([y[1], -k * tf.sin(y[0]) + tf.cos(t)])
start, times = np.array([1.0, 0.0]), [0.0, 0.3, 2.0]
out = {}
path, info = integrate.odeint(swing, start, times, rtol=1e-3, method="dopri5", options={"first_step": 0.5}, full_output=True)
out["adaptive"] = [path, info["num_func_evals"], info["integrate_points"], info["error_ratio"], tf.gradients(path[-1, 0], k)[0]]
out["complex"] = tf.real(integrate.odeint(lambda y, t: 1j * y, np.complex128(1), times))
out["float32"] = integrate.odeint(lambda y, t: -y, [1.0, 2.0], times)
for method in "rk4", "midpoint":
    out[method] = [integrate.odeint_fixed(swing, start, times, dt, method) for dt in (None, 0.4, [0.1, 1.0])]
out["yiq"] = distort_image_ops.adjust_hsv_in_yiq(R.rand(2, 2, 3).astype("f"), 0.7, 1.3, 0.8)
distances = R.rand(4, 3).astype("f")
out["match"] = [list(image.bipartite_match(distances, *rest)) for rest in ((-1,), (2,), (4, 1))]
out["regions"] = image.connected_components(R.randint(3, size=(2, 6, 6)).astype("int32"))
out["spline"] = [image.interpolate_spline(*(R.rand(1, n, d) for n, d in ((5, 2), (5, 1), (3, 2))), order, 0.01) for order in (1, 2, 3, 4)]
out["warp"] = list(image.sparse_image_warp(R.rand(1, 4, 5, 1), 3 * R.rand(1, 3, 2), 3 * R.rand(1, 3, 2), num_boundary_points=1))
data, warp = tf.constant(R.rand(2, 3, 4, 2)), tf.constant(R.uniform(-1.5, 4.5, (2, 3, 3, 2)))
sampled = tf.contrib.resampler.resampler(data, warp)
out["resampler"] = [sampled, tf.constant(sampled.shape.as_list())] + tf.gradients(sampled ** 2, [data, warp])
w = tf.Variable([1.0, 2.0], name="w")
x = tf.placeholder(tf.float32, name="x")
y = tf.reduce_sum(w * x, name="y")
tf.add_to_collection("results", y)
with tf.Session() as sess:
    out = tf.contrib.framework.nest.map_structure(lambda v: np.asarray(v).tolist(), sess.run(out))
copying, other = tf.contrib.copy_graph, tf.Graph()
copied = copying.copy_variable_to_graph(w, other, "s")
result = copying.copy_op_to_graph(y, other, [copied], "s")
with tf.Session(graph=other) as sess:
    sess.run(copied.initializer)
    out["copy"] = [copied.name, result.name, len(other.get_collection("s/results")), float(sess.run(result, {copying.get_copied_op(x, other, "s"): 3}))]
print("RESULT", json.dumps(out))
