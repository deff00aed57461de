import numpy as np

from tf1compat.training.batches import Batches
from tf1compat.training.data.dataset import Examples
from tf1compat.training.settings import Settings


def test_each_epoch_has_every_example_once_in_a_new_order():
    (run,) = Settings(batch_size=4, block=3).runs()
    batches = Batches(Examples(np.arange(30), np.arange(30)), run)
    seen = np.concatenate([batches.get(step, part).inputs for step in range(1, 6) for part in range(3)])
    assert batches.steps_per_epoch == 2.5
    assert sorted(seen[:30]) == sorted(seen[30:]) == list(range(30))
    assert list(seen[:30]) != list(seen[30:])
