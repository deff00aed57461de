"""Names that work, but not quite as they did. Data only; docs/compatibility.md has the detail."""

# Full old name -> how it differs.
DIFFERENT = {
    "tensorflow.set_random_seed": "gives 1.15's numbers after most ops, but not after all: see docs/seeds.md",
    "tensorflow.random.set_random_seed": "gives 1.15's numbers after most ops, but not after all: see docs/seeds.md",
    "tensorflow.data.experimental.shuffle_and_repeat": "gives another order than 1.15 from the same seed",
    "tensorflow.contrib.data.shuffle_and_repeat": "gives another order than 1.15 from the same seed",
    "tensorflow.image.sample_distorted_bounding_box": "gives other boxes than 1.15 from the same seed",
    "tensorflow.image.non_max_suppression": "keeps a box whose overlap equals the threshold, which 1.15 dropped",
    "tensorflow.image.per_image_standardization": "returns float32, where 1.15 converted back to the input's type",
    "tensorflow.keras.callbacks.ModelCheckpoint": "counts batches for a numeric save_freq, where 1.15 counted samples",
}
