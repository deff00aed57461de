"""Walks, copies and rewirings, as gradient checkpointing and unrolled GANs use them."""
import json

import tensorflow as tf
from declared_errors import outcome
from tensorflow.contrib import graph_editor as ge


def names(items):
    return sorted(item.name for item in items)


x = tf.placeholder(tf.float32, [2], name="x")
w = tf.Variable([1.0, 2.0], name="w")
ready = tf.no_op(name="ready")
with tf.name_scope("net"):
    a = tf.multiply(x, w, name="a")
    with tf.control_dependencies([ready]):
        b = tf.square(a, name="b")
    c = tf.add(a, b, name="c")
loss = tf.reduce_sum(c, name="loss")
other = tf.negative(x, name="other")
tf.add_to_collection(tf.GraphKeys.LOSSES, loss)
tf.add_to_collection("mine", b)
graph = tf.get_default_graph()
view = ge.sgv_scope("net", graph)

result = {
    "backward": names(ge.get_backward_walk_ops(loss.op)),
    "backward from a tensor": names(ge.get_backward_walk_ops([c], inclusive=False, control_inputs=True)),
    "backward to a stop": names(ge.get_backward_walk_ops([loss.op], stop_at_ts=[a])),
    "forward": names(ge.get_forward_walk_ops([x.op], inclusive=False)),
    "forward from a tensor": names(ge.get_forward_walk_ops([a])),
    "forward within": names(ge.get_forward_walk_ops([a.op, x.op], within_ops=[a.op, b.op, loss.op])),
    "forward by control": names(ge.get_forward_walk_ops(ready, control_outputs=ge.ControlOutputs(graph))),
    "forward by test": names(ge.get_forward_walk_ops(x.op, within_ops_fn=lambda op: op.type != "Square")),
    "between": names(ge.get_walks_intersection_ops([x.op], [c.op])),
    "either": names(ge.get_walks_union_ops([c.op], [a.op])),
    "tensors": [each.name for each in ge.filter_ts([b.op, c.op], True)],
    "by pattern": [names(ge.filter_ts_from_regex(graph, "net/[ab]")), names(ge.select_ops("^net/.*", loss.op, graph=graph))],
    "selected tensors": names(ge.select_ts("^net/c", [a, b.op], graph=graph)),
    "neighbours": [names(ge.get_consuming_ops(a)), names(ge.get_generating_ops([a, b]))],
    "view": [names(view.ops), names(view.inputs), names(view.outputs)],
    "no graph": outcome(lambda: ge.select_ops("net"), ValueError),
    "unconnected": outcome(lambda: ge.graph_replace(other, {b: a}), ValueError),
}

stepped = w - 0.1 * tf.gradients(loss, w)[0]
replaced = ge.graph_replace({"loss": loss, "rest": [other, b]}, {w.value(): stepped})
scoped = ge.graph_replace(c, {x: other}, dst_scope="again")
copied, info = ge.copy_with_input_replacements(ge.sgv([b.op, c.op]), {})
result["names"] = [replaced["loss"].name, replaced["rest"][0].name, scoped.name, names(copied.ops)]
result["partners"] = [info.transformed(c).name, info.original(info.transformed(c.op)).name, info.transformed(a)]
result["waits"] = names(info.transformed(b.op).control_inputs)
result["collections"] = [names(tf.get_collection(key)) for key in (tf.GraphKeys.LOSSES, "mine", "again/mine")]
result["rerouted"] = ge.reroute_ts([other], [a], can_modify=info._transformed_ops.values())
result["wrong shape"] = outcome(lambda: ge.reroute_ts([loss], [a]), ValueError)

p, q = tf.constant(1.0), tf.constant(2.0)
difference = 3 * p - tf.square(q)
result["swapped"] = ge.swap_ts(p, q)
ge.add_control_inputs(difference.op, [ready, other.op])
result["twice"] = outcome(lambda: ge.add_control_inputs(difference.op, ready), ValueError)
result["added"] = names(difference.op.control_inputs)

values = [replaced, tf.gradients(replaced["loss"], w), scoped, info._transformed_ops[c.op]._outputs[0], c, difference]
with tf.Session() as sess:
    sess.run(w.initializer)
    result["values"] = sess.run(values, {x: [0.5, -1.0]})
print("RESULT", json.dumps(result, default=lambda value: value.tolist()))
