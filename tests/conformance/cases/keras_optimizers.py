"""Ten steps of each optimizer of both Kerases, and its config."""
import json
import numpy as np
import tensorflow as tf
import keras

SETTINGS = """
    SGD() SGD(lr=.1,momentum=.9) SGD(lr=.1,momentum=.9,nesterov=True) SGD(lr=.1,clipnorm=.5) SGD(lr=.1,clipvalue=.5)
    RMSprop() RMSprop(lr=.1,rho=.5,decay=.1) Adagrad() Adadelta() Adam() Adam(lr=.1,decay=.1,epsilon=.01) Adam(lr=.5,amsgrad=True)
    Adamax() Nadam() Nadam(lr=.1,schedule_decay=.1)
"""
x, y = np.sin(np.arange(8)).reshape(4, 2), np.arange(4.0)
# In 2.2.4 the step counter races with its readers. With one thread, the usual winner always wins.
ONE_THREAD = tf.ConfigProto(inter_op_parallelism_threads=1, use_per_session_threads=True)

results = {}
for prefix, library in [("keras", keras), ("tf.keras", tf.keras)]:
    for setting in SETTINGS.split():
        library.backend.clear_session()
        library.backend.set_session(tf.Session(config=ONE_THREAD))
        optimizer = eval(setting, dict(vars(library.optimizers)))
        model = library.Sequential([library.layers.Dense(1, kernel_initializer="ones", input_shape=(2,))])
        model.compile(optimizer, "mse")
        for _ in range(10):
            model.train_on_batch(x, y)
        moved = (np.concatenate(model.get_weights(), None) - [1, 1, 0]).round(6).tolist()
        config = {name: value if isinstance(value, (str, bool)) else float(value) for name, value in optimizer.get_config().items()}
        results[prefix + " " + setting] = [moved, config, [list(each.shape) for each in optimizer.get_weights()][1:]]
print("RESULT", json.dumps(results))
