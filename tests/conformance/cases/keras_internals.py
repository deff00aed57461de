"""The private members of Keras 2.2.4 that wrappers and explainers read."""
import json

import keras
import keras.backend as K
import numpy as np
from keras.layers import LSTM, BatchNormalization, Bidirectional, Conv2D, Dense, Dropout, Flatten, Input

np.random.seed(0)
x, series = Input((3,), name="x"), Input((4, 2))
dense = Dense(2, name="dense", activity_regularizer="l2")
plain = dense(x)
dropped = Dropout(0.5)(plain)
phases = [plain, dropped, Dense(1)(dropped), Dropout(0.5)(x, training=True), BatchNormalization()(x), Bidirectional(LSTM(2, dropout=0.5))(series)]

model = keras.Model(x, dropped)
model.add_loss(K.sum(plain), inputs=x)
model.compile("sgd", "mse")
node = dense._inbound_nodes[0]
outputs, masks, shapes = model.run_internal_graph([K.ones((5, 3))])
fed = model._standardize_user_data(np.ones((2, 3)), np.ones((2, 2)))

flat = keras.Sequential([Flatten(input_shape=(1, 1, 2)), Dense(3)])
flat.save_weights("flat.h5")
wide = keras.Sequential([Conv2D(3, 1, input_shape=(1, 1, 2))])
wide.load_weights("flat.h5", reshape=True)

print("RESULT", json.dumps({
    "phases": [bool(each._uses_learning_phase) for each in phases],
    "node": [node.get_config(), node.input_shapes, node.output_shapes],
    "depths": {str(depth): [layer.name for layer in layers] for depth, layers in model._layers_by_depth.items()},
    "losses": [len(dense.get_losses_for(x)), len(dense.get_losses_for(None)), len(model.get_losses_for(x))],
    "feeds": [model._feed_input_names, model._feed_input_shapes, model._feed_output_names, [len(each) for each in fed]],
    "replayed": [K.int_shape(outputs), masks],
    "reshaped": wide.predict(np.ones((1, 1, 1, 2))).ravel().tolist(),
    "session": K.get_session() is K.tensorflow_backend._SESSION,
}))
