"""Preprocessing, applications and utilities, through both Kerases and by their own package names."""
import json
import os
import tempfile
import h5py
import numpy as np
import tensorflow as tf
import keras
from keras.preprocessing import image, sequence, text
from keras_applications.imagenet_utils import _obtain_input_shape
from keras_preprocessing.image import ImageDataGenerator

pictures = np.arange(4 * 5 * 5 * 3).reshape(4, 5, 5, 3) % 251.0
results = {"shape": _obtain_input_shape(None, 224, 32, "channels_last", True)}
for name, generator_class in [("keras", image.ImageDataGenerator), ("tf.keras", tf.keras.preprocessing.image.ImageDataGenerator), ("own", ImageDataGenerator)]:
    batches = generator_class(rotation_range=20, zoom_range=0.2, horizontal_flip=True).flow(pictures, np.arange(4), 3, seed=1)
    results[name] = [float(batches[0][0].mean()), batches[0][1].tolist()]

tokenizer = text.Tokenizer(num_words=4)
tokenizer.fit_on_texts(["the cat sat", "the dog, the cat"])
results["tokens"] = sequence.pad_sequences(tokenizer.texts_to_sequences(["cat the dog", "sat"])).tolist()
results["words"] = tf.keras.preprocessing.text.text_to_word_sequence(text="A b.")
results["picture"] = image.img_to_array(pictures[0]).dtype.name

np.random.seed(0)
base = keras.applications.vgg16.VGG16(include_top=False, weights=None, input_shape=(32, 32, 3))
model = keras.Model(base.input, keras.layers.GlobalMaxPool2D()(base.get_layer("block1_pool").output))
batches = image.ImageDataGenerator(preprocessing_function=keras.applications.vgg16.preprocess_input).flow(np.ones((2, 32, 32, 3)))
results["vgg"] = [len(base.layers), float(keras.backend.function([model.input], [model.output])([batches[0]])[0].sum()), model.output_shape]
results["scaled"] = tf.keras.applications.mobilenet.preprocess_input(np.array([0.0, 255.0])).tolist()

path = os.path.join(tempfile.mkdtemp(), "data.h5")
with h5py.File(path, "w") as file:
    file["x"] = np.arange(12.0).reshape(6, 2)
rows = keras.utils.HDF5Matrix(path, "x", 1, 5, normalizer=lambda values: values / 2)
keras.backend.clear_session()
doubling = keras.Sequential([keras.layers.Lambda(lambda values: 2 * values, input_shape=(2,))])
windows = sequence.TimeseriesGenerator(np.arange(5), np.arange(5), 2, batch_size=2)
results["rows"] = [rows.shape, rows[0].tolist(), rows[1:3].tolist(), doubling.predict(rows, 3).tolist(), doubling.predict_generator(windows).tolist()]
print("RESULT", json.dumps(results))
