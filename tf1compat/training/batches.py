"""The order in which examples are trained on."""

import functools

import numpy as np

from tf1compat.training.data.dataset import Examples
from tf1compat.training.settings import Run


class Batches:
    """Cuts an endless sequence of shuffled epochs into batches.

    A step's batches follow from the seed and the step's number alone, so resuming needs no saved state.
    """

    def __init__(self, examples: Examples, run: Run) -> None:
        self._examples = examples
        self._run = run
        self._size = min(run.batch_size, len(examples))
        self.steps_per_epoch = len(examples) / (self._size * run.block)

    def get(self, step: int, micro_batch: int = 0) -> Examples:
        count = len(self._examples)
        epoch, start = divmod(((step - 1) * self._run.block + micro_batch) * self._size, count)
        rows = _order(count, self._run.seed, epoch)[start : start + self._size]
        if missing := self._size - len(rows):
            rows = np.concatenate([rows, _order(count, self._run.seed, epoch + 1)[:missing]])
        return self._examples[rows]


@functools.lru_cache(maxsize=2)
def _order(count: int, seed: int, epoch: int) -> np.ndarray:
    # Unlike Generator's, RandomState's numbers stay the same in every version of NumPy.
    return np.random.RandomState([seed, epoch]).permutation(count)
