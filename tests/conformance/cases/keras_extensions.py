"""Ways in which scripts extend standalone Keras from outside."""
import json

import keras
import numpy as np
import tensorflow as tf
from keras import backend as K
from keras.engine.base_layer import _collect_input_shape, _to_snake_case
from keras.layers.recurrent import _standardize_args

np.random.seed(0)
keras.activations.doubled = lambda x: x * 2
start = keras.layers.Input((3, 2))
lstm, gru = keras.layers.LSTM(2, return_sequences=True), keras.layers.GRU(2, activation="doubled")
last = keras.layers.Dense(2, activation="doubled", kernel_initializer=tf.contrib.layers.xavier_initializer(seed=1))
model = keras.models.Model(start, last(gru(lstm(start))))
gates = [lstm.cell.kernel_i, lstm.cell.recurrent_kernel_o, lstm.cell.bias_f, gru.cell.kernel_r, gru.cell.recurrent_kernel_h]
result = {
    "predicted": model.predict(np.ones((1, 3, 2))).tolist(),
    "gates": [K.eval(each).tolist() for each in gates],
    "helpers": [_collect_input_shape(start), _to_snake_case("MyLayer"), len(_standardize_args([start, start], None, None, None)[1])],
}
print("RESULT", json.dumps(result))
