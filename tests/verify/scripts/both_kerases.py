import importlib
import sys

import numpy as np

keras = importlib.import_module(sys.argv[1])
model = keras.models.Sequential([keras.layers.Dropout(0.2, input_shape=[3]), keras.layers.Dense(2)])
model.compile("rmsprop", "mse")
model.fit(np.random.randn(10, 3), np.random.randn(10, 2), batch_size=4, epochs=100, validation_split=0.2)
