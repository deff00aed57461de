"""The data that is used when none is named."""

import numpy as np

from tf1compat.training.data.dataset import Dataset, Examples


def noisy_line() -> Dataset:
    random = np.random.RandomState(0)
    x = random.normal(size=600)
    examples = Examples(x, 2 * x + 10 + random.normal(scale=0.01, size=x.shape))
    return Dataset("noisy samples of 2x + 10", train=examples[:500], test=examples[500:], is_well_scaled=True)


def digits() -> Dataset:
    """The 1,797 handwritten digits of Alpaydin and Kaynak, which ship with scikit-learn."""
    from sklearn.datasets import load_digits  # takes a second

    loaded = load_digits()
    return Dataset("scikit-learn's digits", Examples(loaded.images.astype(np.uint8), loaded.target))
