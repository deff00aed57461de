"""A model's own graph is its node 0, and each call of it adds one."""
import json

import keras
import tensorflow as tf

from declared_errors import outcome


def sizes(shape):
    return [None if size is None else int(size) for size in shape]


def describe(model, x):
    y = model(x)
    ends = {"own input": model.inputs[0], "own output": model.outputs[0], "x": x, "y": y}

    def which(tensor):
        return [name for name, end in ends.items() if end is tensor]

    return [
        [
            outcome(lambda: which(model.get_input_at(index)), raises),
            outcome(lambda: which(model.get_output_at(index)), raises),
            outcome(lambda: sizes(model.get_input_shape_at(index)), raises),
            outcome(lambda: sizes(model.get_output_shape_at(index)), raises),
            outcome(lambda: model.get_output_mask_at(index), raises),
        ]
        for index, raises in ((0, None), (1, None), (-1, None), (2, ValueError))
    ]


result = {}
for name, k in (("keras", keras), ("tf.keras", tf.keras)):
    start = k.layers.Input((3,))
    functional = k.models.Model(start, k.layers.Dense(2)(start))
    stack = k.models.Sequential([k.layers.Dense(4, input_shape=(3,)), k.layers.Dense(2)])
    result[name] = [
        [model.get_input_at(0) is model.inputs[0], describe(model, k.layers.Input(batch_shape=(5, 3)))]
        for model in (functional, stack)
    ]
print("RESULT", json.dumps(result))
