"""contrib.framework: variables, checkpoints, shape checks and graph helpers."""
import os
import tempfile
import numpy as np
import tensorflow as tf
from tensorflow.contrib import framework as F
from tensorflow.contrib.framework.python.framework import experimental
from tensorflow.contrib.framework.python.ops import arg_scope, audio_ops, prettyprint_ops
from tensorflow.contrib.framework.python.ops.arg_scope import add_arg_scope
from tensorflow.python.ops.variable_scope import _PartitionInfo
from slim_support.probing import given, probe, record, report, wave

os.chdir(tempfile.mkdtemp())
for name, words in {"old": "a b c", "new": "c a d"}.items():
    with open(name, "w") as file:
        file.write("\n".join(words.split()))
with tf.Graph().as_default():
    tf.Variable(wave(3, 2), name="net/w")
    tf.Variable(wave(3), name="net/b")
    tf.Variable(wave(3, 1), name="column")
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        CHECKPOINT = tf.train.Saver().save(sess, "saved/model", write_meta_graph=False)


def declare():
    with tf.variable_scope("net"):
        return [
            F.model_variable("w", [3, 2], initializer=tf.zeros_initializer(), regularizer=tf.nn.l2_loss),
            F.variable("b", [3], initializer=tf.ones_initializer(), trainable=False),
            F.local_variable(1.0, name="count"),
            F.global_variable(2.0, name="total"),
        ]


def lookups():
    declare()
    found = [F.get_variables("net"), F.get_model_variables(), F.get_local_variables(), F.get_trainable_variables(),
             F.get_variables_by_name("w"), F.get_variables_by_suffix("b"), F.get_variables_to_restore(exclude=["net/w"]),
             [F.get_unique_variable("net/b")], F.filter_variables(F.get_variables(), ["net"], ["total"])]
    return [[each.op.name for each in group] for group in found]


def restored(restore):
    variables = declare()[:2]
    after = restore(variables)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        if after:
            after(sess) if callable(after) else sess.run(*after)
        return [each.tolist() for each in sess.run(variables)]


def split_and_restored():
    whole = tf.get_variable("net/w", [3, 2], partitioner=tf.fixed_size_partitioner(2))
    with tf.Session() as sess:
        sess.run(*F.assign_from_checkpoint(CHECKPOINT, tf.global_variables()))
        return sess.run(whole.as_tensor()).tolist()


def scoped():
    scale = add_arg_scope(lambda value, by=1: value * by)
    with arg_scope([scale], by=3):
        return [scale(2), scale(2, by=5), F.has_arg_scope(scale)]


def unknown(value):
    return tf.placeholder_with_default(value, None)


def zeroed(use_resource, times):
    variable = tf.Variable(wave(2), use_resource=use_resource)
    op = F.zero_initializer(variable)
    with tf.Session() as sess:
        for _ in range(times):
            sess.run(op)
        return sess.run(variable).tolist()


def python_function(**options):
    def compute(x, scale):
        return {"sum": x["a"] + x["b"] * scale, "size": np.int64(x["a"].size)}
    return F.py_func(compute, [{"a": tf.constant(wave(2)), "b": tf.constant(1.0)}], {"scale": tf.constant(2.0)}, **options)


def fused(inputs, outputs):
    x = tf.placeholder(tf.float32, name="x")
    tf.identity(tf.negative(tf.add(tf.sin(x, "sin"), tf.cos(x, "cos"), "add"), "neg"), "end")
    graph = F.fuse_op(tf.get_default_graph().as_graph_def(), inputs, outputs, [tf.float32.as_datatype_enum], True, "fused", "Mine")
    return [[node.name, node.op, list(node.input), sorted(node.attr)] for node in graph.node]


def placeholders():
    tf.placeholder(tf.float32, name="x") + unknown(1.0)
    return [each.name for each in F.get_placeholders(tf.get_default_graph())]


def slot(offset):
    partition = _PartitionInfo([3, 2], [offset, 0]) if offset else None
    return F.load_variable_slot_initializer(CHECKPOINT, "net/w", partition, 3, 2, "old", "new")([3 - offset, 2])


TYPES = {"sum": tf.float32, "size": tf.int64}
probe("variables", declare)
record("arg_scope", scoped)
record("lookups", lookups)
record("global step", lambda: [F.get_global_step(), F.get_or_create_global_step().name, F.get_global_step().dtype.name])
record("list_variables", lambda: F.list_variables(checkpoint_dir="saved"))
record("load_variable", lambda: F.load_variable(checkpoint_dir=CHECKPOINT, name="net/b:0").tolist())
record("load_checkpoint", lambda: F.load_checkpoint(filepattern="saved").has_tensor("net/w"))
record("no checkpoint", lambda: F.load_checkpoint("."), raises=ValueError)
record("init_from_checkpoint", lambda: restored(lambda _: F.init_from_checkpoint(checkpoint_dir="saved", assignment_map={"net/b": "net/b"})))
record("assign_from_checkpoint", lambda: restored(lambda variables: F.assign_from_checkpoint(CHECKPOINT, variables)))
record("assign_from_checkpoint split", split_and_restored)
record("assign_from_checkpoint by name", lambda: restored(lambda variables: F.assign_from_checkpoint(CHECKPOINT, {"net/b": variables[1], "gone": variables[0]}, True)))
record("assign_from_checkpoint missing", lambda: F.assign_from_checkpoint(CHECKPOINT, declare()), raises=ValueError)
record("assign_from_checkpoint misshapen", lambda: F.assign_from_checkpoint(CHECKPOINT, {"net/b": declare()[0]}), raises=ValueError)
record("assign_from_checkpoint_fn", lambda: restored(lambda _: F.assign_from_checkpoint_fn(CHECKPOINT, F.get_variables(), True)))
record("assign_from_values", lambda: restored(lambda _: F.assign_from_values_fn({"net/b": 2 * wave(3)})))
probe("load_embedding_initializer", lambda: F.load_embedding_initializer(CHECKPOINT, "net/w", 3, 2, "old", "new", initializer=tf.ones_initializer())([3, 2]))
probe("bias initializer", lambda: F.load_linear_multiclass_bias_initializer(CHECKPOINT, "column", 3, "old", "new", 1)([4, 1]))
probe("slot initializer", lambda: [slot(0), slot(1)])
for use_resource in (False, True):
    record("zero_initializer %s 1" % use_resource, lambda: zeroed(use_resource, 1))
    record("zero_initializer %s 2" % use_resource, lambda: zeroed(use_resource, 2), raises=tf.errors.InvalidArgumentError)
probe("reduce_sum_n", lambda: F.reduce_sum_n([given(2, 3), given(2)]))
probe("reduce_sum_n empty", lambda: F.reduce_sum_n([]), raises=ValueError)
probe("with_shape", lambda: [F.with_shape([2, 3], given(2, 3)), F.with_shape([2], unknown(given(2))), F.with_shape([], unknown(given()))])
probe("with_shape tensor", lambda: F.with_shape(tf.constant([2]), unknown(given(2))))
probe("with_shape TensorShape", lambda: F.with_shape(tf.TensorShape([2]), given(2)))
probe("with_shape differs", lambda: F.with_shape([2, 2], given(2, 3)), raises=ValueError)
probe("with_shape rank differs", lambda: F.with_shape([2], given(2, 3)), raises=ValueError)
probe("with_shape differs later", lambda: F.with_shape([2, 2], unknown(wave(2, 3))), raises=tf.errors.InvalidArgumentError)
probe("with_shape rank differs later", lambda: F.with_shape([2], unknown(wave(2, 2))), raises=tf.errors.InvalidArgumentError)
probe("with_shape sparse", lambda: F.with_shape([2], tf.SparseTensor([[0]], [1], [2])), raises=ValueError)
probe("with_same_shape", lambda: [F.with_same_shape(given(2), unknown(given(2))), F.with_same_shape(unknown(given(2)), given(2))])
probe("with_same_shape differs", lambda: F.with_same_shape(given(2), given(3)), raises=ValueError)
probe("assert_scalar_int", lambda: F.assert_scalar_int(3))
probe("assert_scalar_int float", lambda: F.assert_scalar_int(3.0), raises=ValueError)
probe("assert_scalar_int vector", lambda: F.assert_scalar_int([3]), raises=ValueError)
probe("squeezable", lambda: [F.remove_squeezable_dimensions(given(2, 1), 2 * given(2)), F.remove_squeezable_dimensions(given(2), unknown(given(2, 1)))])
probe("py_func", lambda: python_function(output_types=TYPES))
probe("py_func shapes", lambda: python_function(output_types=TYPES, output_shapes={"sum": [2], "size": []}))
probe("py_func inferred", lambda: python_function(output_types=lambda x, scale: TYPES, output_shapes=lambda x, scale: {"sum": x["a"].shape, "size": scale.shape}))
probe("py_func wrong shape", lambda: python_function(output_types=TYPES, output_shapes={"sum": [3], "size": []}))
probe("py_func bare argument", lambda: F.py_func(abs, given(2), output_types=tf.float32), raises=TypeError)
record("py_func no output_types", lambda: F.py_func(lambda: None), raises=TypeError)
record("py_func no output", lambda: F.py_func(lambda: [], output_types=[]), raises=TypeError)
record("py_func kwargs as a list", lambda: F.py_func(abs, kwargs=[], output_types=tf.float32), raises=TypeError)
record("py_func too few shapes", lambda: F.py_func(abs, [1.0], output_types=[tf.float32] * 2, output_shapes=[[1]]), raises=ValueError)
probe("py_func result in a list", lambda: F.py_func(lambda x: [x], [tf.constant(wave(2))], output_types=tf.float32))
probe("py_func too many results", lambda: F.py_func(lambda x: [x, x], [tf.constant(1.0)], output_types=tf.float32), raises=tf.errors.InvalidArgumentError)
probe("print_op", lambda: [prettyprint_ops.print_op(given(2), first_n=0), prettyprint_ops.print_op(tf.SparseTensor([[0]], [1], [2]), first_n=0)])
record("fuse_op", lambda: fused(["x"], ["neg"]))
record("fuse_op two inputs", lambda: fused(["sin", "cos"], ["neg"]))
record("fuse_op open input", lambda: fused(["sin"], ["neg"]), raises=TypeError)
record("fuse_op string", lambda: fused("x", ["neg"]), raises=TypeError)
record("get_placeholders", placeholders)
record("get_placeholders of a GraphDef", lambda: F.get_placeholders(tf.GraphDef()), raises=TypeError)
record("experimental", lambda: [experimental(abs)(-2), experimental(wave).__name__])
record("scopes", lambda: [F.get_name_scope(), F.prepend_name_scope("a", "b"), F.get_graph_from_inputs([given(1)]) is tf.get_default_graph()])
probe("moved", lambda: [F.sort(given(4)), F.argsort(given(4)), F.smart_cond(True, lambda: given(1), lambda: given(2))])
probe("audio", lambda: audio_ops.decode_wav(audio_ops.encode_wav(tf.constant(wave(3, 1)), 8000)))
report()
