"""The order of a seeded shuffle that is repeated, which depends on whether 1.15 fused the two."""

import json

import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset
shuffle_and_repeat = tf.data.experimental.shuffle_and_repeat


def six(**arguments):
    return Dataset.range(6).shuffle(4, **arguments)


def options(**optimizations):
    chosen = tf.data.Options()
    for name, value in optimizations.items():
        setattr(chosen.experimental_optimization, name, value)
    return chosen


def plus_variable(dataset):
    zero = tf.Variable(np.int64(0))
    return dataset.map(lambda i: i + zero)


def of_many_shapes():
    mixed = Dataset.range(5).map(lambda i: {"a": tf.range(i), "b": tf.SparseTensor([[0]], tf.as_string([i]), [1])})
    return mixed.shuffle(3).repeat(2).map(lambda e: tf.size(e["a"]) * tf.string_to_number(e["b"].values[0], tf.int32))


def long_epochs(size, buffer_size):
    """Checksums, each of 200 elements in their order."""
    batches = Dataset.range(size).shuffle(buffer_size).repeat(3).batch(200)
    return batches.map(lambda batch: tf.reduce_sum(batch * tf.range(tf.size(batch, out_type=tf.int64))))


PIPELINES = {
    "for ever": lambda: six().repeat(),
    "once": lambda: six().repeat(1),
    "once, by a tensor": lambda: six().repeat(tf.placeholder_with_default(np.int64(1), [])),
    "twice, for ever": lambda: six(seed=3).repeat(2).repeat(),
    "empty": lambda: Dataset.range(0).shuffle(4).repeat(2),
    "not reshuffled": lambda: six(reshuffle_each_iteration=False).repeat(),
    "idle steps between": lambda: six().take(-1).skip(0).repeat(1).prefetch(0).with_options(options()).repeat(),
    "a step between": lambda: six().prefetch(1).repeat(),
    "two shuffles": lambda: six().shuffle(3).repeat(),
    "fusion off": lambda: six().repeat().skip(1).with_options(options(shuffle_and_repeat_fusion=False)),
    "defaults off": lambda: six().with_options(options(apply_default_optimizations=False)).repeat(),
    "a captured variable": lambda: plus_variable(six().repeat()),
    "in a function": lambda: Dataset.range(2).flat_map(lambda _: six().repeat(2)),
    "fused by hand": lambda: Dataset.range(6).apply(shuffle_and_repeat(9, 1)),
    "many shapes": of_many_shapes,
    "small buffer": lambda: long_epochs(700, 2),
    "middling buffer": lambda: long_epochs(1024, 300),
    "large buffer": lambda: long_epochs(601, 100000),
}


def initializable(dataset):
    iterator = dataset.make_initializable_iterator()
    return iterator, iterator.initializer


def one_shot(dataset):
    return dataset.make_one_shot_iterator(), []


def reinitializable(dataset):
    iterator = tf.data.Iterator.from_structure(dataset.output_types)
    return iterator, iterator.make_initializer(dataset)


def read(pipeline, make_iterator=initializable, graph_seed=1):
    """The first elements after each of two initializations, the length, and a draw that is built afterwards."""
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(graph_seed)
        dataset = pipeline()
        iterator, start = make_iterator(dataset.batch(20))
        batch, results = iterator.get_next(), [tf.get_seed(None)[1]]
        sess.run(tf.global_variables_initializer())
        for _ in range(2):
            sess.run(start)
            try:
                results.append(" ".join(map(str, sess.run(batch))))
            except tf.errors.OutOfRangeError:
                results.append("")
        return results


def length(dataset):
    return int(tf.Session().run(tf.data.experimental.cardinality(dataset)))


result = {name: read(pipeline) for name, pipeline in PIPELINES.items()}
for kind in (one_shot, reinitializable):
    for name in ("for ever", "fusion off", "fused by hand"):
        result[name + ", " + kind.__name__] = read(PIPELINES[name], kind)
result["only an op seed"] = read(lambda: six(seed=0).repeat(), graph_seed=None)
result["a graph seed of 0"] = read(PIPELINES["for ever"], graph_seed=0)
result["lengths"] = [length(six(seed=1).repeat(count)) for count in (None, 2)]
print("RESULT", json.dumps(result))
